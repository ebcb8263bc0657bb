"""Carries a place that was found through a form."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.core import signing
from django.utils.translation import gettext_lazy as _

from styling.weather.places import Place

_SALT = "wearly.places"


def pack_place(place: Place) -> str:
    """Signed, so that what comes back needs neither checking nor a second search."""
    return signing.Signer(salt=_SALT).sign_object(asdict(place))


class PlaceField(forms.Field):
    """Reads what `styling/weather/_picker.html` sends as `place`."""

    default_error_messages = {"required": _("Search for a place and choose it from the list.")}

    def to_python(self, value: Any) -> Place | None:
        if not value:
            return None
        try:
            return Place(**signing.Signer(salt=_SALT).unsign_object(value))
        except signing.BadSignature as error:
            raise forms.ValidationError(self.error_messages["required"]) from error


class PlaceForm(forms.Form):
    place = PlaceField()
