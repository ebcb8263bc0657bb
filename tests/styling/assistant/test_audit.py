from dataclasses import replace

import pytest

from lab.evaluation.closets import VOCABULARY, load_closet, name_piece
from lab.evaluation.scenarios import list_scenarios
from styling import engine
from styling.assistant.prose import is_grounded, is_kind
from styling.assistant.services.proposals import (
    MOST_IN_A_SLOT,
    Check,
    Pick,
    audit_pick,
    write_brief,
)
from styling.engine.past import Rejection
from styling.engine.request import WeatherPick
from styling.engine.result import Gap
from wardrobe.vocabulary.terms import Availability

SOUND = ("White dress shirt", "Beige chinos", "Black dress shoes")


def ask(closet="menswear", sentence="a day at the office", weather="mild", **more):
    weather = WeatherPick(weather).weather
    return replace(load_closet(closet), everyday_request=sentence, weather=weather, **more)


def audit(request, *names, note="", occasion=None):
    return audit_pick(Pick(occasion=occasion, item_ids=names, note=note), request=request)


def list_checks(request, *names, **more):
    return {fault.check for fault in audit(request, *names, **more).faults}


def test_a_sound_outfit_gets_the_engine_s_own_trail():
    audited, own = audit(ask(), *SOUND).result, engine.explain_outfit(ask(), SOUND)
    pairs = zip(own.trail, audited.trail, strict=True)
    assert [(theirs.text, its.text) for theirs, its in pairs if theirs != its] == [
        ("You chose this outfit.", "The language model proposed this outfit.")
    ]
    assert audited.summary == own.summary.replace("as you chose", "as proposed") != own.summary
    assert replace(audited, trail=own.trail, summary=own.summary) == own


def test_crediting_the_model_leaves_the_person_s_own_words_alone():
    request, name = ask(), "Shirt of your choice"
    closet = tuple(replace(e, name=name) if e.id == SOUND[0] else e for e in request.closet)
    assert name.lower() in audit(replace(request, closet=closet), *SOUND).result.summary


def test_the_engine_s_own_outfit_is_offered_and_passes():
    for scenario in list(list_scenarios())[:210:11]:
        request = scenario.request
        chosen = [
            each.piece for each in engine.suggest(request).outfit if not each.piece.always_worn
        ]
        ids = [piece.id for piece in chosen]
        assert set(ids) <= set(write_brief(request).ids.values()), scenario.name
        assert not audit(request, *ids).faults, scenario.name


@pytest.mark.parametrize(
    ("asked", "names", "check"),
    [
        (ask(), (*SOUND, "Velvet cape"), Check.OWNED),
        (ask(rejections=(Rejection(item_id=SOUND[1]),)), SOUND, Check.NOT_REJECTED),
        (ask(), (*SOUND, "Navy chinos"), Check.SLOTS),
        (ask(), SOUND[:2], Check.SLOTS),
        (ask(), (*SOUND[:2], "Grey running shoes"), Check.OCCASION),
        (ask(sentence="blorp"), SOUND, Check.OCCASION),
        (ask(weather="cold"), SOUND, Check.WEATHER),
        (ask(weather="hot"), (*SOUND, "Olive parka"), Check.WEATHER),
        (ask(weather="rainy"), (*SOUND, "Camel wool coat"), Check.WEATHER),
        (ask("modest", "coffee"), ("Grey T-shirt", "Indigo jeans", "White trainers"), Check.FIT),
        (ask("modest", "coffee"), ("Camel sweater", "Navy mini skirt", "Beige flats"), Check.FIT),
    ],
)
def test_each_check_can_fail(asked, names, check):
    assert check in list_checks(asked, *names)
    assert audit(asked, *names).result is None


MIXED = ("Black dress", "Red dress", "Black sequin mini dress", "Blue jeans", "White shirt")
MIXED += ("Black heels", "Black loafers", "Brown hiking boots", "Grey T-shirt", "White trainers")


