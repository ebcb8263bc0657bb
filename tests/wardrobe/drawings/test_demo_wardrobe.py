"""Each demo speaks the vocabulary and has clothes for any day."""

import tomllib
from pathlib import Path

import pytest

import wardrobe
from wardrobe.services.starters import Demo, load_demo
from wardrobe.vocabulary import terms
from wardrobe.vocabulary.lookup import derive_tags, load_shipped_vocabulary
from wardrobe.vocabulary.terms import Formality, Occasion, Slot

FOLDER = Path(wardrobe.__file__).parent / "demo"
DEMOS = {demo: tomllib.loads((FOLDER / f"{demo}.toml").read_text("utf-8"))["item"] for demo in Demo}
ITEMS = [item for items in DEMOS.values() for item in items]
KINDS = {kind.name: kind for kind in load_shipped_vocabulary().kinds}


def test_every_value_comes_from_the_vocabulary() -> None:
    colors = {color.name for color in load_shipped_vocabulary().colors}
    allowed: dict[str, set[str]] = {
        "kind": set(KINDS),
        "color": colors,
        "accent": colors,
        "pattern": set(terms.Pattern),
        "formality": set(Formality),
        "fit": set(terms.Fit),
        "sleeve": set(terms.Sleeve),
        "neckline": set(terms.Neckline),
        "hem": set(terms.Hem),
    }
    strays = [
        (item["name"], field, value)
        for item in ITEMS
        for field, value in item.items()
        if field not in {"name", "fabric"} and value not in allowed.get(field, ())
    ]

    assert strays == []


def test_no_two_items_share_a_name() -> None:
    assert len({item["name"] for item in ITEMS}) == len(ITEMS)


@pytest.mark.parametrize("demo", Demo)
@pytest.mark.parametrize("occasion", Occasion)
def test_each_occasion_has_a_whole_outfit_and_a_coat(demo: Demo, occasion: Occasion) -> None:
    slots = set()
    for item in DEMOS[demo]:
        kind = KINDS[item["kind"]]
        formality = Formality(item.get("formality", kind.formality))
        if occasion in derive_tags(kind=kind, formality=formality):
            slots.add(kind.slot)

    assert slots >= {Slot.UPPER, Slot.LOWER, Slot.SHOES, Slot.COAT}


@pytest.mark.parametrize("demo", Demo)
def test_there_are_clothes_for_snow_rain_and_heat(demo: Demo) -> None:
    kinds = [KINDS[item["kind"]] for item in DEMOS[demo]]

    assert {kind.slot for kind in kinds if kind.warmth == terms.MAX_WARMTH} >= {
        Slot.COAT,
        Slot.SHOES,
    }
    assert {kind.slot for kind in kinds if kind.waterproof} >= {Slot.COAT, Slot.SHOES}
    assert {kind.slot for kind in kinds if "bare" in kind.traits} >= {Slot.LOWER, Slot.SHOES}


@pytest.mark.parametrize("demo", Demo)
def test_the_days_of_a_life_are_dressed_with_nothing_missing(closet, api, demo):
    load_demo(closet=closet, demo=demo)
    for sentence, temp_c, some_of in [
        ("a funeral", 4, {"wool coat"}),
        ("a job interview", 14, {"blazer", "suit", "suit jacket"}),
        ("a wedding", 20, {"dress", "evening dress", "tie"}),
        ("black tie", 10, {"evening dress", "tuxedo"}),
        ("a hike", 9, {"hiking boots"}),
        ("a beach day", 29, {"swimsuit", "swim shorts"}),
        ("a night in", 5, {"slippers"}),
    ]:
        body = {"everyday_request": sentence, "weather": {"temp_c": temp_c}}
        result = api.post("/api/v1/suggestions/", body).json()

        assert some_of & {each["kind"] for each in result["recommendation"]}, sentence
        assert (result["gaps"], result["missing"]) == ([], []), sentence
