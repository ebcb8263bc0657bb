"""The page for choosing where one lives, with the week's weather there."""

from dataclasses import asdict, dataclass
from datetime import timedelta
from typing import Any

from django import forms
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.access import closet_page
from accounts.models import Closet
from styling.agenda.forecast import Place
from styling.agenda.queries import weather as queries
from styling.agenda.services.weather import choose_place
from styling.engine.day import RAIN_POSSIBLE_ABOVE_PCT
from styling.engine.request import Units, format_temperature
from wearly_lib.errors import Unavailable
from wearly_lib.toasts import go_back, show_toast

_SALT = "wearly.places"


def pack_place(place: Place) -> str:
    """Signed, so that what comes back needs neither checking nor a second search."""
    return signing.Signer(salt=_SALT).sign_object(asdict(place))


class PlaceField(forms.Field):
    """Reads what `styling/agenda/weather/_picker.html` sends as `place`."""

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


_CLEARED_PLACE = "cleared_place"


@dataclass(frozen=True, kw_only=True)
class _Day:
    """`bar` is where the day's range lies within the week's, in percent."""

    outlook: queries.Outlook
    felt: str
    low: str
    high: str
    rain_chance: int | None
    bar: tuple[int, int]


@closet_page("GET", "POST")
def show_place(request: HttpRequest, closet: Closet) -> HttpResponse:
    form = PlaceForm(request.POST or None)
    if form.is_valid():
        chosen = form.cleaned_data["place"]
        choose_place(closet=closet, place=chosen)
        show_toast(request, _("Outfits now follow the weather in %s.") % chosen.name)
        return go_back(request, otherwise="place")
    profile = closet.profile
    place = queries.get_place(profile)
    context = {"place": place, "form": form, "profile": profile, **_search(request)}
    # A search has had this page's share of waiting.
    if place and not context["q"]:
        days = [queries.Moment(profile.today + timedelta(days=offset)) for offset in range(7)]
        week = queries.find_outlooks(place=place, zone=profile.zone, moments=days)
        context["days"] = _lay_out_week(week, units=Units(profile.units))
    return render(request, "styling/agenda/weather/place.html", context)


@closet_page("GET")
def list_matches(request: HttpRequest, closet: Closet) -> HttpResponse:
    context = {"submits": request.GET.get("submits", ""), **_search(request)}
    return render(request, "styling/agenda/weather/_matches.html", context)


@closet_page("POST")
def clear_place(request: HttpRequest, closet: Closet) -> HttpResponse:
    if place := queries.get_place(closet.profile):
        request.session[_CLEARED_PLACE] = pack_place(place)
        choose_place(closet=closet, place=None)
        show_toast(request, str(_("Your place is forgotten.")), undo_url=reverse("restore_place"))
    return redirect("place")


@closet_page("POST")
def restore_place(request: HttpRequest, closet: Closet) -> HttpResponse:
    form = PlaceForm({"place": request.session.pop(_CLEARED_PLACE, "")})
    if form.is_valid():
        choose_place(closet=closet, place=form.cleaned_data["place"])
    return go_back(request, otherwise="place")


def _search(request: HttpRequest) -> dict[str, object]:
    text = request.GET.get("q", "").strip()
    if len(text) < queries.SHORTEST_SEARCH:
        return {"q": ""}
    try:
        places = queries.search_places(text)
    except Unavailable as error:
        return {"q": text, "problem": str(error)}
    return {"q": text, "matches": [(place, pack_place(place)) for place in places]}


def _lay_out_week(week: list[queries.Outlook], *, units: Units) -> list[_Day]:
    extremes = [felt for outlook in week for felt in outlook.weather.felt_range_f]
    coldest, spread = min(extremes), max(extremes) - min(extremes) or 1

    def lay_out(outlook: queries.Outlook) -> _Day:
        low, high = outlook.weather.felt_range_f
        chance = outlook.weather.precip_chance_pct or 0
        return _Day(
            outlook=outlook,
            felt=format_temperature(outlook.weather.felt_f, units=units),
            low=format_temperature(low, units=units).rstrip("CF"),
            high=format_temperature(high, units=units).rstrip("CF"),
            rain_chance=round(chance) if chance > RAIN_POSSIBLE_ABOVE_PCT else None,
            bar=(round(100 * (low - coldest) / spread), round(100 * (high - coldest) / spread)),
        )

    return [lay_out(outlook) for outlook in week]
