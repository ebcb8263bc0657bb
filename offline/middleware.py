"""Tells a browser to forget what a page's own script cannot reach, or is no longer there to."""

from collections.abc import Callable

from django.conf import settings
from django.contrib import auth
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.urls import reverse

Answer = Callable[[HttpRequest], HttpResponseBase]


def clear_on_leaving(get_response: Answer) -> Answer:
    """However a sign-in ends, the browser's own cache holds the photos that were looked at.

    Storage is left to static/offline/, which locks it, unless the account itself has gone.
    """

    def answer(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if _has_left(request):
            is_gone = request.path == reverse("delete_account")
            is_gone &= response.get("Location") == reverse("today")
            # The page says so if another account's unsent changes are locked on the device.
            is_gone &= "shared" not in request.GET
            response["Clear-Site-Data"] = '"cache", "storage"' if is_gone else '"cache"'
        return response

    return answer


def _has_left(request: HttpRequest) -> bool:
    session, key = request.session, request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    if not (key and session.accessed) or request.user.is_authenticated:
        return False
    # Django keeps the session of an account that was switched off or deleted. It is asked again,
    # because the API also calls a request anonymous for a wrong token.
    if auth.SESSION_KEY in session and not auth.get_user(request).is_authenticated:
        session.flush()
    return session.session_key != key
