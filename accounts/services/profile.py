"""Changes a style profile."""

from collections.abc import Mapping

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Closet, Profile
from accounts.zones import is_time_zone


def update_profile(*, closet: Closet, changes: Mapping[str, object]) -> Profile:
    if "timezone" in changes and not is_time_zone(str(changes["timezone"])):
        raise ValidationError({"timezone": _("Use a time zone name such as Europe/Paris.")})
    profile = closet.profile
    for name, value in changes.items():
        setattr(profile, name, value)
    profile.save(update_fields=changes)
    return profile
