"""Looking words up in the shipped vocabulary, and the defaults that follow from it."""

from collections import Counter

import pytest

from wardrobe.vocabulary.lookup import derive_tags, load_shipped_vocabulary
from wardrobe.vocabulary.terms import Formality, ItemType, split_stems

VOCABULARY = load_shipped_vocabulary()


@pytest.mark.parametrize(
    ("name", "type", "kind"),
    [
        ("Navy shirt dress", "dress", "dress"),
        ("White dress shirt", "top", "dress shirt"),
        ("Running shorts", "activewear", "gym shorts"),
        ("Trail sneakers", "activewear", "trainers"),
        ("Long cardigan", "outerwear", "cardigan"),
        ("Linen blazer", "top", "blazer"),
        ("Old favourite", "bottom", "trousers"),
    ],
)
def test_a_kind_is_inferred_from_the_name(name, type, kind):
    assert VOCABULARY.infer_kind(name=name, type=ItemType(type)).name == kind


@pytest.mark.parametrize(
    ("kind", "formality", "dress_code", "tags"),
    [
        ("t-shirt", "casual", None, {"casual", "gym"}),
        ("blazer", "business", None, {"work", "dinner", "formal"}),
        ("parka", "casual", None, {"work", "casual", "dinner", "gym"}),
        ("shirt", "casual", None, {"casual"}),
        ("jeans", "casual", Formality.CASUAL, {"work", "casual", "dinner"}),
        ("shorts", "casual", Formality.CASUAL, {"casual"}),
    ],
)
def test_tags_follow_formality_kind_and_dress_code(kind, formality, dress_code, tags):
    assert (
        set(
            derive_tags(
                kind=VOCABULARY.find_kind(kind),
                formality=Formality(formality),
                dress_code=dress_code,
            )
        )
        == tags
    )


def test_every_palette_colour_is_a_known_colour():
    names = [name for each in VOCABULARY.palettes for name in (*each.best, *each.good, *each.avoid)]
    assert [name for name in names if not VOCABULARY.find_color(name)] == []


def test_no_keyword_shadows_another():
    counts = Counter(split_stems(keyword.phrase) for keyword in VOCABULARY.keywords)
    assert [stems for stems, count in counts.items() if count > 1] == []
