import pytest

from accounts.models import Profile
from tests.clothes import add
from wardrobe.models import Item

PROFILE = "/api/v1/profile/"


def test_every_field_can_be_skipped(api, pages):
    before = api.get(PROFILE).json()
    assert (before["skin_tone"], before["place"]) == (None, None)
    assert api.patch(PROFILE, dict.fromkeys(before)).json() == before
    for path in ("/profile/fit/", "/profile/colors/"):
        assert pages.post(path).status_code == 302
    assert api.get(PROFILE).json() == before


def test_values_are_read_as_people_write_them_and_can_be_sent_back(api):
    sent = {
        "skin_tone": "Warm Olive",
        "units": "Fahrenheit",
        "workdays": ["Mon", 2, "friday"],
        "modesty_preference": "High",
        "comfort_needs": ["no stiff collars"],
        "place": {"name": "Sydney", "latitude": -33.9, "longitude": 151.2, "elevation": 58},
    }
    profile = api.patch(PROFILE, sent).json()
    assert {name: profile[name] for name in sent} == sent | {
        "skin_tone": "warm olive",
        "units": "imperial",
        "workdays": [0, 2, 4],
        "modesty_preference": "high",
        "comfort_needs": ["no_stiff_collars"],
    }
    assert api.patch(PROFILE, profile).json() == profile


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("skintone", "warm olive"),
        ("skin_tone", "green"),
        ("timezone", "Mars/Olympus"),
        ("workdays", [7]),
        ("preferred_fit", "snazzy"),
        ("comfort_needs", ["pockets"]),
        ("place", {"latitude": 91, "longitude": 0}),
        ("place", {"latitude": "nan", "longitude": 0}),
        ("palette", {"best": ["zzz"]}),
    ],
)
def test_bad_input_is_named_and_changes_nothing(api, field, value):
    response = api.patch(PROFILE, {"name": "Sam", field: value})
    assert (response.status_code, list(response.json())) == (400, [field])
    assert Profile.objects.get().name == ""


def test_the_pages_save_and_today_follows(pages, closet):
    add(closet, "Lavender shirt")
    basics = {"units": "imperial", "timezone": "America/Denver", "workdays": range(7)}
    pages.post("/profile/", basics)
    pages.post("/profile/colors/", {"skin_tone": "warm olive"})
    assert pages.get("/").context["result"].color_score.score == 50

    pages.post("/profile/colors/", {"skin_tone": "warm olive", "best": "Lavender, navy"})
    result = pages.get("/").context["result"]
    assert (result.color_score.score, result.occasion) == (68, "work")
    assert any("°F" in line.text for line in result.trail)


def test_a_failed_form_keeps_what_was_typed(pages):
    text = pages.post("/profile/colors/", {"best": "navy, zzz"}).text
    assert "does not know the colour “zzz”" in text
    assert 'value="navy, zzz"' in text


def test_unknown_cuts_are_settled_on_one_page_and_modesty_then_applies(pages, closet):
    skirt = add(closet, "Black skirt")
    pages.post("/profile/fit/", {"modesty_preference": "moderate"})
    assert "/profile/fit/cuts/" in pages.get("/profile/fit/").text
    assert f'name="{skirt.uid}.hem"' in pages.get("/profile/fit/cuts/").text
    assert pages.get("/?occasion=casual").context["result"].outfit

    pages.post("/profile/fit/cuts/", {f"{skirt.uid}.hem": "mini", f"{skirt.uid}.name": "x"})

    assert (Item.objects.get().hem, Item.objects.get().name) == ("mini", "Black skirt")
    assert "Every piece is known" in pages.get("/profile/fit/cuts/").text
    assert not pages.get("/?occasion=casual").context["result"].outfit
