"""The sign-up form."""

from allauth.account import forms as allauth_forms
from django import forms
from django.utils.translation import gettext as _


class SignupForm(allauth_forms.SignupForm):  # type: ignore[misc]
    # Filled in by the browser, so that "today" is right before any question is asked.
    timezone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": ""}))

    def __init__(self, *args: object, **kwargs: object) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = _("At least 8 characters.")
