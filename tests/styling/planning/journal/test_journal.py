import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.clothes import add
from tests.days import LAST_FRIDAY, MONDAY, TUESDAY, WEDNESDAY, move_to
from tests.people import connect, sign_in
from tests.styling.outfits import save, undo
from wardrobe.models import Wear


@pytest.fixture
def ids(closet, monkeypatch):
    move_to(monkeypatch, MONDAY)
    return [str(add(closet, name).uid) for name in ("red shirt", "blue jeans", "white trainers")]


def test_a_backdated_wear_shows_in_its_month(pages, ids):
    pages.post("/journal/2026-04-20/add/", {"item": ids, "name": "Picnic"})
    assert f'data-item-id="{ids[0]}"' in pages.get("/journal/?month=2026-04").text
    assert "data-item-id" not in pages.get("/journal/").text
    assert "Picnic" in pages.get("/journal/2026-04-20/").text


def test_a_removed_wear_comes_back_with_its_details(pages, ids):
    pages.post(f"/journal/{LAST_FRIDAY}/add/", {"item": ids, "name": "A & B", "occasion": "dinner"})
    page = pages.post(f"/journal/{Wear.objects.get().uid}/remove/", follow=True)
    assert not Wear.objects.exists()
    undo(pages, page)
    wear = Wear.objects.get()
    assert (wear.date, wear.event, wear.occasion) == (LAST_FRIDAY, "A & B", "dinner")
    assert wear.items.count() == 3


def test_a_day_that_was_planned_offers_its_outfit(pages, api, ids, monkeypatch):
    api.post("/api/v1/plan/choose/", {"date": TUESDAY, "item_ids": ids}, format="json")
    move_to(monkeypatch, WEDNESDAY)
    assert "As planned" in pages.get(f"/journal/{TUESDAY}/").text
    pages.post(f"/plan/{TUESDAY}/wear/")
    assert Wear.objects.get().date == TUESDAY


def test_the_journal_refuses_what_it_cannot_hold(pages, api, ids):
    assert pages.get(f"/journal/{TUESDAY}/").status_code == 404
    assert pages.get("/journal/2026-02-30/").status_code == 404
    assert "YYYY-MM" in pages.get("/journal/?month=May", follow=True).text
    assert "at least one piece" in pages.post(f"/journal/{MONDAY}/add/").text
    assert list(api.get("/api/v1/journal/?month=9999-12").data) == ["month"]


def test_the_api_pages_back_through_the_months_that_have_wears(api, ids):
    for on in ("2026-01-31", MONDAY):
        api.post("/api/v1/wears/", {"item_ids": ids, "date": on}, format="json")
    may = api.get("/api/v1/journal/").data
    january = api.get(may["next"]).data
    assert [each["date"] for each in (*may["results"], *january["results"])] == [
        str(MONDAY),
        "2026-01-31",
    ]
    assert january["next"] is None


def test_a_full_month_takes_as_many_queries_as_one_wear(pages, api, ids):
    counts = []
    for days in (range(1, 2), range(2, 12)):
        for day in days:
            api.post(
                "/api/v1/wears/", {"item_ids": ids, "date": f"2026-04-{day:02}"}, format="json"
            )
        pages.get("/journal/?month=2026-04")
        with CaptureQueriesContext(connection) as queries:
            pages.get("/journal/?month=2026-04")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_wearing_a_saved_outfit_puts_it_on_today(api, ids):
    api.post(f"/api/v1/outfits/{save(api, ids).data['id']}/wear/")
    today = api.get("/api/v1/today/").data
    assert today["is_worn"]
    assert {item["id"] for item in today["recommendation"]} == set(ids)


def test_planning_a_saved_outfit_locks_its_day_until_undone(pages, api, ids):
    outfit = save(api, ids).data["id"]
    page = pages.post(f"/outfits/{outfit}/plan/", {"date": TUESDAY}, follow=True)
    assert api.get("/api/v1/plan/").data["days"][1]["is_locked"]
    undo(pages, page)
    tuesday = api.post("/api/v1/plan/", format="json").data["days"][1]
    assert not tuesday["is_locked"]


def test_an_outfit_with_no_occasion_does_not_take_the_gyms_place(api, ids):
    api.post("/api/v1/events/", {"title": "Gym", "date": TUESDAY, "time": "07:00"}, format="json")
    api.post(f"/api/v1/outfits/{save(api, ids).data['id']}/plan/", {"date": TUESDAY}, format="json")
    outfits = api.get("/api/v1/plan/").data["days"][1]["outfits"]
    assert [each["occasion"] for each in outfits if each["item_ids"]] == ["work"]


def test_an_outfit_with_a_lent_piece_is_not_planned(api, ids):
    outfit = save(api, ids).data["id"]
    api.patch(f"/api/v1/items/{ids[0]}/", {"availability": "loaned_out"}, format="json")
    answer = api.post(f"/api/v1/outfits/{outfit}/plan/", {"date": TUESDAY}, format="json")
    assert answer.data == {"item_ids": ["“red shirt” is not available on Tuesday."]}


def test_someone_elses_outfit_or_wear_is_a_404(api, stranger, ids):
    outfit = save(api, ids).data["id"]
    wear = api.post(f"/api/v1/outfits/{outfit}/wear/").data["id"]
    their_api, their_pages = connect(stranger), sign_in(stranger)
    answers = [
        their_api.get(f"/api/v1/outfits/{outfit}/"),
        their_api.post(f"/api/v1/outfits/{outfit}/wear/"),
        their_pages.get(f"/outfits/{outfit}/edit/"),
        their_pages.post(f"/outfits/{outfit}/delete/"),
        their_pages.post(f"/journal/{wear}/remove/"),
    ]
    assert {each.status_code for each in answers} == {404}
    assert "data-item-id" not in their_pages.get("/outfits/preview/", {"item": ids}).text
