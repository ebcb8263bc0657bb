"""Trips with a beach, a hike or a wedding in them."""

from datetime import timedelta

import pytest
from django.urls import reverse

from styling.agenda.forecast import Place
from styling.agenda.pages.weather import pack_place
from styling.agenda.trips import Trip
from tests.clothes import add

SINGAPORE = pack_place(Place(name="Singapore", latitude=1.3, longitude=103.8))


@pytest.fixture
def go(pages, api, clothes, tomorrow):
    """Makes a trip with these activities, one to a day. Gives its page and its outfits."""

    def go(*days):
        sent = {"place": SINGAPORE, "start": tomorrow, "end": tomorrow + timedelta(len(days) - 1)}
        sent |= {f"day-{day}": activity for day, activity in enumerate(days)}
        page = pages.post(reverse("add_trip"), sent, follow=True)
        return page, api.get(f"/api/v1/trips/{Trip.objects.get().uid}/plan/").json()["outfits"]

    return go


def list_packed(page):
    return {each.name for each in page.context["checklist"].pieces}


def test_a_beach_week_packs_swimwear_and_wears_it_only_there(closet, go):
    swimwear = add(closet, "Red swim shorts", kind="swim shorts")
    add(closet, "Beige shorts")
    page, outfits = go(*["beach"] * 6, "casual")
    assert swimwear.name in list_packed(page)
    assert [str(swimwear.uid) in each["item_ids"] for each in outfits] == [*[True] * 6, False]


@pytest.mark.parametrize("availability", ["loaned_out", "retired"])
def test_a_beach_with_no_swimwear_to_hand_says_so(closet, go, availability):
    add(closet, "Red swim shorts", kind="swim shorts", availability=availability)
    page, _outfits = go("beach", "casual")
    assert "Red swim shorts" not in list_packed(page)
    assert "Swimwear for " in page.text


def test_a_wedding_packs_the_whole_suit_and_a_hike_its_boots(closet, go):
    kinds = ("suit jacket", "suit trousers", "dress shirt", "dress shoes", "hiking boots")
    colors = ("Navy", "Navy", "White", "Black", "Brown")
    *suit, boots = (
        str(add(closet, f"{color} {kind}", kind=kind).uid)
        for color, kind in zip(colors, kinds, strict=True)
    )
    add(closet, "Olive shorts")
    page, (wedding, hike) = go("wedding", "hike")
    assert [(e["activity"], e["occasion"]) for e in (wedding, hike)] == [
        ("wedding", "formal"),
        ("hike", "casual"),
    ]
    assert set(suit) <= set(wedding["item_ids"])
    assert set(hike["item_ids"]) & {*suit, boots} == {boots}
    assert page.context["plan"].lacks == {}


def test_the_form_opens_with_the_trip_s_activities_ticked(pages, go):
    go("hike", "casual")
    form = pages.get(f"/trips/{Trip.objects.get().uid}/edit/").context["form"]
    assert ([day.occasions for day in form.days], form.has_pursuits) == (
        [["hike"], ["casual"]],
        True,
    )
