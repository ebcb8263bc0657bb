"""What a piece is like: read from its words, and overruled by its owner."""

import pytest

from styling.today.queries.request import load_stock
from tests.clothes import add
from tests.offline.sync.devices import Device
from tests.people import connect
from tests.transfer.files import export, send_file, unpack
from wardrobe.models import Item
from wardrobe.queries.items import describe_items
from wardrobe.services.starters import Demo, load_demo
from wardrobe.vocabulary.traits import list_shown_traits

ITEMS = "/api/v1/items/"


def read(closet):
    (item,) = connect(closet).get(ITEMS).json()["results"]
    return item


@pytest.fixture
def dress(closet):
    return add(closet, "Black sequin dress")


def test_traits_follow_the_name_and_none_is_stored_as_the_owner_s(api, closet, dress):
    assert ("sparkly" in read(closet)["reads_as"], read(closet)["traits"]) == (True, None)
    api.patch(f"{ITEMS}{dress.uid}/", {"name": "Black dress"})
    assert "sparkly" not in read(closet)["reads_as"]


def test_the_owner_s_word_overrules_until_it_is_taken_back(api, closet, dress):
    before = read(closet)["reads_as"]
    said = api.patch(f"{ITEMS}{dress.uid}/", {"traits": "Not sparkly, needs iron"}).json()
    assert ("sparkly" in said["reads_as"], "needs_iron" in said["reads_as"]) == (False, True)
    assert api.patch(f"{ITEMS}{dress.uid}/", {"traits": None}).json()["reads_as"] == before


def test_traits_can_be_sent_as_a_list_and_what_is_read_cannot_be_set(api, dress):
    sent = {"traits": ["worn_out", "not sparkly"], "reads_as": ["sheer"]}
    reads_as = api.patch(f"{ITEMS}{dress.uid}/", sent).json()["reads_as"]
    assert {"worn_out", "sparkly", "sheer"}.intersection(reads_as) == {"worn_out"}


def test_the_page_shows_the_traits_and_takes_a_correction(pages, dress):
    url = f"/closet/{dress.uid}/edit/"
    assert "Sparkly" in pages.get(url).text
    pages.post(url, {"traits": "not sparkly, worn out"})
    page = pages.get(url).text
    assert ("Sparkly" in page, "Worn out, so kept for chores" in page) == (False, True)


@pytest.mark.parametrize("words", ["fabulous", "sparkly, not fabulous", "not", "private", "navy"])
def test_a_word_that_is_no_trait_is_refused_everywhere(api, pages, dress, words):
    assert "is no trait" in api.patch(f"{ITEMS}{dress.uid}/", {"traits": words}).text
    assert "is no trait" in pages.post(f"/closet/{dress.uid}/edit/", {"traits": words}).text
    assert Device(api).edit(dress, traits=words) != "applied"
    assert Item.objects.get().traits == ""


def test_someone_who_types_what_the_page_shows_is_told_the_word(pages, dress):
    page = pages.post(f"/closet/{dress.uid}/edit/", {"traits": "not for hot weather"}).text
    assert "write “summery”" in page


def test_a_correction_made_on_one_device_reaches_another(api, closet, dress):
    phone, tablet = Device(api), Device(api)
    assert phone.edit(dress, traits="not sparkly") == "applied"
    tablet.pull()
    assert tablet.records[str(dress.uid)]["traits"] == "not sparkly"
    assert "sparkly" not in read(closet)["reads_as"]


@pytest.mark.parametrize("as_sheet", [False, True])
@pytest.mark.parametrize("traits", [None, "not sparkly, sheer"])
def test_an_export_brings_the_owner_s_word_and_no_guess(closet, stranger, traits, as_sheet):
    add(closet, "Black sequin dress", traits=traits)
    archive = export(closet)
    file = (unpack(archive)["items.csv"], "items.csv") if as_sheet else (archive, "wearly.zip")
    assert send_file(connect(stranger), *file)["problems"] == []
    assert read(stranger)["traits"] == traits
    assert read(stranger)["reads_as"] == read(closet)["reads_as"]


def test_a_sheet_with_other_traits_keeps_the_item(api, closet):
    job = send_file(api, "Name,Type,Traits\nBlue shirt,top,fabulous\n")
    assert (job["created"], read(closet)["traits"]) == (1, None)
    assert "fabulous" in str(job["problems"]) + read(closet)["notes"]


def test_a_correction_decides_what_is_worn(api, closet):
    add(closet, "Black flats")
    first, second = add(closet, "Black dress"), add(closet, "Navy dress")
    for glittering, plain in ((first, second), (second, first)):
        api.patch(f"{ITEMS}{glittering.uid}/", {"traits": "sparkly"})
        api.patch(f"{ITEMS}{plain.uid}/", {"traits": None})
        body = {"everyday_request": "a funeral", "weather": {"temp_c": 22}}
        worn = api.post("/api/v1/suggestions/", body).json()["recommendation"]
        assert {each["name"] for each in worn} == {plain.name, "Black flats"}


@pytest.mark.parametrize("demo", Demo)
def test_a_person_sees_the_traits_that_the_engine_goes_by(closet, demo):
    load_demo(closet=closet, demo=demo)
    pieces = load_stock(closet).by_id
    for each in describe_items(closet, Item.objects.all()):
        piece = pieces[str(each.item.uid)]
        shown = [trait for trait in list_shown_traits() if trait.name in piece.traits]
        assert (each.shown_traits, each.formality) == (shown, piece.formality), piece.name
