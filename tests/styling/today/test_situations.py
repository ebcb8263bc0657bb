"""What Today makes of situations and wishes, and what it offers to remember."""

import html
import re

import pytest

from accounts.models import Profile
from tests.clothes import add
from tests.days import MONDAY, TUESDAY, move_to
from tests.feeds import add_feed, write_event
from tests.styling.outfits import undo
from wardrobe.models import Item

NAMES = (
    *("White shirt", "Grey trousers", "Blue jeans", "Grey t-shirt", "Black dress", "Red dress"),
    *("Black heels", "Black loafers", "White trainers"),
)


@pytest.fixture(autouse=True)
def items(closet, pages, monkeypatch):
    move_to(monkeypatch, MONDAY)
    return {name: add(closet, name) for name in NAMES}


@pytest.fixture
def suit(closet):
    Item.objects.filter(type="dress").delete()
    Item.objects.filter(name="Black heels").delete()
    jacket = add(closet, "Navy suit jacket", kind="suit jacket")
    return jacket, add(closet, "Navy suit trousers", kind="dress trousers")


def list_names(page):
    return {each.piece.name for each in page.context["result"].outfit}


def name_situation(page):
    return page.context["result"].situation.name


def follow(pages, page, *, words):
    """The chip that has these words."""
    chips = re.findall(r'<a class="chip" href="([^"]*)"(.*?)</a>', page.text, re.DOTALL)
    return pages.get(html.unescape(next(href for href, rest in chips if words in rest)))


def answer(pages, page, *, form, **sent):
    action = re.search(rf'action="([^"]*{form}[^"]*)"', page.text)[1]
    sent["next"] = page.wsgi_request.get_full_path()
    return pages.post(html.unescape(action), sent, follow=True)


def list_customs():
    return Profile.objects.get().customs


def test_a_wish_is_a_chip_that_binds_until_it_is_dropped(pages):
    page = pages.get("/", {"sentence": "dinner, no loafers, no dresses"})
    assert not list_names(page) & {"Black loafers", "Black dress", "Red dress"}

    page = follow(pages, page, words="Drop the wish “no dresses”")

    assert [each.text for each in page.context["result"].wishes] == ["no loafers"]
    assert name_situation(page) == "dinner"
    assert list_names(page) & {"Black dress", "Red dress"}


def test_a_wish_that_is_not_understood_is_named(pages):
    page = pages.get("/", {"sentence": "dinner, no blorps"})
    assert [each.is_understood for each in page.context["result"].wishes] == [False]
    assert "no blorps" in page.context["result"].summary
    assert page.context["memory"] is None


def test_a_wish_leaves_the_day_s_own_outfit_as_it_was(pages, items):
    before = list_names(pages.get("/"))
    pages.post(f"/today/{items['White shirt'].uid}/reject/?sentence=no+loafers")
    assert list_names(pages.get("/")) == before


def test_a_wish_alone_is_for_the_situation_on_show(pages, api):
    api.post("/api/v1/events/", {"title": "Nan’s funeral", "date": MONDAY})
    assert 'name="during" value="funeral"' in pages.get("/").text

    wished = pages.get("/", {"sentence": "no heels", "during": "funeral"}, follow=True)
    other = pages.get("/", {"sentence": "the pub, no heels", "during": "funeral"}, follow=True)

    assert (name_situation(wished), list_names(wished) & {"Black heels"}) == ("funeral", set())
    assert name_situation(other) != "funeral"


def test_an_unclear_sentence_offers_three_situations_and_to_remember_the_answer(pages):
    page = pages.get("/", {"sentence": "zibble night"})
    (first, _query), *others = page.context["likely"]
    assert (page.context["result"].outfit, len(others)) == ((), 2)

    page = pages.get(f"/{page.context['likely'][0][1]}")
    assert name_situation(page) == first.name
    assert "Does “zibble night” always mean" in page.text
    assert "always mean" not in answer(pages, page, form="remember").text

    assert name_situation(pages.get("/", {"sentence": "Zibble night again"})) == first.name