@pytest.mark.parametrize(
    ("sentence", "sound", "unsound"),
    [
        ("a funeral", ("Black dress", "Black loafers"), ("Red dress", "Black loafers")),
        ("a funeral", ("Black dress", "Black loafers"), (MIXED[2], "Black loafers")),
        ("dinner, no heels", ("Red dress", "Black loafers"), ("Red dress", "Black heels")),
        (
            "a ten-mile hike",
            ("Grey T-shirt", "Blue jeans", "Brown hiking boots"),
            ("Grey T-shirt", "Blue jeans", "White trainers"),
        ),
    ],
)
def test_an_outfit_that_breaks_a_code_or_a_wish_is_refused(sentence, sound, unsound):
    request = replace(ask(sentence=sentence), closet=tuple(map(name_piece, MIXED)))
    assert list_checks(request, *sound) == set()
    assert list_checks(request, *unsound) == {Check.OCCASION}


def test_a_piece_in_the_wash_is_neither_offered_nor_passed():
    washed = name_piece(SOUND[0], availability=Availability.IN_LAUNDRY)
    request = ask()
    request = replace(
        request, closet=tuple(washed if p.id == washed.id else p for p in request.closet)
    )
    assert washed.id not in write_brief(request).ids.values()
    assert list_checks(request, *SOUND) == {Check.AVAILABLE}


def test_a_gap_in_the_closet_is_not_the_model_s_fault():
    request = replace(ask(), closet=tuple(map(name_piece, SOUND[:2])))
    assert audit(request, *SOUND[:2]).result.gaps == (Gap.SHOES,)


def test_a_headscarf_is_added_without_the_model_hearing_of_it():
    request = ask("modest")
    assert "headscarf" not in str(write_brief(request).prompt.messages)
    result = audit(request, "Black long-sleeve maxi dress", "Black loafers").result
    assert "headscarf" in {each.piece.kind.name for each in result.outfit}


def test_a_large_closet_is_cut_down_but_keeps_what_the_request_names():
    request = ask("large", "coffee with friends")
    request = replace(request, closet=(*request.closet, name_piece("Lime flamingo shirt")))
    plain = write_brief(request).ids.values()
    named = write_brief(replace(request, everyday_request="coffee, with flamingos")).ids.values()
    assert len(named) <= 8 * MOST_IN_A_SLOT
    assert "Lime flamingo shirt" in set(named) - set(plain)


@pytest.mark.parametrize(
    ("note", "shown"),
    [
        ("The white shirt and beige chinos keep it calm.", True),
        ("None", False),
        ("3", False),
        ("So calm " * 25, False),
        ("Add a fedora hat.", False),
        ("The black shirt is sharp.", False),
        ("See shop.example for more.", False),
    ],
)
def test_a_note_that_strays_is_dropped_and_the_outfit_kept(note, shown):
    found = audit(ask(), *SOUND, note=note)
    assert (bool(found.result), found.note) == (True, note if shown else "")


@pytest.mark.parametrize(
    "text",
    [
        *("It hides your hips.", "So SLIMMING!", "It makes you look thinner.", "Very flattering."),
        *(
            "Good for a problem-area.",
            "It suits your figure.",
            "It is on trend.",
            "Ｆｌａｗｌｅｓｓ.",
        ),
    ],
)
def test_unkind_words_fail_the_audit(text):
    assert list_checks(ask(), *SOUND, note=text) == {Check.LANGUAGE}


def test_a_person_s_own_name_for_a_piece_may_be_repeated():
    assert is_kind("Try the Fat Face fleece.", names=["Fat Face fleece"])
    assert not is_kind("The Fat Face fleece hides a lot.", names=["Fat Face fleece"])


@pytest.mark.parametrize(
    ("text", "is_fair"),
    [
        ("Your Emerald skirt goes with the navy loafers.", True),
        ("The green skirt and blue shoes make two, worn 3 times.", True),
        ("You wore it three times.", True),
        ("You wore it 30 times.", False),
        ("You wore it five times.", False),
        ("Try the navy skirt.", False),
        ("Try it with boots.", False),
        ("It is lovely in pink.", False),
        ("Try the <b>skirt</b>.", False),
        ("The skirt [color-rules#R9].", False),
        ("The skirt\0.", False),
    ],
)
def test_words_keep_to_their_sources(text, is_fair):
    pieces = [name_piece("Emerald skirt"), name_piece("Navy loafers")]
    sources = ["Worn 3 times."]
    assert is_grounded(text, sources=sources, pieces=pieces, vocabulary=VOCABULARY) == is_fair
