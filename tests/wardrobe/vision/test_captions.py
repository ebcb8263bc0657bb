import numpy as np
import pytest

from wardrobe.vision.captions import FINER_KINDS, Captions
from wardrobe.vision.findings import Cloth, Field, ShoeTrait
from wardrobe.vision.heads import load_head
from wardrobe.vocabulary.terms import ItemType
from wardrobe.vocabulary.traits import read_piece


@pytest.fixture
def show(vocabulary):
    """The captions' view of a picture that fits the first caption of each of these labels."""
    head = load_head("siglip/captions")

    def captions(*labels):
        meaning = sum(head.layers[0][0][:, head.labels.index(label)] for label in labels)
        return Captions(meaning / np.linalg.norm(meaning), vocabulary=vocabulary)

    return captions


def name_best(captions, vocabulary, *, taken_for):
    chances = captions.refine({vocabulary.find_kind(taken_for): 1.0})
    assert sum(chances.values()) == pytest.approx(1)
    return max(chances, key=chances.get).name


def test_every_kind_has_a_caption_and_every_finer_kind_a_kind_that_the_heads_know(vocabulary):
    names = {kind.name for kind in vocabulary.kinds}
    assert names - set(load_head("siglip/captions").labels) == {"accessory"}
    assert set(FINER_KINDS) <= set(load_head("kind").labels)
    assert {name for family in FINER_KINDS.values() for name in family} <= names


@pytest.mark.parametrize(
    ("shown", "taken_for"),
    [
        ("heels", "sandals"),
        ("blouse", "shirt"),
        ("gym leggings", "joggers"),
        ("sari", "dress"),
        ("backpack", "jacket"),
        ("shirt", "shirt"),
    ],
)
def test_a_caption_names_what_the_heads_take_for_its_neighbour(show, vocabulary, shown, taken_for):
    assert name_best(show(shown), vocabulary, taken_for=taken_for) == shown


def test_a_caption_does_not_move_a_garment_out_of_its_family(show, vocabulary):
    assert name_best(show("parka"), vocabulary, taken_for="skirt") in {"skirt", "kilt"}


def test_only_what_is_no_clothing_says_so(show):
    assert (show("not clothing").is_clothing, show("bag").is_clothing) == (False, True)


def test_a_cloth_or_a_heel_is_named_only_when_it_shows(show, vocabulary):
    boots, skirt = map(vocabulary.find_kind, ("boots", "skirt"))
    assert show("lace").spot_attributes(skirt)[Field.FABRIC].value == Cloth.LACE
    assert show("heeled").spot_attributes(boots)[Field.TRAITS].value == ShoeTrait.HEELED
    assert show("plain cloth").spot_attributes(skirt) == {}
    assert Field.TRAITS not in show("flat boots").spot_attributes(boots)


@pytest.mark.parametrize("cloth", Cloth)
def test_the_stylist_reads_a_trait_from_every_cloth(vocabulary, cloth):
    def list_traits(text):
        kind = vocabulary.find_kind("skirt")
        return read_piece(kind=kind, type=ItemType.BOTTOM, text=text).traits

    assert set(list_traits(cloth.label)) - set(list_traits(""))
