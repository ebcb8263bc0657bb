import numpy as np
import pytest

from wardrobe.vision.findings import (
    Attribute,
    Example,
    Field,
    Guess,
    ReviewReason,
    find_same_garment,
    measure_likeness,
)
from wardrobe.vision.heads import load_head
from wardrobe.vision.recognition import (
    Recognition,
    pack_embedding,
    rank_kinds,
    weigh_examples,
)
from wardrobe.vocabulary.terms import BasicColor, Formality, Pattern, Sleeve, Style


def point_at(degrees):
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def embed(*, shape, color=0):
    return pack_embedding(point=point_at(shape), signature=point_at(color))


@pytest.fixture
def rank(vocabulary):
    def rank(chances, *examples):
        says = weigh_examples(point_at(0), examples=examples, vocabulary=vocabulary)
        chances = {vocabulary.find_kind(name): chance for name, chance in chances.items()}
        return rank_kinds(chances, says=says)

    return rank


def test_the_heads_know_at_least_25_kinds_all_from_the_vocabulary(vocabulary):
    known = set(load_head(Field.KIND).labels)
    assert len(known) >= 25
    assert known <= {kind.name for kind in vocabulary.kinds}


@pytest.mark.parametrize(
    ("head", "term"),
    [
        ("pattern", Pattern),
        ("sleeve", Sleeve),
        ("style", Style),
        ("formality", Formality),
        ("color", BasicColor),
        ("main-color", BasicColor),
        ("siglip/main-color", BasicColor),
    ],
)
def test_every_head_speaks_the_vocabulary_s_terms(head, term):
    assert set(load_head(head).labels) <= set(term)


@pytest.mark.parametrize(
    "head",
    [*sorted(set(Field) - {Field.COLOR, Field.FABRIC, Field.TRAITS}), "anchors", "main-color"],
)
def test_a_head_gives_the_same_answers_with_siglip_and_without(head):
    assert load_head(f"siglip/{head}").labels == load_head(head).labels


def test_the_first_guess_is_of_the_likeliest_type_even_if_one_other_kind_is_likelier(rank):
    guesses = rank({"dress": 0.4, "t-shirt": 0.35, "polo": 0.25})
    assert [guess.kind for guess in guesses] == ["t-shirt", "dress", "polo"]


def test_a_correction_wins_on_a_like_garment_in_any_colour(rank):
    example = Example(embedding=embed(shape=30, color=90), kind="cardigan")
    guesses = rank({"sweater": 0.9, "hoodie": 0.1}, example)
    assert guesses[0].kind == "cardigan"
    assert sum(guess.probability for guess in guesses) == pytest.approx(1)


@pytest.mark.parametrize(
    "example",
    [
        Example(embedding=embed(shape=80), kind="cardigan"),
        Example(embedding=embed(shape=0), kind="a kind since removed"),
        Example(embedding=b"", kind="cardigan"),
    ],
    ids=["unlike", "unknown kind", "no embedding"],
)
def test_a_correction_that_does_not_apply_changes_nothing(rank, example):
    assert rank({"sweater": 0.9}, example)[0].probability == pytest.approx(0.9, abs=0.001)


@pytest.mark.parametrize(
    ("confidence", "fields", "reasons"),
    [
        (0.99, (Field.KIND, Field.STYLE), ()),
        (0.7, (Field.TYPE, Field.KIND, Field.STYLE), (ReviewReason.UNSURE_TYPE,)),
    ],
)
def test_every_unsure_field_says_so_but_only_the_type_calls_for_review(confidence, fields, reasons):
    seen = Recognition(
        point=point_at(0),
        guesses=(Guess(kind="polo", type="top", probability=0.5),),
        type_confidence=confidence,
        attributes={
            Field.PATTERN: Attribute(value=Pattern.SOLID, probability=0.9),
            Field.STYLE: Attribute(value=Style.CLASSIC, probability=0.4),
        },
    )
    assert (seen.doubtful_fields, seen.review_reasons) == (fields, reasons)


def test_the_most_alike_photo_is_offered_as_the_same_garment():
    closet = {"near": embed(shape=20), "nearest": embed(shape=5), "far": embed(shape=70)}
    assert find_same_garment(embed(shape=0), closet) == "nearest"
    assert find_same_garment(embed(shape=0, color=90), closet) is None


def test_a_photo_with_no_embedding_is_like_nothing():
    assert measure_likeness(b"", b"") == measure_likeness(embed(shape=0), b"") == 0
    assert measure_likeness(embed(shape=0), embed(shape=0)) == pytest.approx(1, abs=0.01)
