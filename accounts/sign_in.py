"""Fits django-allauth to Wearly: its adapters and forms, the provider, and the admin's door."""

import hashlib
import json
import logging
from collections.abc import Callable, Mapping
from typing import Any, cast

from allauth.account import forms as allauth_forms
from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.mfa.totp.internal.auth import get_totp_secret
from allauth.socialaccount import forms as provider_forms
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialAccount
from allauth.socialaccount.providers.openid_connect import views as provider_views
from django import forms
from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST
from requests import RequestException

from accounts.access import get_person
from accounts.models import User
from accounts.services.secrets import (
    sign_out_everywhere,
)
from accounts.services.signup import is_private, may_sign_up, sign_up
from wearly_lib.encryption import Unreadable, decrypt, encrypt
from wearly_lib.errors import Unavailable
from wearly_lib.limits.rates import Activity, RateLimitError, answer_too_many
from wearly_lib.toasts import show_toast

logger = logging.getLogger(__name__)

INVITATION_KEY = "invitation"
_PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-", "X-Real-Ip")


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        invitation = request.session.get(INVITATION_KEY, "")
        return may_sign_up(invitation=invitation, is_local=_is_local(request))

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        super().save_user(request, user, form, commit=False)
        try:
            sign_up(
                user=user,
                invitation=request.session.pop(INVITATION_KEY, ""),
                is_local=_is_local(request),
                timezone=form.cleaned_data.get("timezone", ""),
            )
        except PermissionDenied:
            page = render(request, "account/signup_closed.html", status=403)
            raise ImmediateHttpResponse(page) from None
        return user

    def logout(self, request: HttpRequest) -> None:
        """Signing out everywhere shares this route, which is the one that clears a device."""
        if "everywhere" in request.POST:
            sign_out_everywhere(user=get_person(request))
            show_toast(request, _("You are signed out everywhere, and no API token works."))
        super().logout(request)

    def validation_error(self, code: str, *args: Any) -> ValidationError:
        """Too many wrong passwords or codes are a 429, where allauth would show the form again."""
        if code == "too_many_login_attempts":
            raise describe_pause()
        return cast(ValidationError, super().validation_error(code, *args))

    def is_reauthentication_required(self, *, app: str) -> bool:
        """Someone who signs in only through the provider has nothing to confirm with."""
        is_required = super().is_reauthentication_required(app=app)
        return bool(is_required and self.get_reauthentication_methods(self.request.user))

    def get_client_ip(self, request: HttpRequest) -> str:
        """A proxy that writes addresses in another way must not lock everyone out."""
        try:
            return str(super().get_client_ip(request))
        except PermissionDenied:
            return str(request.META.get("REMOTE_ADDR", ""))

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        """allauth's has the host in it, and so would count afresh for each of the site's names."""
        return credentials.get("email", "").lower()

    def add_message(self, request: HttpRequest, level: int, *args: Any, **kwargs: Any) -> None:
        """Signing in and out are plain from the page that follows, and need no message."""
        template = args[0] if args else kwargs.get("message_template") or ""
        if not template.endswith(("logged_in.txt", "logged_out.txt")):
            super().add_message(request, level, *args, **kwargs)


class MFAAdapter(DefaultMFAAdapter):  # type: ignore[misc]
    def encrypt(self, text: str) -> str:
        return encrypt(text)

    def decrypt(self, encrypted_text: str) -> str:
        if isinstance(text := decrypt(encrypted_text), Unreadable):
            raise Unavailable(
                _(
                    "Your two-factor codes cannot be checked, because this site's secret has "
                    "changed. Ask whoever runs the site to put it back, or to turn your codes off."
                )
            )
        return text


class ProviderAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def populate_user(self, request: HttpRequest, sociallogin: Any, data: Any) -> Any:
        """allauth knows a person by `sub` alone, which another issuer may give to someone else.

        This is its last hook before it looks the connection up. One that was stored under the bare
        `sub` still serves, for the issuer that its own ID token names.
        """
        account = sociallogin.account
        uid = _name_identity(account.extra_data["id_token"])
        bare = SocialAccount.objects.filter(provider=account.provider, uid=account.uid).first()
        if not bare or _name_identity(bare.extra_data.get("id_token", {})) != uid:
            account.uid = uid
        return super().populate_user(request, sociallogin, data)


def _name_identity(claims: Mapping[str, Any]) -> str:
    """A digest, since the two together can be longer than allauth's column."""
    return hashlib.sha256(json.dumps([claims.get("iss"), claims.get("sub")]).encode()).hexdigest()


def _is_local(request: HttpRequest) -> bool:
    """A proxy on this machine calls from loopback too, on behalf of anyone."""
    # Left to itself nginx adds no header, but it speaks HTTP/1.0, which no browser does.
    is_relayed = request.META.get("SERVER_PROTOCOL") in {"HTTP/1", "HTTP/1.0"} or any(
        name.startswith(_PROXY_HEADERS) for name in request.headers
    )
    return not is_relayed and is_private(host=request.META.get("REMOTE_ADDR", ""))


class ZoneForm(forms.Form):
    # Filled in by the browser, so that "today" is right before any question is asked.
    timezone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": ""}))


class ProviderSignupForm(ZoneForm, provider_forms.SignupForm):  # type: ignore[misc]
    pass


class SignupForm(ZoneForm, allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = gettext_lazy("At least 8 characters.")


class ChangePasswordForm(allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    keeps_tokens = forms.BooleanField(
        label=gettext_lazy("Keep my API tokens"),
        required=False,
        help_text=gettext_lazy(
            "Otherwise they are revoked, and whatever uses one will need a new one."
        ),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.user.api_tokens.exists():
            del self.fields["keeps_tokens"]

    @transaction.atomic
    def save(self) -> None:
        super().save()
        if not self.cleaned_data.get("keeps_tokens"):
            self.user.api_tokens.all().delete()


class ResetPasswordForm(allauth_forms.ResetPasswordKeyForm):  # type: ignore[misc]
    @transaction.atomic
    def save(self) -> None:
        super().save()
        self.user.api_tokens.all().delete()


class TwoFactorForm(ActivateTOTPForm):  # type: ignore[misc]
    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        """allauth's makes a new key at each showing, though the app may hold the last one."""
        forms.Form.__init__(self, *args, **kwargs)
        self.user, self.secret = user, get_totp_secret()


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
