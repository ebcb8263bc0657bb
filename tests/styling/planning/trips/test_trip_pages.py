from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from styling.agenda.forecast import Place
from styling.agenda.pages.weather import pack_place
from styling.agenda.trips import Trip
from styling.planning.services.trips import update_trip
from tests.clothes import add
from tests.people import sign_in
from wardrobe.vocabulary.terms import Occasion

OSLO = pack_place(Place(name="Oslo", latitude=59.9, longitude=10.8))


def test_the_form_makes_a_trip_whose_page_is_honest(pages, clothes, tomorrow):
    sent = {"place": OSLO, "start": tomorrow, "end": tomorrow + timedelta(days=3)}
    page = pages.post(reverse("add_trip"), sent | {"day-0": ["formal", "casual"]}, follow=True).text
    assert Trip.objects.get().activities[:2] == [["casual", "formal"], ["casual"]]
    assert f'data-item-id="{clothes["Blue jeans"].uid}"' in page
    for words in ("Open-Meteo.com", "Seasonal estimate", "No shoes", "will need a wash"):
        assert words in page


def test_a_refused_form_keeps_what_was_chosen(pages, tomorrow):
    sent = {"place": OSLO, "start": tomorrow, "end": tomorrow + timedelta(days=40), "day-1": "gym"}
    page = pages.post(reverse("add_trip"), sent | {"wash_day": "1"}).text
    assert "28 days at most" in page
    assert "Oslo" in page
    assert 'name="day-1" value="gym"' in page
    assert not Trip.objects.exists()


def test_a_wash_beyond_the_new_last_day_is_dropped_from_the_rows(pages, tomorrow):
    asked = {"start": tomorrow, "end": tomorrow + timedelta(days=1), "wash_day": "5"}
    rows = pages.get(reverse("trip_days"), asked).text
    assert rows.count('value="casual" aria-label') == 2
    assert 'role="alert"' not in rows


def test_an_empty_closet_is_told_what_to_do(pages, closet, tomorrow):
    assert "Pack for a trip" in pages.get(reverse("trips")).text
    sent = {"place": OSLO, "start": tomorrow, "end": tomorrow}
    assert "Add clothes" in pages.post(reverse("add_trip"), sent, follow=True).text
    add(closet, "Blue jeans")
    assert "more in your closet" in pages.get(reverse("trip", args=[Trip.objects.get().uid])).text


def test_a_tick_sent_twice_stays_a_tick(pages, trip):
    tick = reverse("tick_entry", args=[trip.uid, trip.entries.first().uid])
    for _ in range(2):
        assert "1 of 4 packed" in pages.post(tick, {"is_packed": "on"}).text
    assert "1 of 4 packed" in pages.get(reverse("trips")).text
    assert "0 of 4 packed" in pages.post(tick).text


def test_leaving_a_piece_at_home_can_be_undone(pages, trip):
    ids = [trip.uid, trip.entries.get(item__name="Blue jeans").uid]
    page = pages.post(reverse("leave_entry", args=ids), follow=True).text
    assert "No bottom" in page
    assert "No bottom" not in pages.post(reverse("bring_entry", args=ids), follow=True).text


def test_own_words_and_pieces_join_the_list(pages, trip, closet):
    scarf, add_url = add(closet, "Red scarf"), reverse("add_entry", args=[trip.uid])
    assert "Red scarf" in pages.get(reverse("trip_pieces", args=[trip.uid]), {"q": "red"}).text
    pages.post(add_url, {"item": scarf.uid})
    page = pages.post(add_url, {"text": "<b>Snorkel</b>"}, headers={"HX-Request": "true"}).text
    assert "&lt;b&gt;Snorkel" in page
    assert "0 of 6 packed" in page
    assert "Name one thing" in pages.post(add_url, {"text": " "}, follow=True).text


def test_deleting_offers_an_undo(pages, trip):
    restore = reverse("restore_trip", args=[trip.uid])
    assert restore in pages.post(reverse("remove_trip", args=[trip.uid]), follow=True).text
    assert "In the bag" in pages.post(restore, follow=True).text


def test_a_longer_trip_takes_no_more_queries(pages, trip):
    counts = []
    for days in (9, 20):
        update_trip(trip=trip, changes={"end": trip.start + timedelta(days=days)})
        with CaptureQueriesContext(connection) as queries:
            pages.get(reverse("trip", args=[trip.uid]))
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_stranger_finds_no_page(trip, stranger):
    other, ids = sign_in(stranger), [trip.uid, trip.entries.first().uid]
    answers = [
        *(other.get(reverse(name, args=ids[:1])) for name in ("trip", "edit_trip", "trip_pieces")),
        *(other.post(reverse(f"{verb}_trip", args=ids[:1])) for verb in ("remove", "restore")),
        *(other.post(reverse(f"{verb}_entry", args=ids)) for verb in ("tick", "leave", "bring")),
    ]
    assert {each.status_code for each in answers} == {404}


def test_a_new_trip_offers_each_occasion_and_complains_of_nothing(pages):
    page = pages.get(reverse("add_trip")).text
    assert all(f'name="day-0" value="{occasion}"' in page for occasion in Occasion)
    assert 'role="alert"' not in page
