"""Counts what someone does in a window of time, and refuses what goes over."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from enum import StrEnum
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from wearly_lib.limits.waits import LINK_WAITS, CrowdedError

if TYPE_CHECKING:
    from rest_framework.views import APIView

# Background work has no request, and is paced by its own schedule.
current_request: ContextVar[HttpRequest | None] = ContextVar("current_request", default=None)


class Activity(StrEnum):
    SIGN_IN = "sign_in"
    UPLOADS = "uploads"
    LINKS = "links"
    TEST_NOTICES = "test_notices"
    API = "api"


_CAUSES = {
    Activity.SIGN_IN: _("There have been too many tries."),
    Activity.UPLOADS: _("You have sent too many files in a short time."),
    Activity.LINKS: _("Wearly has fetched too many links for you in a short time."),
    Activity.TEST_NOTICES: _("You have sent too many test notifications in a short time."),
    Activity.API: _("This account has made too many requests in a short time."),
}
_OWN_LINKS_WAIT = _("Wearly is still waiting for %d of your links.")
_ALL_LINKS_WAIT = _("Wearly is waiting for too many slow sites just now.")
_LONGEST_WAIT = 15


class RateLimitError(Exception):
    def __init__(self, activity: Activity, *, seconds: int, cause: str = "") -> None:
        minutes = math.ceil(seconds / 60)
        wait = ngettext("Try again in %d minute.", "Try again in %d minutes.", minutes) % minutes
        super().__init__(f"{cause or _CAUSES[activity]} {wait}")
        self.headers = {"Retry-After": str(seconds)}


def count_activity(activity: Activity, *, by: object, times: int = 1) -> None:
    """Raise `RateLimitError` past the limit. A window opens with the first thing in it."""
    rate = settings.RATE_LIMITS[activity]
    if rate is None or not times:
        return
    now, key = time.time(), f"rate:{activity}:{by}"
    ends = cache.get_or_set(key, now + rate.seconds, rate.seconds) or now
    if _add(f"{key}:{ends}", times, seconds=rate.seconds) > rate.most:
        raise RateLimitError(activity, seconds=min(rate.seconds, max(1, math.ceil(ends - now))))


@contextmanager
def admit_link() -> Iterator[None]:
    """Count a fetch for the person whose request this is, and give it one of their turns."""
    if not ((request := current_request.get()) and request.user.is_authenticated):
        yield
        return
    try:
        with LINK_WAITS.enter(request.user.pk):
            count_activity(Activity.LINKS, by=request.user.pk)
            yield
    except CrowdedError as error:
        cause = _OWN_LINKS_WAIT % LINK_WAITS.each if error.is_own else _ALL_LINKS_WAIT
        raise RateLimitError(Activity.LINKS, seconds=_LONGEST_WAIT, cause=str(cause)) from None


def _add(key: str, times: int, *, seconds: int) -> int:
    if not cache.add(key, times, seconds):
        # The count may have just expired, or its store have failed.
        with suppress(ValueError):
            return cache.incr(key, times)
    return times


class RateLimitMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        token = current_request.set(request)
        try:
            return self._get_response(request)
        finally:
            current_request.reset(token)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return answer_too_many(request, error) if isinstance(error, RateLimitError) else None


class ApiThrottle(BaseThrottle):
    """It raises, so that a limit met deep in a service is answered in the same way."""

    def allow_request(self, request: Request, view: "APIView") -> bool:
        if request.user.is_authenticated:
            count_activity(Activity.API, by=request.user.pk)
            if request.content_type.lower().startswith("multipart/"):
                count_activity(Activity.UPLOADS, by=request.user.pk)
        return True


def count_files(request: HttpRequest) -> None:
    files = sum(len(each) for _name, each in request.FILES.lists())
    count_activity(Activity.UPLOADS, by=request.user.pk, times=files)


def answer_too_many(request: HttpRequest, error: RateLimitError) -> HttpResponse:
    """htmx is sent the bare sentence, which the page shows as a toast."""
    if "HX-Request" in request.headers:
        text = "text/plain; charset=utf-8"
        return HttpResponse(str(error), content_type=text, status=429, headers=error.headers)
    response = render(request, "429.html", {"reason": str(error)}, status=429)
    response["Retry-After"] = error.headers["Retry-After"]
    return response
