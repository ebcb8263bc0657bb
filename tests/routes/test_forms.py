from django.contrib.messages import get_messages

from styling.agenda.forecast import Place
from styling.agenda.models import TypedEvent
from styling.agenda.pages.weather import pack_place
from styling.agenda.trips import Trip
from tests.clothes import add
from wardrobe.models import Item, KindRow, PaletteRow
from wardrobe.services.starters import list_basics
from wardrobe.services.vocabulary import curate_row
from wearly_lib.errors import Unavailable


def switch_off(table, name):
    row = table.objects.get(name=name)
    row.enabled = False
    curate_row(row)


def test_a_form_that_is_sent_twice_adds_one_row(closet, pages):
    today, place = closet.profile.today, Place(name="Leeds", latitude=53.8, longitude=-1.5)
    for url, table, sent in [
        ("/closet/add/by-hand/", Item, {"kind": "shirt"}),
        ("/calendars/events/add/", TypedEvent, {"title": "Lunch", "date": today}),
        ("/trips/add/", Trip, {"place": pack_place(place), "start": today, "end": today}),
    ]:
        for token in ("shown once", "shown once", "shown again"):
            pages.post(url, sent | {"csrfmiddlewaretoken": token})
        assert table.objects.count() == 2, url


def test_any_button_says_why_it_did_nothing(pages, monkeypatch):
    def fail(**_):
        raise Unavailable("The picture store is away.")

    monkeypatch.setattr("wardrobe.pages.closet.empty_bin", fail)
    answer = pages.post("/closet/bin/")
    assert [str(each) for each in get_messages(answer.wsgi_request)] == [
        "The picture store is away."
    ]


def test_a_form_keeps_what_staff_have_switched_off(closet, pages, api):
    blazer = add(closet, "Navy blazer")
    api.patch("/api/v1/profile/", {"skin_tone": "warm olive"})
    switch_off(KindRow, "blazer")
    switch_off(PaletteRow, "warm olive")

    assert 'value="blazer" selected' in pages.get(f"/closet/{blazer.uid}/edit/").text
    assert pages.post("/profile/colors/", {"skin_tone": "warm olive"}).status_code == 302


def test_a_kind_that_no_database_could_hold_is_refused(closet, pages):
    shirt = add(closet, "White shirt")
    answer = pages.post(f"/closet/{shirt.uid}/confirm/", {"kind": "kimo\0no"}, follow=True)
    assert "null character" in answer.text


def test_only_known_basics_are_added(pages):
    pages.post("/closet/add/basics/", {"basic": ["a\0b", next(iter(list_basics()))]})
    assert Item.objects.count() == 1


def test_an_undo_beyond_any_change_number_is_not_found(pages):
    assert pages.post(f"/plan/undo/1-{10**30}/").status_code == 404
