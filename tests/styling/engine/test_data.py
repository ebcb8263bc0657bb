"""The data files speak only of traits and situations that exist."""

import pytest

from lab.evaluation.closets import VOCABULARY
from styling.engine.reading import read_situation
from tests.styling.engine.wardrobes import BASICS, dress
from wardrobe.vocabulary.descriptions import describe
from wardrobe.vocabulary.lookup import load_demands
from wardrobe.vocabulary.situations import split_need
from wardrobe.vocabulary.traits import list_known_traits, read_trait_file


def list_descriptions(demands):
    needs = map(split_need, (*demands.needs, *demands.takes))
    needed = [text for need in needs for text in (need.description, need.condition)]
    return [*needed, *demands.prefers, *demands.avoids, *demands.never]


def describe_situations():
    return {each.name: [*list_descriptions(each), *each.allows] for each in VOCABULARY.situations}


def describe_demands():
    tables = load_demands()
    return {
        **{
            f"{part}.{name}": list_descriptions(demands)
            for part in ("cover", "weather", "companions", "wishes")
            for name, demands in getattr(tables, part).items()
        },
        **{f"words.{word}": [text] for word, text in tables.words.items()},
        "with": list(tables.companions),
    }


def describe_traits():
    file = read_trait_file()
    rows = {f"{e}.{n}": row for e in ("formality", "warmth") for n, row in enumerate(file[e])}
    return {
        name: [*row.get("when", ()), *row.get("unless", ())]
        for name, row in (file["trait"] | rows).items()
    }


@pytest.mark.parametrize("describe_file", [describe_situations, describe_demands, describe_traits])
def test_every_description_uses_only_known_traits(describe_file):
    known, entries = list_known_traits(VOCABULARY), describe_file()
    unknown = {name: describe(texts).words - known for name, texts in entries.items()}
    assert len(entries) > 60
    assert {name: words for name, words in unknown.items() if words} == {}


def test_every_turn_and_keyword_leads_to_a_situation():
    turns = {turn.partition(": ")[0] for each in VOCABULARY.situations for turn in each.turns}
    named = turns | {each.situation for each in VOCABULARY.keywords}
    assert named == {each.name for each in VOCABULARY.situations}


def test_a_situation_with_phrases_is_found_by_one_of_them():
    def is_found(name):
        phrases = (each.phrase for each in VOCABULARY.keywords if each.situation == name)
        readings = (read_situation(each, VOCABULARY) for each in phrases)
        return any(each and each.situation.name == name for each in readings)

    assert [e for e in {each.situation for each in VOCABULARY.keywords} if not is_found(e)] == []


def test_every_situation_can_be_chosen_and_says_why():
    for situation in VOCABULARY.situations:
        result = dress(*BASICS, occasion=situation.name)
        assert (result.situation.name, result.error) == (situation.name, None)
        assert situation.why in [line.text for line in result.trail], situation.name
