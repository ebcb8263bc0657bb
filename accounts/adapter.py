"""Fits django-allauth to Wearly's rules for signing up."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest

from accounts.models import User
from accounts.services.signup import may_sign_up, sign_up

INVITATION_KEY = "invitation"


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(invitation=request.session.get(INVITATION_KEY, ""))

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        super().save_user(request, user, form, commit=False)
        sign_up(
            user=user,
            invitation=request.session.pop(INVITATION_KEY, ""),
            timezone=form.cleaned_data.get("timezone", ""),
        )
        return user

    def add_message(self, request: HttpRequest, level: int, *args: Any, **kwargs: Any) -> None:
        """Signing in and out are plain from the page that follows, and need no message."""
        template = args[0] if args else kwargs.get("message_template") or ""
        if not template.endswith(("logged_in.txt", "logged_out.txt")):
            super().add_message(request, level, *args, **kwargs)
