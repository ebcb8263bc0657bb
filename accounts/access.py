"""The gate for pages: a view receives the signed-in person's closet, and no other."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import User
from wearly_lib.limits.rates import count_files
from wearly_lib.toasts import toast_refusals

View = Callable[..., HttpResponseBase]


def closet_page(*methods: str) -> Callable[[View], View]:
    """Decorate `view(request, closet, …)`, which then runs in the person's time zone."""

    def decorate(view: View) -> View:
        # For a POST alone: a page that is refused could send the browser round in circles.
        guarded = toast_refusals(otherwise="/")(view)

        @require_http_methods([*methods, "HEAD"] if "GET" in methods else list(methods))
        @wraps(view)
        def gated(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            if not isinstance(request.user, User):
                return _ask_to_sign_in(request)
            count_files(request)
            closet = request.user.closet
            with timezone.override(closet.profile.zone):
                run = guarded if request.method == "POST" else view
                response = run(request, closet, **arguments)
            if "Cache-Control" not in response:
                patch_cache_control(response, private=True, no_cache=True)
            patch_vary_headers(response, ["HX-Request"])
            return response

        return gated

    return decorate


def is_htmx(request: HttpRequest) -> bool:
    """Whether htmx asks for a fragment. Restoring history needs the whole page."""
    details = getattr(request, "htmx", None)
    return bool(details and not details.history_restore_request)


def _ask_to_sign_in(request: HttpRequest) -> HttpResponseBase:
    if is_htmx(request):
        return HttpResponseClientRefresh()
    if not User.objects.exists():
        return redirect("account_signup")
    return redirect_to_login(request.get_full_path() if request.method == "GET" else "/")
