"""Who is acting and which closet is open, and the gates that hand one of them to a page."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, cast

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import Closet, User
from wearly_lib.limits.rates import count_files
from wearly_lib.toasts import toast_refusals

View = Callable[..., HttpResponseBase]


def get_person(request: HttpRequest) -> User:
    """Who is acting. Rights, tokens and the account are theirs, whoever owns the closet."""
    return cast(User, request.user)


def get_closet(request: HttpRequest) -> Closet:
    """Which closet a request is about. Nothing else goes from a person to a closet."""
    return get_person(request).closet


def closet_page(*methods: str) -> Callable[[View], View]:
    """Decorate `view(request, closet, …)`, a page about clothes."""
    return partial(_gate, methods=methods, get_subject=get_closet)


def person_page(*methods: str) -> Callable[[View], View]:
    """Decorate `view(request, person, …)`, a page about the account."""
    return partial(_gate, methods=methods, get_subject=get_person)


def _gate(
    view: View, *, methods: tuple[str, ...], get_subject: Callable[[HttpRequest], object]
) -> View:
    # For a POST alone: a page that is refused could send the browser round in circles.
    guarded = toast_refusals(otherwise="/")(view)

    @require_http_methods([*methods, "HEAD"] if "GET" in methods else list(methods))
    @wraps(view)
    def gated(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            return _ask_to_sign_in(request)
        count_files(request)
        with timezone.override(get_closet(request).profile.zone):
            run = guarded if request.method == "POST" else view
            response = run(request, get_subject(request), **arguments)
        if "Cache-Control" not in response:
            patch_cache_control(response, private=True, no_cache=True)
        patch_vary_headers(response, ["HX-Request"])
        return response

    return gated


def offer_closet(request: HttpRequest) -> dict[str, object]:
    """A context processor, so that no template goes from `user` to a closet."""
    return {"closet": SimpleLazyObject(partial(get_closet, request))}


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
