import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.clothes import add
from wardrobe.models import Item, Wash, Wear
from wardrobe.queries.items import describe_item
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.bin import BIN_LIFE, bin_item
from wardrobe.services.starters import list_basics
from wardrobe.services.wears import record_wear
from wardrobe.tasks import empty_old_bins


def list_names(pages, **query):
    return [each.item.name for each in pages.get("/closet/", query).context["shown"]]


def open_form(pages, item):
    """What a browser would send back if nothing were touched."""
    form = pages.get(f"/closet/{item.uid}/edit/").context["form"]
    return {
        field.name: field.value() for field in form if str(field.value()) not in ("None", "False")
    }


def test_an_empty_closet_says_what_to_do_next(pages):
    text = pages.get("/closet/").text
    assert all(way in text for way in ("Add photos", "Tick the basics", "Try the demo"))


def test_the_closet_is_searched_and_filtered(pages, closet, stranger):
    add(stranger, "Navy dress")
    add(closet, "Navy jeans", brand="Levi’s")
    add(closet, "Red sandals", availability="stored")
    add(closet, "Navy shirt", availability="retired")

    assert list_names(pages) == ["Red sandals", "Navy jeans"]
    assert list_names(pages, q="levis BLUE") == list_names(pages, season="winter") == ["Navy jeans"]
    assert list_names(pages, availability="retired") == ["Navy shirt"]
    assert list_names(pages, type="nonsense", page="x") == list_names(pages)


def test_people_s_text_stays_text(pages, closet):
    item = add(closet, "<b onclick=x>Tee</b>", type="top", notes="</textarea><i>")
    for path in ("/closet/", f"/closet/{item.uid}/", f"/closet/{item.uid}/edit/"):
        text = pages.get(path).text
        assert "&lt;b onclick" in text
        assert "<b onclick" not in text
        assert "<i>" not in text


def test_a_kind_is_enough_to_add_by_hand(pages, closet):
    pages.post("/closet/add/by-hand/", {"kind": "t-shirt", "color": "Navy", "pattern": "striped"})
    item = Item.objects.get()
    assert (item.name, item.type) == ("Navy striped T-shirt", "top")
    assert "casual" in describe_item(item).tags


def test_a_name_says_a_shade_in_plain_words(pages):
    pages.post("/closet/add/by-hand/", {"kind": "denim jacket", "color": "denim"})
    assert (Item.objects.get().name, Item.objects.get().color) == ("Blue denim jacket", "denim")


def test_a_kind_of_one_s_own_is_added_with_its_slot(pages, closet):
    pages.post("/closet/add/by-hand/", {"new_kind": "Sari", "slot": "one_piece"})
    assert describe_item(Item.objects.get()).kind.slot == "one_piece"


def test_a_failed_form_keeps_what_was_typed(pages):
    response = pages.post("/closet/add/by-hand/", {"name": "Gran’s cardigan"})
    assert list(response.context["form"].errors) == ["kind"]
    assert "Gran’s cardigan" in response.text


def test_saving_marks_only_what_the_person_changed(pages, closet):
    item = add(
        closet, "Blue jeans", style="workwear", price="40", notes="one\ntwo", waterproof=False
    )
    before = item.set_by_person
    sent = open_form(pages, item) | {"size": "32", "notes": "one\r\ntwo", "waterproof": "False"}
    # Meanwhile a worker or another device changes something else.
    Item.objects.update(pattern="striped")

    assert pages.post(f"/closet/{item.uid}/edit/", sent).status_code == 302

    item.refresh_from_db()
    assert item.set_by_person == sorted([*before, "size"])
    assert (item.size, item.pattern, item.style, item.tags) == ("32", "striped", "workwear", None)
    assert json.loads(sent["shown"])["size"] == ""


def test_availability_is_one_tap(pages, closet):
    item = add(closet, "Blue jeans")
    url = f"/closet/{item.uid}/availability/"
    assert pages.post(url, {"availability": "lost"}).status_code == 400
    response = pages.post(url, {"availability": "in_laundry", "next": "//elsewhere.example/"})
    assert (Item.objects.get().availability, response.url) == ("in_laundry", "/closet/")


def test_coming_back_from_the_laundry_is_a_wash_and_from_storage_is_not(pages, closet):
    washed = add(closet, "Blue jeans", availability="in_laundry")
    for item in (washed, add(closet, "Red dress", availability="stored")):
        pages.post(f"/closet/{item.uid}/availability/", {"availability": "available"})
    assert list(Wash.objects.values_list("item", "date")) == [(washed.pk, closet.profile.today)]