def test_a_remembered_wish_binds_its_situation_only_until_it_is_forgotten(pages):
    page = pages.get("/", {"sentence": "dinner, no dresses"})
    assert "Always “no dresses” for dinner?" in page.text
    assert "Always “" not in answer(pages, page, form="remember").text

    dresses = {"Black dress", "Red dress"}
    assert not list_names(pages.get("/?occasion=dinner")) & dresses
    assert list_names(pages.get("/?occasion=funeral")) & dresses

    page = pages.post("/profile/customs/", {"forget": "dinner"}, follow=True)
    assert list_names(pages.get("/?occasion=dinner")) & dresses
    undo(pages, page)
    assert [(each["name"], each["wishes"]) for each in list_customs()] == [("dinner", "no dresses")]


def test_too_formal_offers_to_remember_a_more_relaxed_day(pages):
    worn = pages.get("/").context["result"].item_ids[0]
    page = pages.post(f"/today/{worn}/reject/", {"reason": "too_formal"}, follow=True)
    assert "Always “" not in answer(pages, page, form="undo").text

    page = pages.post(f"/today/{worn}/reject/", {"reason": "too_formal"}, follow=True)
    answer(pages, page, form="remember")
    assert [(each["name"], each["wishes"]) for each in list_customs()] == [("work", "more relaxed")]


def test_a_situation_of_one_s_own_is_read_from_its_name(pages):
    pages.post("/profile/customs/", {"like": "dinner", "name": "Zibble club", "wishes": "jeans"})
    page = pages.get("/", {"sentence": "off to zibble club"})
    assert (name_situation(page), "Blue jeans" in list_names(page)) == ("Zibble club", True)


def test_a_custom_that_is_not_understood_is_refused(pages):
    page = pages.post("/profile/customs/", {"like": "funeral", "wishes": "blorp"})
    assert "does not understand “blorp”" in page.text
    assert list_customs() == []


def test_a_suit_that_is_confirmed_is_linked_and_not_asked_about_again(pages, suit):
    jacket, trousers = suit
    page = pages.get("/?occasion=interview")
    assert "Are “Navy suit jacket” and “Navy suit trousers” one suit?" in page.text

    page = answer(pages, page, form=f"{jacket.uid}/set", partner=trousers.uid)

    jacket.refresh_from_db()
    assert jacket.linked_id == trousers.uid
    assert "one suit?" not in page.text
    assert list_names(page) >= {jacket.name, trousers.name}


def test_a_suit_that_is_denied_is_not_asked_about_again(pages, suit):
    jacket, trousers = suit
    answer(pages, pages.get("/?occasion=interview"), form=f"{jacket.uid}/set")
    pinned = pages.get("/", {"occasion": "interview", "pin": [jacket.uid, trousers.uid]})
    assert "one suit?" not in pinned.text
    assert not Item.objects.exclude(linked_id=None).exists()


def test_an_event_s_notes_give_its_dress_code_and_nothing_else_is_kept(pages, closet):
    notes = r"DESCRIPTION:Door code 4417.\nDress code: black tie.\nCarriages at one."
    add_feed(closet, write_event("Sam’s birthday", "DTSTART:20260505T190000Z", notes))

    result = pages.get("/", {"date": TUESDAY}).context["result"]

    assert (result.occasion, result.event.formality) == ("formal", "formal")
    assert result.event.notes == "Dress code: black tie"


def test_a_wish_in_an_event_s_notes_can_be_dropped_and_the_situation_stays(pages, closet):
    add_feed(closet, write_event("Funeral", "DTSTART:20260504T110000Z", "DESCRIPTION:No heels."))
    page = follow(pages, pages.get("/"), words="Drop the wish")
    assert (page.context["result"].wishes, name_situation(page)) == ((), "funeral")


def test_the_graph_names_the_situation_on_the_outfit(pages, api):
    api.post("/api/v1/events/", {"title": "Nan’s service and burial", "date": MONDAY})
    nodes = api.get("/api/v1/graph/").json()["nodes"]
    (outfit,) = (each for each in nodes if each["type"] == "OutfitRecommendation")
    assert outfit["metrics"]["situation"] == "funeral"
    assert ("Situation", "funeral") in pages.get("/graph/", {"show": outfit["id"]}).context[
        "panel"
    ].facts
