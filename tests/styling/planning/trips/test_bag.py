from collections import Counter
from dataclasses import replace
from datetime import timedelta
from functools import cache
from itertools import combinations, product

import pytest

from lab.evaluation.closets import MONDAY, VOCABULARY, load_closet, name_piece
from lab.evaluation.packing import dress_apart, write_itinerary
from styling.agenda.activities import Activity
from styling.engine import Request, explain_outfit, suggest
from styling.engine.day import prepare_day
from styling.engine.request import Weather
from styling.engine.selection import dress
from styling.engine.verdict import VARIETY_MARGIN
from styling.planning.bag import (
    Itinerary,
    Outing,
    Tally,
    aim_request,
    collect_ids,
    list_overworn,
    pack_bag,
)
from styling.planning.standard import Standard, describe_conditions
from wardrobe.vocabulary.terms import Slot

CASES = [("menswear", "conference"), ("dresses", "beach"), ("modest", "conference")]
SHIRTS = [f"{color} T-shirt" for color in ("White", "Grey", "Navy", "Black")]


@cache
def pack(closet, trip):
    itinerary = write_itinerary(closet=closet, trip=trip)
    return itinerary, pack_bag(itinerary)


def travel(names, days, *, temp_f=68, **options):
    closet = tuple(map(name_piece, names))
    return Itinerary(
        request=Request(vocabulary=VOCABULARY, closet=closet, date=MONDAY),
        outings=tuple(
            Outing(
                date=MONDAY + timedelta(days=day),
                activity=Activity(occasion),
                weather=Weather(temp_f=temp_f),
            )
            for day, occasions in enumerate(days)
            for occasion in occasions.split()
        ),
        **options,
    )


def list_tops(looks):
    return [piece.id for look in looks for piece, slot in look.worn if slot == Slot.UPPER]


@pytest.mark.parametrize(("closet", "trip"), CASES)
def test_the_bag_is_smaller_than_dressing_each_day_apart(closet, trip):
    itinerary, looks = pack(closet, trip)
    assert [look.outing for look in looks] == list(itinerary.outings)
    assert len(collect_ids(looks)) < len(collect_ids(dress_apart(itinerary)))


@pytest.mark.parametrize(("closet", "trip"), CASES)
def test_no_outfit_gains_a_gap_or_a_misfit_to_save_a_piece(closet, trip):
    itinerary, looks = pack(closet, trip)
    for look in looks:
        request = aim_request(itinerary.request, look.outing)
        assert set(explain_outfit(request, look.item_ids).gaps) <= set(suggest(request).gaps)
        assert Standard(prepare_day(request)).count_shortfall(look.worn) <= VARIETY_MARGIN


def test_the_order_of_the_closet_changes_nothing():
    itinerary, looks = pack("menswear", "conference")
    backwards = replace(itinerary.request, closet=itinerary.request.closet[::-1])
    assert pack_bag(replace(itinerary, request=backwards)) == looks


def test_what_is_always_worn_is_never_saved_on():
    _, looks = pack("modest", "conference")
    assert all(any(piece.always_worn for piece, _ in look.worn) for look in looks)


def test_jeans_and_shoes_are_reused_while_each_day_has_a_clean_shirt():
    names = [*SHIRTS, "Blue jeans", "Black jeans", "White trainers", "Grey trainers"]
    looks = pack_bag(travel(names, ["casual"] * 4))
    assert sorted(list_tops(looks)) == sorted(SHIRTS)
    assert len(collect_ids(looks)) == 6


def test_a_wash_halves_the_shirts():
    names = [*SHIRTS, "Blue jeans", "White trainers"]
    itinerary = travel(names, ["casual"] * 4, wash_on=MONDAY + timedelta(days=1))
    looks = pack_bag(itinerary)
    assert len(set(list_tops(looks))) == 2
    assert list_overworn(itinerary, looks) == []


def test_an_items_own_wears_between_washes_overrule_its_kinds():
    names = [*SHIRTS, "Blue jeans", "Black jeans", "White trainers"]
    limits = {"Blue jeans": 2, "Black jeans": 2}
    looks = pack_bag(travel(names, ["casual"] * 4, wash_limits=limits))
    assert collect_ids(looks) >= limits.keys()


def test_too_few_shirts_are_shared_out_evenly_and_reported():
    itinerary = travel([*SHIRTS[:2], "Blue jeans", "White trainers"], ["casual"] * 4)
    looks = pack_bag(itinerary)
    assert Counter(list_tops(looks)) == dict.fromkeys(SHIRTS[:2], 2)
    assert {piece.id for piece in list_overworn(itinerary, looks)} == set(SHIRTS[:2])


