"""What the calendar will ask for that the closet has not got, and whether to buy it."""

import html
import re
from datetime import timedelta

import pytest

from tests.clothes import add
from tests.days import FRIDAY, MONDAY, move_to
from wardrobe.services.starters import load_demo

TOLD = "on Friday 8 May calls for something dark"
LISBON = {"name": "Lisbon", "latitude": 38.7, "longitude": -9.1}


@pytest.fixture(autouse=True)
def _bright_closet(closet, pages, monkeypatch):
    move_to(monkeypatch, MONDAY)
    for name in ("Yellow dress", "White blouse", "Pink skirt", "Beige chinos", "Tan flats"):
        add(closet, name)


@pytest.fixture
def funeral(api):
    return plan(api, "Nan’s funeral", on=FRIDAY)


def plan(api, title, *, on):
    return api.post("/api/v1/events/", {"title": title, "date": on}).data["id"]


def judge(api, kind, color="black", **more):
    sent = {"kind": kind, "color": color, **more}
    verdict = api.post("/api/v1/appraisals/", sent, format="json").json()["verdict"]
    return verdict["answer"], " ".join(each["text"] for each in verdict["reasons"])


def test_a_funeral_with_nothing_dark_is_told_days_ahead_wherever_gaps_are(pages, api, funeral):
    today = pages.get("/").text
    assert TOLD in today
    assert TOLD in pages.get("/gaps/").text
    assert TOLD in pages.get("/ask/", {"q": "what am I missing"}).text
    assert [each["date"] for each in api.get("/api/v1/gaps/").json()["ahead"]] == [str(FRIDAY)]

    link = re.search(r'data-tone="warning" href="([^"]*)"', today)[1]
    assert "something dark" in pages.get(html.unescape(link)).context["result"].missing


@pytest.mark.parametrize(
    ("availability", "is_told"),
    [("available", False), ("in_laundry", False), ("loaned_out", True), ("retired", True)],
)
def test_only_what_can_be_had_in_time_counts(pages, closet, funeral, availability, is_told):
    add(closet, "Black dress", availability=availability)
    assert (TOLD in pages.get("/").text) == is_told


def test_a_binned_piece_does_not_count_until_it_is_restored(pages, api, closet, funeral):
    dress = add(closet, "Black dress")
    api.delete(f"/api/v1/items/{dress.uid}/")
    assert TOLD in pages.get("/").text
    api.post(f"/api/v1/items/{dress.uid}/restore/")
    assert TOLD not in pages.get("/").text


def test_a_closet_that_covers_ordinary_days_is_not_said_to_lack_nothing(pages, api, closet):
    load_demo(closet=closet)
    assert "lacks nothing" in pages.get("/gaps/").text
    plan(api, "Building site visit", on=FRIDAY)
    page = pages.get("/gaps/").text
    assert ("safety boots" in page, "lacks nothing" in page) == (True, False)


def test_a_stray_word_and_a_distant_day_raise_no_alarm(pages, api):
    plan(api, "Buy wedding gift", on=FRIDAY)
    plan(api, "Funeral", on=MONDAY + timedelta(days=30))
    assert pages.get("/").context["shortfalls"] == []


def test_what_meets_a_coming_shortfall_is_a_yes_and_says_which(api, funeral):
    answer, reasons = judge(api, "dress")
    assert (answer, TOLD in reasons, "closes no gap" in reasons) == ("yes", True, False)


@pytest.mark.parametrize(
    "piece",
    [{"color": "red"}, {"name": "Black sequin mini dress"}],
)
def test_what_would_be_wrong_on_the_day_is_not_bought_for_it(api, funeral, piece):
    assert "funeral" not in judge(api, "dress", **piece)[1]


def test_what_is_lent_comes_before_the_shops(api, closet, funeral):
    add(closet, "Navy dress", availability="loaned_out")
    answer, reasons = judge(api, "dress")
    assert (answer, "“Navy dress” would do" in reasons) == ("maybe", True)


@pytest.mark.parametrize(
    ("kind", "title"),
    [("ski jacket", "Skiing"), ("swimsuit", "Beach day"), ("hiking boots", "Hike up Snowdon")],
)
def test_kit_is_a_yes_only_once_there_is_a_day_for_it(api, kind, title):
    assert judge(api, kind)[0] != "yes"
    plan(api, title, on=MONDAY + timedelta(days=40))
    answer, reasons = judge(api, kind)
    assert (answer, title in reasons, "0 outfits" in reasons) == ("yes", True, False)


def test_a_trip_to_the_beach_is_a_reason_for_swimwear(api):
    sent = {"place": LISBON, "start": FRIDAY, "end": FRIDAY}
    sent["activities"] = [{"date": FRIDAY, "occasions": ["beach"]}]
    api.post("/api/v1/trips/", sent, format="json")
    assert judge(api, "swimsuit")[0] == "yes"


@pytest.mark.parametrize(
    ("kind", "use"),
    [("ski jacket", "the slopes"), ("swimsuit", "the water"), ("pyjamas", "nightwear")],
)
def test_what_is_not_for_every_day_is_not_judged_by_outfits(api, closet, kind, use):
    add(closet, "Black parka")
    answer, reasons = judge(api, kind)
    assert (answer, use in reasons, "It works in" in reasons) == ("maybe", True, False)

    add(closet, f"Black {kind}", kind=kind)
    assert judge(api, kind)[0] == "no"
    assert "You own 1 of this kind." in judge(api, kind, "red")[1]
