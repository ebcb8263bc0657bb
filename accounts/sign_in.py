"""The ways in beside the password form: a provider, and the admin's door."""

import logging
from collections.abc import Callable
from typing import cast

from allauth.socialaccount.providers.openid_connect import views as provider_views
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST
from requests import RequestException

from wearly_lib.limits.rates import Activity, RateLimitError, answer_too_many

logger = logging.getLogger(__name__)


@never_cache
def enter_admin(request: HttpRequest) -> HttpResponse:
    """Takes the place of the admin's own form, which knows neither of codes nor of limits."""
    if not request.user.is_authenticated:
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))
    if not request.user.is_staff:
        raise PermissionDenied
    return redirect("admin:index")


@require_POST
@never_cache
def leave_for_provider(request: HttpRequest) -> HttpResponse:
    """Goes by way of a page, because the content policy lets no form lead to another site."""
    answer = _ask_provider(provider_views.login, request)
    if not (target := answer.get("Location")):
        return answer
    page = render(request, "socialaccount/leaving.html", {"target": target})
    page["Refresh"] = f"0; url={target}"
    return page


@require_GET
def return_from_provider(request: HttpRequest) -> HttpResponse:
    return _ask_provider(provider_views.callback, request)


def describe_pause() -> RateLimitError:
    """allauth does not say when a try will be free again, but a whole window is always enough."""
    rate = settings.RATE_LIMITS[Activity.SIGN_IN]
    return RateLimitError(Activity.SIGN_IN, seconds=rate.seconds if rate else 1)


def refuse_more_tries(request: HttpRequest) -> HttpResponse:
    return answer_too_many(request, describe_pause())


def _ask_provider(view: Callable[..., object], request: HttpRequest) -> HttpResponse:
    try:
        return cast(HttpResponse, view(request, provider_id="sso"))
    except (RequestException, KeyError) as error:
        logger.warning("The sign-in provider at WEARLY_OIDC_ISSUER cannot be used: %r", error)
        return render(request, "socialaccount/authentication_error.html", status=503)