def test_a_shirt_from_the_gym_is_not_worn_for_the_rest_of_the_day():
    names = [*SHIRTS, "Black gym shorts", "Blue jeans", "White trainers"]
    itinerary = travel(names, ["gym casual"])
    closet = tuple(replace(each, tags=("gym", "casual")) for each in itinerary.request.closet)
    itinerary = replace(itinerary, request=replace(itinerary.request, closet=closet))
    assert len(set(list_tops(pack_bag(itinerary)))) == 2


def test_what_is_in_the_bag_already_is_worn_first():
    names = [*SHIRTS, "Blue jeans", "Black jeans", "White trainers"]
    for jeans in ("Blue jeans", "Black jeans"):
        (look,) = pack_bag(travel(names, ["casual"], bringing=frozenset([jeans])))
        assert jeans in look.item_ids


def test_one_pair_of_shoes_is_not_stretched_from_the_gym_to_a_gala():
    request = load_closet("menswear")
    gym, _, gala = pack_bag(replace(travel([], ["gym casual formal"]), request=request))
    shoes = [{p.id for p, slot in look.worn if slot == Slot.SHOES} for look in (gym, gala)]
    assert all(shoes)
    assert shoes[0] != shoes[1]


def test_an_empty_closet_gives_empty_looks():
    assert [look.worn for look in pack_bag(travel([], ["casual", "work"]))] == [(), ()]


@pytest.mark.parametrize("closet", ["menswear", "modest"])
def test_each_outfit_of_a_changeable_trip_suits_its_own_weather(closet):
    itinerary = replace(travel([], ["gym work dinner"] * 8), request=load_closet(closet))
    skies = [
        Weather(temp_f=temp_f, precip_chance_pct=rain)
        for temp_f, rain in product((30, 54, 56, 85), (0, 90))
    ]
    outings = tuple(replace(e, weather=skies[(e.date - MONDAY).days]) for e in itinerary.outings)
    looks = pack_bag(replace(itinerary, outings=outings))
    assert tuple(look.outing for look in looks) == outings
    for look in looks:
        request = aim_request(itinerary.request, look.outing)
        assert set(explain_outfit(request, look.item_ids).gaps) <= set(suggest(request).gaps)
        assert Standard(prepare_day(request)).count_shortfall(look.worn) <= VARIETY_MARGIN


@pytest.mark.parametrize("activity", [Activity.WORK, Activity.HIKE, Activity.GYM])
def test_the_rules_cannot_tell_apart_the_weathers_that_share_a_standard(activity):
    """It fails when a rule gains a threshold that `describe_conditions` does not know."""
    request = load_closet("large")
    request = replace(request, closet=request.closet[:120])
    judged = {}
    for low_f, rain in product(range(28, 92), (0, 90)):
        weather = Weather(temp_f=low_f + 3, felt_low_f=low_f, precip_chance_pct=rain)
        outing = Outing(date=MONDAY + timedelta(days=low_f), activity=activity, weather=weather)
        day = prepare_day(aim_request(request, outing))
        dressing = dress(day, most_alternatives=0)
        scorer, outfit = dressing.fitting.scorer, dressing.outfit
        judgement = (
            day.code,
            dressing.fitting.pool.racks,
            [scorer.place(piece, slot).points for piece in request.closet for slot in piece.slots],
            [scorer.score_pair(*pair) for pair in combinations(outfit, 2)],
            [each.piece.id for each in outfit],
        )
        assert judged.setdefault(describe_conditions(day), judgement) == judgement
    assert len(judged) < 64


def test_a_look_that_leaves_the_tally_frees_its_pieces():
    itinerary = travel([SHIRTS[0], "Blue jeans", "White trainers"], ["casual"] * 2)
    first, second = pack_bag(itinerary)
    shirt = (itinerary.request.closet[0], Slot.UPPER, second.outing)
    tally = Tally(itinerary, [first])
    assert (tally.count_excess(*shirt), tally.is_rested(*shirt)) == (1, False)
    tally.remove(first)
    assert (tally.count_excess(*shirt), tally.is_rested(*shirt)) == (0, True)


def test_progress_rises_from_nothing_to_all_and_changes_no_outfit():
    itinerary, looks = pack("menswear", "conference")
    shares = []
    assert pack_bag(itinerary, report=shares.append) == looks
    assert shares == sorted(shares)
    assert (shares[0], shares[-1]) == (0, 1)
    assert len(set(shares)) > len(looks)


def test_a_trip_with_nothing_left_to_plan_is_reported_as_done():
    shares = []
    assert pack_bag(travel(SHIRTS, []), report=shares.append) == ()
    assert shares == [1]
