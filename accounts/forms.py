"""The forms for signing up, for changing how someone signs in, and for making a token."""

from typing import Any

from allauth.account import forms as allauth_forms
from allauth.mfa.totp.forms import ActivateTOTPForm
from allauth.mfa.totp.internal.auth import get_totp_secret
from allauth.socialaccount import forms as provider_forms
from django import forms
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from wearly_lib.forms import Chips


class ZoneForm(forms.Form):
    # Filled in by the browser, so that "today" is right before any question is asked.
    timezone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": ""}))


class ProviderSignupForm(ZoneForm, provider_forms.SignupForm):  # type: ignore[misc]
    pass


class SignupForm(ZoneForm, allauth_forms.SignupForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters.")


class ChangePasswordForm(allauth_forms.ChangePasswordForm):  # type: ignore[misc]
    keeps_tokens = forms.BooleanField(
        label=_("Keep my API tokens"),
        required=False,
        help_text=_("Otherwise they are revoked, and whatever uses one will need a new one."),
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


class EmailForm(forms.Form):
    """Asked twice, because on a site without mail a slip would lock the person out."""

    email = forms.EmailField(label=_("New address"), max_length=254)
    again = forms.EmailField(label=_("New address again"), max_length=254)

    def clean_again(self) -> str:
        again: str = self.cleaned_data["again"]
        if again.lower() != self.cleaned_data.get("email", again).lower():
            raise forms.ValidationError(_("The two addresses differ."))
        return again


class TokenForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=100, help_text=_("What will use it."))
    access = forms.ChoiceField(
        label=_("It can"),
        choices=[("read", _("Only read")), ("full", _("Read and change"))],
        initial="read",
        widget=Chips,
    )

    def __init__(self, *args: Any, user: User) -> None:
        super().__init__(*args)
        self._user = user

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if self._user.api_tokens.filter(name=name).exists():
            raise forms.ValidationError(_("You have a token of this name. Choose another."))
        return name
