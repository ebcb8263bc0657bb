"""Knows which browser a subscription is, and ends it when that browser's sign-in ends.

The mark is a cookie and not the session, since a subscription outlives every session when a backup
is restored or the site's secret changes.
"""

import hashlib
import secrets
from datetime import timedelta
from typing import Any

from allauth.account.signals import password_changed, password_reset, password_set
from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models import QuerySet
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from accounts.models import User
from accounts.services.secrets import signed_out_everywhere
from styling.notices.models import Subscription

_COOKIE = "notified"
# The longest that browsers allow.
_COOKIE_LIFE = timedelta(days=400)
# Each names the ones after it too, so the first that is found is the true one.
_MAKES = {"Edg": "Edge", "SamsungBrowser": "Samsung Internet", "Firefox": "Firefox"}
_MAKES |= {"Chrome": "Chrome", "Safari": "Safari"}
_SYSTEMS = ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")


def name_browser(request: HttpRequest) -> str:
    """Such as "Chrome, Android", or nothing."""
    agent = request.headers.get("User-Agent", "")
    make = next((name for word, name in _MAKES.items() if word in agent), "")
    system = next((name for name in _SYSTEMS if name in agent), "")
    return ", ".join(filter(None, [make, system]))


def mark_browser(request: HttpRequest, response: HttpResponse) -> str:
    """Give the browser a cookie, or renew its own. Return what a subscription keeps of it."""
    mark = request.COOKIES.get(_COOKIE, "")
    mark = mark if mark.isascii() and mark.isalnum() else secrets.token_hex(16)
    is_secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        _COOKIE, mark, max_age=_COOKIE_LIFE, secure=is_secure, httponly=True, samesite="Lax"
    )
    return _digest(mark)


def identify_browser(request: HttpRequest) -> str:
    """For a browser with no cookie, it matches no subscription."""
    return _digest(request.COOKIES.get(_COOKIE, ""))


def _digest(mark: str) -> str:
    return hashlib.sha256(mark.encode(errors="replace")).hexdigest()


def _stop(subscriptions: QuerySet[Subscription]) -> None:
    for each in subscriptions:
        with each.closet.lock():
            each.delete()


@receiver(user_logged_out)
def _stop_here(request: HttpRequest, **_: Any) -> None:
    _stop(Subscription.objects.filter(browser=identify_browser(request)))


@receiver(user_logged_in)
def _stop_for_whoever_was_here(request: HttpRequest, user: User, **_: Any) -> None:
    here = Subscription.objects.filter(browser=identify_browser(request))
    _stop(here.exclude(closet__owner=user))


@receiver([password_changed, password_reset, password_set])
def _stop_elsewhere(request: HttpRequest, user: User, **_: Any) -> None:
    """ntfy topics go too, since whoever knew the old password may have added one."""
    theirs = Subscription.objects.filter(closet__owner=user)
    _stop(theirs.exclude(browser=identify_browser(request)))


@receiver(signed_out_everywhere)
def _stop_everywhere(user: User, **_: Any) -> None:
    _stop(Subscription.objects.filter(closet__owner=user))
