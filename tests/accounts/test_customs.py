"""A person's own customs and colouring, from the page and the API to an archive."""

import re
from html import unescape

import pytest

from tests.clothes import add
from tests.people import connect
from tests.transfer.files import export, send_file
from wardrobe.vocabulary.lookup import load_shipped_vocabulary

PAGE, PROFILE = "/profile/customs/", "/api/v1/profile/"
WHITE = {"name": "funeral", "like": "", "phrases": [], "wishes": "white, no black"}
CHOIR = {"name": "Choir", "like": "church", "phrases": ["the altos"], "wishes": "black"}


def list_customs(api):
    return api.get(PROFILE).json()["customs"]


def dress(api, sentence):
    body = {"everyday_request": sentence, "weather": {"temp_c": 22}}
    worn = api.post("/api/v1/suggestions/", body).json()["recommendation"]
    return {each["name"] for each in worn}


@pytest.fixture
def dresses(closet, stranger):
    for owner in (closet, stranger):
        for name in ("Black dress", "White dress", "Tan flats"):
            add(owner, name, formality="business")


def test_a_custom_changes_a_situation_for_its_owner_alone(pages, api, stranger, dresses):
    assert pages.post(PAGE, {"like": "funeral", "wishes": "white, no black"}).status_code == 302
    assert list_customs(api) == [WHITE]
    assert "White dress" in dress(api, "Gran’s funeral")
    assert "Black dress" in dress(connect(stranger), "Gran’s funeral")


def test_a_situation_of_one_s_own_is_found_by_its_name_and_its_phrases(api, dresses):
    assert api.patch(PROFILE, {"customs": [CHOIR]}).json()["customs"] == [CHOIR]
    assert dress(api, "choir") == dress(api, "the altos") == {"Black dress", "Tan flats"}


@pytest.mark.parametrize("custom", [WHITE, CHOIR])
def test_forgetting_can_be_undone(pages, api, custom):
    api.patch(PROFILE, {"customs": [custom]})
    page = pages.post(PAGE, {"forget": custom["name"]}, follow=True).text
    assert list_customs(api) == []
    pages.post(unescape(re.search(r'action="([^"]*\?[^"]*like=[^"]*)"', page)[1]))
    assert list_customs(api) == [custom]


def test_words_that_would_be_ignored_are_refused_on_the_page(pages, api):
    page = pages.post(PAGE, {"like": "funeral", "wishes": "blorp"}).text
    assert "does not understand “blorp”" in page
    assert list_customs(api) == []


@pytest.mark.parametrize(
    "customs",
    [
        [{"name": "Moon landing"}],
        [{"name": "Choir", "like": "moon landing"}],
        [{"name": "?!", "like": "church"}],
        [{"wishes": "white"}],
        [{"name": "funeral", "wishes": "x" * 501}],
        [{"name": "funeral", "colour": "white"}],
        ["funeral"],
        {"name": "funeral"},
    ],
)
def test_a_bad_custom_is_refused_and_the_others_stay(api, customs):
    api.patch(PROFILE, {"customs": [WHITE]})
    assert api.patch(PROFILE, {"customs": customs}).status_code == 400
    assert list_customs(api) == [WHITE]


def test_null_forgets_them_all(api):
    api.patch(PROFILE, {"customs": [WHITE, CHOIR]})
    assert api.patch(PROFILE, {"customs": None}).json()["customs"] == []


def test_an_archive_restores_them(api, closet, stranger):
    api.patch(PROFILE, {"customs": [WHITE, CHOIR]})
    assert send_file(connect(stranger), export(closet), "wearly.zip")["problems"] == []
    assert list_customs(connect(stranger)) == [WHITE, CHOIR]


def test_each_depth_of_skin_is_offered_warm_and_cool_and_can_be_chosen(pages, api):
    tones = [each.name for each in load_shipped_vocabulary().palettes]
    offered = [set(name.split()) for name in tones]
    for depth in ("fair", "medium", "olive", "brown", "deep"):
        assert {depth, "warm"} in offered
        assert {depth, "cool"} in offered
    for tone in tones:
        pages.post("/profile/colors/", {"skin_tone": tone})
        assert api.get(PROFILE).json()["skin_tone"] == tone
        assert "Tend to work best" in pages.get("/profile/colors/").text


def test_one_colour_to_skip_leaves_the_rest_of_the_palette(pages):
    pages.post("/profile/colors/", {"skin_tone": "deep cool"})
    first, *rest = pages.get("/profile/colors/").context["swatches"]["best"]
    pages.post("/profile/colors/", {"skin_tone": "deep cool", "avoid": first.name})
    swatches = pages.get("/profile/colors/").context["swatches"]
    assert (list(swatches["best"]), first in swatches["avoid"]) == (rest, True)
