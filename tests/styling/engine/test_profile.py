"""Modesty, comfort, fit, colour and the language contract."""

from dataclasses import replace
from pathlib import Path

import pytest

from lab.evaluation.closets import VOCABULARY, name_piece
from styling.engine.packs import PACKS, RULES, find_pack, list_rules
from styling.engine.request import ComfortNeed, Event, Modesty, Profile
from styling.engine.result import Gap
from styling.engine.wording import find_forbidden_words
from tests.styling.engine.wardrobes import BASICS, dress, prefer, read_lines, wear
from wardrobe.vocabulary.lookup import Palette
from wardrobe.vocabulary.terms import Fit

REST = BASICS[1:]


@pytest.mark.parametrize(
    ("modesty", "piece"),
    [
        (Modesty.MODERATE, "White sleeveless blouse"),
        (Modesty.MODERATE, "White low-cut blouse"),
        (Modesty.MODERATE, "Black mini dress"),
        (Modesty.HIGH, "White polo"),
        (Modesty.HIGH, "Black knee-length dress"),
    ],
)
def test_modesty_rules_a_cut_out(modesty, piece):
    assert piece in wear(piece, *REST, occasion="party")
    profile = prefer(modesty_preference=modesty)
    assert piece not in wear(piece, *REST, occasion="party", profile=profile)


def test_a_layer_supplies_sleeves_even_outside_its_default_season():
    result = dress(
        "White sleeveless blouse",
        "Grey sweater",
        *REST,
        temp_f=78,
        pinned_ids=("White sleeveless blouse",),
        profile=prefer(modesty_preference=Modesty.HIGH),
    )
    assert "Grey sweater" in result.item_ids


def test_an_unknown_cut_passes_with_a_note():
    result = dress("Black dress", *REST, profile=prefer(modesty_preference=Modesty.HIGH))
    assert "sleeve, neckline and hem not recorded" in read_lines(result, "fit-silhouette-rules#R3")


@pytest.mark.parametrize(
    ("fit", "piece"),
    [
        ({"comfort_needs": (ComfortNeed.SOFT_FABRICS,)}, "White soft shirt"),
        ({"comfort_needs": (ComfortNeed.BREATHABLE_LAYERS,)}, "White viscose and cotton shirt"),
        ({"preferred_fit": Fit.FITTED}, "White stretch fitted shirt"),
        ({"style_goals": ("elegant",)}, "White blouse"),
        ({"highlight_features": ("waist",)}, "White wrap shirt"),
        ({"balance_areas": ("shoulders",)}, "White structured shirt"),
    ],
)
def test_a_preference_ranks_a_piece_up_and_says_so(fit, piece):
    assert piece not in wear(*BASICS, piece)
    result = dress(*BASICS, piece, profile=prefer(**fit))
    assert result.outfit[0].piece.id == piece
    assert result.outfit[0].reason.rule_id.startswith("fit-silhouette-rules")


def test_stiff_collars_are_left_out_on_request():
    profile = prefer(comfort_needs=(ComfortNeed.NO_STIFF_COLLARS,))
    assert dress("White dress shirt", *REST, profile=profile).gaps == (Gap.TOP,)


def test_the_weather_outweighs_palette_and_profile_together():
    favourite = name_piece("Terracotta soft tailored wrap sweater", seasons=["all"])
    profile = replace(
        prefer(
            preferred_fit=Fit.TAILORED,
            comfort_needs=(ComfortNeed.SOFT_FABRICS,),
            highlight_features=("waist",),
        ),
        skin_tone="warm olive",
    )
    assert "Lavender polo" in wear(favourite, "Lavender polo", *REST, temp_f=90, profile=profile)


@pytest.mark.parametrize(
    ("tone", "color", "score"),
    [
        ("warm olive", "terracotta", 76),
        ("warm olive", "Cool Gray", 58),
        ("warm olive", "pink", 68),
        ("warm olive", "gold/silver", 76),
        (None, "camel", 84),
        (None, "terracotta", 76),
    ],
)
def test_the_colour_score_adds_up_whole_names(tone, color, score):
    result = dress(name_piece("Shirt", color=color), *REST, profile=Profile(skin_tone=tone))
    assert result.color_score.score == score
    assert bool(result.color_score.flags) == (score < 60)


def test_a_persons_own_colours_are_laid_over_their_tones():
    profile = Profile(skin_tone="warm olive", palette=Palette(name="mine", best=("lilac",)))
    assert "Lavender shirt" in wear("Lavender shirt", "Blue shirt", *REST, profile=profile)


def test_one_colour_to_skip_keeps_the_rest_of_the_palette():
    profile = Profile(skin_tone="warm olive", palette=Palette(name="mine", avoid=("camel",)))
    closet = ("Blue shirt", "Camel shirt", "Terracotta shirt", *REST)
    result = dress(*closet, profile=profile)
    assert "Terracotta shirt" in result.item_ids
    assert "terracotta is among the colours" in " ".join(result.color_score.notes).lower()
    assert dress("Camel shirt", *REST, profile=profile).color_score.flags


def test_there_is_a_fair_range_of_skin_tones_and_each_has_colours_of_its_own():
    assert len({each.best for each in VOCABULARY.palettes}) == len(VOCABULARY.palettes) >= 12


def test_clashing_hues_and_competing_patterns_are_kept_apart():
    assert "Grey trousers" in wear("Purple shirt", "Green trousers", "Grey trousers", "Black shoes")
    assert "Grey trousers" in wear(
        "White floral shirt", "Black checked trousers", "Grey trousers", "Black shoes"
    )


def test_forbidden_words_are_found_whole_and_inflected():
    assert find_forbidden_words("It hides flaws, minimising a problem area") == [
        "hides",
        "flaws",
        "minimising",
        "problem area",
    ]
    assert not find_forbidden_words("a cowhide prefix")


def test_the_persons_own_words_are_left_alone():
    result = dress(*BASICS, "Stitch Fix cowhide belt", event=Event(title="Fix the budget meeting"))
    assert "Stitch Fix cowhide belt" in read_lines(result, "occasion-rules#R4")
    assert "Fix the budget" in read_lines(result, "occasion-rules#R1")


def test_a_forbidden_word_in_curated_vocabulary_never_reaches_the_person():
    vocabulary = replace(VOCABULARY, palettes=(Palette(name="slimming", best=("black",)),))
    result = dress(*BASICS, vocabulary=vocabulary, profile=Profile(skin_tone="slimming"))
    assert result.outfit
    assert not any(find_forbidden_words(line.text) for line in result.trail)


def test_the_docs_list_every_rule_as_the_registry_words_it():
    docs = (Path(__file__).parents[3] / "docs/internals/rules.md").read_text("utf-8")
    rows = [f"| R{rule.number} | {rule.title} | {rule.explanation} |" for rule in RULES]
    assert [row for row in rows if row not in docs] == []


def test_the_registry_numbers_each_packs_rules_in_kind_words():
    assert len(PACKS) == 8
    for pack in PACKS:
        rules = list_rules(find_pack(pack.id))
        assert [rule.number for rule in rules] == list(range(1, len(rules) + 1))
    texts = [f"{rule.title} {rule.explanation} {rule.pack.introduction}" for rule in RULES]
    assert not any(map(find_forbidden_words, texts))
