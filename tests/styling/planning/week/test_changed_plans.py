"""A locked outfit whose engagement has left the day."""

import pytest

from styling.today.models import Choice
from tests.days import MONDAY, TUESDAY, move_to
from tests.styling.planning.week.test_week import ask_today, send, stock

NOTE = "This day’s plans have changed since you locked"
CHANGES = {
    "occasion": lambda api, event: api.patch(event, {"type": "dinner"}),
    "dress code": lambda api, event: api.patch(event, {"formality": "formal"}),
    "deleted": lambda api, event: api.delete(event),
    "added": lambda api, event: api.post(
        "/api/v1/events/",
        {"title": "Board", "date": TUESDAY, "type": "work", "formality": "formal"},
    ),
}


@pytest.fixture
def event(api, closet, monkeypatch):
    """The address of Tuesday's meeting, in a planned week with that day locked."""
    move_to(monkeypatch, MONDAY)
    stock(closet, shirts=4)
    meeting = {"title": "Team meeting", "date": TUESDAY, "formality": "business"}
    id = api.post("/api/v1/events/", meeting).data["id"]
    send(api)
    send(api, "lock", date=TUESDAY, is_locked=True)
    return f"/api/v1/events/{id}/"


@pytest.fixture
def former(api, event):
    """The locked outfit, once the meeting has another dress code and a new outfit."""
    CHANGES["dress code"](api, event)
    return send(api).data["days"][1]["outfits"][-1]


def read_tuesday(api):
    return api.get("/api/v1/plan/").data["days"][1]


def is_noted(outfit):
    return any(NOTE in note for note in outfit["notes"])


@pytest.mark.parametrize("change", CHANGES)
def test_a_locked_outfit_stays_on_its_day_with_a_note(api, pages, event, monkeypatch, change):
    (locked,) = read_tuesday(api)["outfits"]
    assert not is_noted(locked)
    assert CHANGES[change](api, event).status_code < 300
    for tuesday in (read_tuesday(api), send(api, again=True).data["days"][1]):
        *others, kept = tuesday["outfits"]
        assert (set(kept["item_ids"]), tuesday["is_locked"]) == (set(locked["item_ids"]), True)
        assert is_noted(kept)
        assert others
        assert not any(map(is_noted, others))
    move_to(monkeypatch, TUESDAY)
    assert ask_today(api, event=kept["event_id"]) == set(locked["item_ids"])
    assert NOTE in pages.get("/").text


def test_the_outfit_goes_back_to_its_event_when_the_change_is_taken_back(api, event, former):
    api.patch(event, {"formality": "business"})
    (outfit,) = read_tuesday(api)["outfits"]
    assert (outfit["title"], outfit["item_ids"]) == ("Team meeting", former["item_ids"])
    assert not is_noted(outfit)


@pytest.mark.parametrize("only_that_one", [True, False])
def test_unlocking_removes_it_says_so_and_can_be_undone(api, pages, former, only_that_one):
    send(api, "lock", date=TUESDAY, is_locked=True)
    before = read_tuesday(api)
    sent = {"unlock": "", "key": former["key"] if only_that_one else ""}
    (toast,) = pages.post(f"/plan/{TUESDAY}/lock/", sent, follow=True).context["messages"]
    after = read_tuesday(api)
    assert "removed" in toast.message
    assert [each["item_ids"] for each in after["outfits"]] == [before["outfits"][0]["item_ids"]]
    assert after["is_locked"] == only_that_one
    pages.post(toast.extra_tags)
    assert [each["item_ids"] for each in read_tuesday(api)["outfits"]] == [
        each["item_ids"] for each in before["outfits"]
    ]
    assert Choice.objects.filter(is_locked=True).count() == 2


def test_another_outfit_put_on_the_day_does_not_take_its_place(api, event):
    (locked,) = read_tuesday(api)["outfits"]
    api.patch(event, {"type": "casual"})
    chosen = locked["item_ids"][:2]
    send(api, "choose", date=TUESDAY, item_ids=chosen, occasion="work")
    outfits = read_tuesday(api)["outfits"]
    assert [set(each["item_ids"]) for each in outfits] == [set(chosen), set(locked["item_ids"])]


def test_it_can_still_be_worn(api, former, monkeypatch):
    move_to(monkeypatch, TUESDAY)
    worn = send(api, "wear", date=TUESDAY, key=former["key"]).data["days"][0]["outfits"][-1]
    assert (bool(worn["wear_id"]), worn["item_ids"]) == (True, former["item_ids"])


def test_a_locked_key_that_names_no_occasion_breaks_nothing(api, closet, event):
    Choice(closet=closet, date=TUESDAY, key="ball:gown", item_ids=["x"], is_locked=True).save()
    assert len(read_tuesday(api)["outfits"]) == 1
