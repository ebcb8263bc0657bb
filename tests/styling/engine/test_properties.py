"""What holds for any closet, checked on seeded random ones."""

from collections import Counter
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest

from lab.evaluation.closets import MONDAY, VOCABULARY, draw_closet
from styling.engine import explain_absence, explain_outfit, rank_swaps, suggest
from styling.engine.edge.results import write_result
from styling.engine.edge.validation import validate_result
from styling.engine.packs import find_rule
from styling.engine.past import History, Rejection, RejectionReason
from styling.engine.pieces import MAIN_SLOTS
from styling.engine.request import ComfortNeed, FitProfile, Modesty, Profile, Weather
from styling.engine.result import Gap
from tests.styling.engine.wardrobes import ask
from wardrobe.vocabulary.terms import Availability, Occasion, Setting, Slot

SEEDS = range(300)
SITUATIONS = [each.name for each in VOCABULARY.situations]


def draw_request(seed):
    random = Random(seed)
    drawn = draw_closet(random, random.choice((0, 3, 10, 25, 60)))
    ids = [piece.id for piece in drawn]

    def pick(most):
        return random.sample(ids, min(len(ids), random.randint(0, most)))

    closet = [
        replace(
            piece,
            availability=random.choices(list(Availability), (16, 1, 1, 1, 1))[0],
            awaits_review=random.random() < 0.05,
            has_own_tags=random.random() < 0.2,
            always_worn=random.random() < 0.05,
            linked_id=random.choice(ids) if random.random() < 0.08 else None,
        )
        for piece in drawn
    ]
    history = History()
    for days in range(random.randint(0, 5)):
        history = history.with_wear(item_ids=pick(4), on=MONDAY - timedelta(days))
    return ask(
        *closet,
        occasion=random.choice(list(Occasion) if seed % 2 else SITUATIONS),
        weather=Weather(temp_f=random.uniform(0, 105), precip_chance_pct=random.randint(0, 100)),
        profile=Profile(
            skin_tone=random.choice((None, "warm olive", "cool fair")),
            cold_indoors=random.random() < 0.2,
            fit=FitProfile(
                modesty_preference=random.choice((None, None, *Modesty)),
                comfort_needs=tuple(random.sample(list(ComfortNeed), random.randint(0, 2))),
            ),
        ),
        history=history,
        rejections=tuple(
            Rejection(item_id=each, reason=random.choice(list(RejectionReason))) for each in pick(4)
        ),
        pinned_ids=tuple(pick(1)) if random.random() < 0.3 else (),
    )


@pytest.fixture(scope="module")
def cases():
    return [(seed, request, suggest(request)) for seed in SEEDS for request in [draw_request(seed)]]


def test_only_owned_ready_and_unrejected_pieces_are_worn_and_own_tags_bind(cases):
    for seed, request, result in cases:
        rejected = {each.item_id for each in request.rejections}
        for piece in (
            each.piece for outfit in (result.outfit, *result.alternatives) for each in outfit
        ):
            assert piece in request.closet, seed
            assert piece.id not in rejected, seed
            is_ready = piece.availability == Availability.AVAILABLE and not piece.awaits_review
            is_allowed = result.occasion in piece.tags or not piece.has_own_tags
            assert piece.id in request.pinned_ids or (is_ready and is_allowed), seed
        assert set(request.pinned_ids) - rejected <= set(result.item_ids), seed


def test_each_slot_holds_one_piece_and_each_piece_one_slot(cases):
    for seed, _, result in cases:
        for outfit in (result.outfit, *result.alternatives):
            slots = Counter(each.slot for each in outfit if each.slot != Slot.ACCESSORY)
            assert max(slots.values(), default=1) == 1, seed
            assert not (slots[Slot.ONE_PIECE] and slots[Slot.UPPER] + slots[Slot.LOWER]), seed
            assert len({each.piece.id for each in outfit}) == len(outfit), seed
            pieces = [each.piece for each in outfit]
            assert sum("ornament" in e.traits and not e.always_worn for e in pieces) <= 2, seed


def test_each_required_piece_is_either_present_or_a_gap(cases):
    for seed, _, result in cases:
        assert set(result.empty_places) <= set(result.gaps), seed
        slots = {each.slot for each in result.outfit}
        slots |= MAIN_SLOTS if Slot.ONE_PIECE in slots else set()
        for slot, gap in ((Slot.UPPER, Gap.TOP), (Slot.LOWER, Gap.BOTTOM), (Slot.SHOES, Gap.SHOES)):
            is_spared = slot == Slot.SHOES and result.situation.setting == Setting.HOME
            assert (slot in slots or is_spared) != (gap in result.empty_places), seed


def test_a_sleeveless_piece_is_covered_for_anyone_with_a_modesty_preference(cases):
    for seed, request, result in cases:
        torso = [each.piece for each in result.outfit if each.slot in (Slot.UPPER, Slot.ONE_PIECE)]
        if (
            request.profile.fit.modesty_preference
            and not request.pinned_ids
            and any(each.sleeve == "sleeveless" for each in torso)
        ):
            assert {each.slot for each in result.outfit} & {Slot.MID_LAYER, Slot.JACKET}, seed


def test_every_piece_has_a_reason_and_every_citation_resolves(cases):
    for seed, _, result in cases:
        assert all(
            find_rule(line.rule_id)
            for line in (*result.trail, *(each.reason for each in result.outfit))
        ), seed
        assert set(result.item_ids) <= {each for line in result.trail for each in line.item_ids}, (
            seed
        )
        # A sentence that broke the contract would have given way to its rule's title.
        assert not any(
            line.text.endswith(f"{find_rule(line.rule_id).title}.") for line in result.trail
        ), seed


def test_every_result_passes_the_validator(cases):
    for seed, _, result in cases:
        assert validate_result(write_result(result), vocabulary=VOCABULARY)["ok"], seed


def test_the_same_request_gives_the_same_result_in_any_closet_order(cases):
    for seed, request, result in cases:
        assert suggest(replace(request, closet=request.closet[::-1])) == result, seed


def test_any_absence_can_be_explained_and_any_swap_can_be_worn(cases):
    for seed, request, result in cases[:40]:
        for piece in request.closet:
            assert find_rule(explain_absence(request, result.item_ids, piece.id).line.rule_id), seed
        for item_id in result.item_ids:
            for swap in rank_swaps(request, result.item_ids, item_id)[:1]:
                ids = [swap.piece.id if each == item_id else each for each in result.item_ids]
                assert set(explain_outfit(request, ids).item_ids) == set(ids), seed
