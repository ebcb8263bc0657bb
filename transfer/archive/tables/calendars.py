"""How what is on stands in an archive."""

import httpx
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from rest_framework.serializers import BooleanField, CharField, DateField, IntegerField, TimeField

from styling import models
from styling.calendars.reading import limits as feeds
from styling.calendars.reading.occurrences import Clock
from styling.calendars.services.importing import MAX_CALENDARS
from styling.models.calendar import MAX_LINK_LENGTH, MAX_NAME_LENGTH, MAX_TITLE_LENGTH
from transfer.archive.fields import (
    Day,
    Fields,
    Moment,
    list_of,
    object_of,
    text,
)
from transfer.archive.format import Table
from wardrobe.vocabulary.terms import Formality, Occasion
from wearly_lib.api.fields import TermField

_ANY_YEAR = range(2, 9999)

_EVENT: Fields = {
    "title": text(MAX_TITLE_LENGTH),
    "time": TimeField(),
    "end": TimeField(),
    "type": TermField(Occasion),
    "formality": TermField(Formality),
    "removed_at": Moment(),
}


def _check_link(url: str) -> None:
    try:
        if httpx.URL(url).scheme in ("http", "https") and httpx.URL(url).host:
            return
    except (httpx.InvalidURL, ValueError):
        pass
    raise ValidationError(_("This is not a web address."))


CALENDARS = Table(
    name="calendars",
    model=models.Calendar,
    fields={
        "name": text(MAX_NAME_LENGTH),
        "url": CharField(max_length=MAX_LINK_LENGTH, validators=[_check_link]),
        "removed_at": Moment(),
        "digest": text(64),
        "event_count": IntegerField(min_value=0, max_value=feeds.MAX_EVENTS),
        "warnings": list_of(text(2000), at_most=10),
        "repeating": text(feeds.MAX_BYTES),
        "unrolled_from": Day(),
        "unrolled_until": Day(),
        "read_at": Moment(),
        "tried_at": Moment(),
        "error": text(2000),
        "entries": list_of(
            object_of(
                key=text(32),
                title=text(MAX_TITLE_LENGTH),
                start=Moment(years=_ANY_YEAR),
                end=Moment(years=_ANY_YEAR),
                clock=TermField(Clock),
                is_repeat=BooleanField(),
            ),
            at_most=2 * (feeds.MAX_EVENTS + feeds.MAX_REPEATS),
        ),
    },
    required=("name", "unrolled_from", "unrolled_until", "read_at", "tried_at"),
    same_by=("digest", "url", "removed_at"),
    # Removed ones linger for a possible undo.
    max_rows=2 * MAX_CALENDARS,
)

EVENTS = Table(
    name="events",
    model=models.TypedEvent,
    fields={**_EVENT, "date": DateField()},
    required=("title", "date"),
)

ROUTINE = Table(
    name="routine",
    model=models.RoutineEvent,
    fields={**_EVENT, "weekdays": list_of(IntegerField(min_value=0, max_value=6), at_most=7)},
    required=("title", "weekdays"),
)
