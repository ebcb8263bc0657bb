"""How a person's profile and settings stand in an archive."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from rest_framework.serializers import BooleanField, CharField, TimeField

from accounts.models import Profile
from accounts.zones import is_time_zone
from styling import engine, models
from styling.api.profile import ProfileSerializer
from styling.models.trip import MAX_PLACE_LENGTH
from styling.weather.places import HIGHEST_METRES, LOWEST_METRES
from transfer.archive.fields import (
    Day,
    Fields,
    Moment,
    Number,
    borrow,
    list_of,
    text,
)
from transfer.archive.format import Table
from wardrobe.vocabulary.terms import Fit
from wearly_lib.api.fields import TermField


def _check_zone(name: str) -> None:
    if not is_time_zone(name):
        raise ValidationError(_("Use a time zone name such as Europe/Paris."))


PLACE: Fields = {
    "place_name": text(MAX_PLACE_LENGTH),
    "latitude": Number(-90, 90),
    "longitude": Number(-180, 180),
    "elevation": Number(LOWEST_METRES, HIGHEST_METRES),
    "timezone": CharField(validators=[_check_zone]),
}

PROFILE = Table(
    name="profile",
    model=Profile,
    fields={
        **borrow(
            ProfileSerializer,
            """name skin_tone palette units currency workdays dress_code body_shape style_goals
            highlight_features balance_areas runs cold_indoors review_every_photo
            shopping_suggestions tracks_laundry wash_day""",
        ),
        **PLACE,
        "preferred_fit": TermField(Fit),
        "modesty_preference": TermField(engine.Modesty),
        "comfort_needs": list_of(TermField(engine.ComfortNeed), at_most=60),
        "taste_since": Moment(),
        "laundry_since": Day(),
        "laundry_tended_on": Day(),
    },
    is_part=True,
)

MORNING_EMAIL = Table(
    name="morning_email",
    model=models.MorningEmail,
    fields={"is_on": BooleanField(), "send_at": TimeField()},
    same_by=("closet",),
    is_part=True,
    left_out=("chosen_at", "site_url", "claimed_on", "failed_at"),
)