def test_deleting_offers_undo(pages, closet):
    item = add(closet, "Blue jeans")
    undo = f"/closet/{item.uid}/restore/"
    assert undo in pages.post(f"/closet/{item.uid}/delete/", follow=True).text
    assert list_names(pages) == []
    assert "Blue jeans" in pages.get("/closet/bin/").text
    pages.post(undo)
    assert list_names(pages) == ["Blue jeans"]


def test_the_bin_keeps_an_item_for_thirty_days(closet):
    old, recent = add(closet, "Old jeans"), add(closet, "Recent jeans")
    record_wear(closet=closet, items=[old])
    for item, margin in ((old, timedelta(hours=-1)), (recent, timedelta(hours=1))):
        bin_item(item=item)
        Item.objects.filter(pk=item.pk).update(binned_at=timezone.now() - BIN_LIFE + margin)

    empty_old_bins()

    assert list(Item.objects.all()) == [recent]
    assert not Wear.objects.exists()


@pytest.mark.parametrize("tail", ["", "availability/", "tag/", "delete/", "restore/", "confirm/"])
def test_someone_else_s_item_is_a_404(pages, stranger, tail):
    assert pages.post(f"/closet/{add(stranger, 'Red dress').uid}/{tail}").status_code == 404


def test_the_demo_comes_once_and_leaves_the_person_s_own_clothes(pages, closet):
    add(closet, "My jeans")
    pages.post("/closet/demo/")
    loaded = list_names(pages)
    pages.post("/closet/demo/")
    assert len(loaded) > 40
    assert list_names(pages) == loaded

    pages.post("/closet/demo/remove/")
    assert list_names(pages) == ["My jeans"]


@pytest.mark.parametrize(
    ("path", "piece"), [("/closet/demo/", "Breton top"), ("/closet/demo/menswear/", "Navy suit")]
)
def test_undoing_the_removal_of_a_demo_brings_back_the_same_one(pages, path, piece):
    assert f'action="{path}"' in pages.get("/closet/").text
    pages.post(path, follow=True)
    loaded = set(Item.objects.values_list("name", flat=True))
    pages.post(f"/closet/{Item.objects.earliest('pk').uid}/edit/", {"name": "Mine"}, follow=True)

    page = pages.post("/closet/demo/remove/", follow=True).text
    pages.post(re.search(r'action="(/closet/demo/[^"]*)"', page[page.index("is gone") :])[1])

    assert piece in loaded
    assert set(Item.objects.kept().values_list("name", flat=True)) == loaded


def test_a_demo_piece_that_was_changed_or_worn_can_be_had_back_from_the_bin(pages, closet):
    pages.post("/closet/demo/")
    edited, worn, deleted = Item.objects.all()[:3]
    pages.post(f"/closet/{edited.uid}/edit/", {"notes": "Like my own"})
    record_wear(closet=closet, items=[worn])
    bin_item(item=deleted)

    assert "2 pieces that you had changed" in pages.post("/closet/demo/remove/", follow=True).text
    assert set(Item.objects.all()) == set(Item.objects.binned()) == {edited, worn}

    pages.post("/closet/demo/")
    pages.post(f"/closet/{edited.uid}/restore/")
    pages.post("/closet/demo/remove/")
    assert Item.objects.kept().get().notes == "Like my own"
    assert Wear.objects.get().items.get() == worn


def test_ticked_basics_are_added_once(pages, closet):
    vocabulary = load_vocabulary()
    for row in list_basics().values():
        assert vocabulary.find_kind(row["kind"])
        assert vocabulary.find_color(row["color"])
    assert "Blue jeans" in pages.get("/closet/add/basics/").text
    for _ in range(2):
        pages.post("/closet/add/basics/", {"basic": ["Blue jeans", "White T-shirt", "Unknown"]})
    assert list_names(pages) == ["White T-shirt", "Blue jeans"]


@pytest.mark.parametrize(
    "query", ["", "color=red", "color=112233&pattern=x", 'color=112233&accent="><']
)
def test_a_drawing_takes_only_real_colours_and_patterns(client, query):
    assert client.get("/drawings/jeans.svg?color=112233&pattern=striped").status_code == 200
    assert client.get(f"/drawings/jeans.svg?{query}").status_code == 404


def test_a_suit_is_linked_relinked_and_undone(pages, closet):
    jacket, grey, navy = (add(closet, n) for n in ("Navy blazer", "Grey trousers", "Navy trousers"))

    def link(partner):
        pages.post(f"/closet/{jacket.uid}/suit/", {"partner": partner})
        return dict(Item.objects.exclude(linked_id=None).values_list("uid", "linked_id"))

    assert link(grey.uid) == {jacket.uid: grey.uid}
    assert link(navy.uid) == {jacket.uid: navy.uid}
    assert link("") == {}
