"""Fits django-allauth to Wearly's rules for signing up and in."""

from typing import Any, cast

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.mfa.adapter import DefaultMFAAdapter
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.services.secrets import sign_out_everywhere
from accounts.services.signup import is_private, may_sign_up, sign_up
from accounts.sign_in import describe_pause
from wearly_lib.encryption import Unreadable, decrypt, encrypt
from wearly_lib.errors import Unavailable
from wearly_lib.toasts import show_toast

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
            sign_out_everywhere(user=cast(User, request.user))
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


def _is_local(request: HttpRequest) -> bool:
    """A proxy on this machine calls from loopback too, on behalf of anyone."""
    # Left to itself nginx adds no header, but it speaks HTTP/1.0, which no browser does.
    is_relayed = request.META.get("SERVER_PROTOCOL") in {"HTTP/1", "HTTP/1.0"} or any(
        name.startswith(_PROXY_HEADERS) for name in request.headers
    )
    return not is_relayed and is_private(host=request.META.get("REMOTE_ADDR", ""))
