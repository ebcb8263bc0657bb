"""The form that describes a trip: where, when, and what is on each day."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _

from styling.models import Trip
from styling.packing.queries.itinerary import get_destination
from styling.packing.services.trips import MAX_TRIP_DAYS, OCCASIONS, check_dates
from styling.weather.forms import PlaceField, pack_place
from wardrobe.vocabulary.terms import Occasion
from wearly_lib.forms import DateInput

_USUAL_LENGTH = timedelta(days=3)


@dataclass(frozen=True, kw_only=True)
class DayRow:
    date: date
    name: str
    occasions: list[str]


class TripForm(forms.Form):
    """Days are numbered, not dated, so that their ticks move along when the dates change."""

    place = PlaceField()
    start = forms.DateField(label=_("First day"), widget=DateInput)
    end = forms.DateField(label=_("Last day"), widget=DateInput)
    wash_day = forms.TypedChoiceField(
        label=_("Can you do a wash?"),
        help_text=_("A wash means fewer clothes. They are ready the next morning."),
        coerce=int,
        empty_value=None,
        required=False,
    )

    def __init__(self, data: QueryDict, *, today: date) -> None:
        super().__init__(data)
        self._sent = data
        self.days: list[DayRow] = []
        self.dates_problem: forms.ValidationError | None = None
        try:
            start, end = (self.fields[name].clean(data.get(name)) for name in ("start", "end"))
            # Whether it may lie in the past is for the service to say: an old trip can be edited.
            check_dates(start=start, end=end, today=min(today, end))
        except forms.ValidationError as error:
            self.dates_problem = error
        else:
            self.days = [_read_day(data, start=start, day=n) for n in range((end - start).days + 1)]
        washes = [(n, date_format(day.date, "l j F")) for n, day in enumerate(self.days[:-1])]
        self.fields["wash_day"].choices = [("", _("No wash")), *washes]  # type: ignore[attr-defined]

    def clean(self) -> None:
        if self.dates_problem and not (self.has_error("start") or self.has_error("end")):
            raise self.dates_problem

    @property
    def idle_ticks(self) -> list[tuple[str, str]]:
        """Those of days that the dates no longer reach."""
        names = (f"day-{day}" for day in range(len(self.days), MAX_TRIP_DAYS))
        return [(name, each) for name in names for each in self._sent.getlist(name)]

    @property
    def chosen_place(self) -> Any:
        with suppress(forms.ValidationError):
            return self.fields["place"].clean(self.data.get("place"))
        return None

    def collect_values(self) -> dict[str, Any]:
        """A valid form, in the words of `add_trip`."""
        values = dict(self.cleaned_data)
        wash_day = values.pop("wash_day")
        values["wash_on"] = None if wash_day is None else self.days[wash_day].date
        return values | {"activities": {day.date: day.occasions for day in self.days}}


def fill_new(*, today: date) -> QueryDict:
    data, start = QueryDict(mutable=True), today + timedelta(days=1)
    data.update({"start": start.isoformat(), "end": (start + _USUAL_LENGTH).isoformat()})
    return data


def fill_from(trip: Trip) -> QueryDict:
    data = QueryDict(mutable=True)
    data["place"] = pack_place(get_destination(trip))
    data["start"], data["end"] = trip.start.isoformat(), trip.end.isoformat()
    data["wash_day"] = str((trip.wash_on - trip.start).days) if trip.wash_on else ""
    for day, occasions in enumerate(trip.activities):
        data.setlist(f"day-{day}", occasions)
    return data


def _read_day(data: QueryDict, *, start: date, day: int) -> DayRow:
    name = f"day-{day}"
    ticked = [each.value for each in OCCASIONS if each in data.getlist(name)]
    return DayRow(
        date=start + timedelta(days=day), name=name, occasions=ticked or [Occasion.CASUAL]
    )
