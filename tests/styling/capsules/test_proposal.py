"""The capsule that Wearly proposes."""

from dataclasses import replace
from datetime import date
from itertools import combinations

from lab.evaluation.closets import load_closet, name_piece
from styling.capsules.queries import EVERYDAY, count_outfits, list_season, propose_capsule
from styling.capsules.search import Demand, choose_capsule
from wardrobe.services.starters import load_demo
from wardrobe.vocabulary.terms import Occasion

API = "/api/v1/capsules/"


def test_twelve_pieces_dress_every_day_and_count_the_same_once_kept(api, closet):
    load_demo(closet=closet)
    proposal = api.get(f"{API}proposal/").json()
    assert len(proposal["item_ids"]) == 12
    assert all(day["outfit_count"] for day in proposal["days"])
    body = {"name": "Now", "item_ids": proposal["item_ids"], "is_in_use": True}
    assert api.get(f"{API}{api.post(API, body).json()['id']}/outfits/").json() == proposal
    assert api.get(f"{API}proposal/").json() == proposal
    assert api.get("/api/v1/today/?occasion=casual").json()["gaps"] == []


def test_it_takes_what_is_in_the_wash_and_nothing_that_is_away(api, ids):
    away = {"pink shirt": "stored", "grey trousers": "loaned_out", "black loafers": "retired"}
    for name, availability in (away | {"white shirt": "in_laundry"}).items():
        assert api.patch(f"/api/v1/items/{ids[name]}/", {"availability": availability}).json()["id"]
    proposal = api.get(f"{API}proposal/").json()
    assert ids["white shirt"] in proposal["item_ids"]
    assert {ids[name] for name in away}.isdisjoint(proposal["item_ids"])
    assert proposal["outfit_count"] == 2


def test_an_empty_closet_is_told_what_to_do(api, pages):
    assert api.get(f"{API}proposal/").json()["item_ids"] == []
    assert "Add clothes" in pages.get("/capsules/proposal/").content.decode()


def test_the_order_of_the_closet_makes_no_difference():
    request = load_closet("dresses")
    first, second = (
        propose_capsule(list_season(replace(request, closet=pieces), occasions=EVERYDAY))
        for pieces in (request.closet, request.closet[::-1])
    )
    assert first.item_ids == second.item_ids


def test_in_a_small_closet_it_does_as_well_as_trying_every_set():
    names = ("white t-shirt", "red shirt", "navy shirt", "blue jeans", "green chinos")
    names += ("pink skirt", "black dress", "white trainers", "brown loafers")
    request = replace(load_closet("dresses"), closet=tuple(map(name_piece, names)))
    days = list_season(request, occasions=[Occasion.CASUAL])[-1:]
    chosen = choose_capsule([Demand(request=days[0].request, enough=4)], size=6)
    best = max(count_outfits(days, item_ids=ids).outfit_count for ids in combinations(names, 6))
    assert count_outfits(days, item_ids=chosen).outfit_count == best > 3


def test_neither_many_dresses_nor_a_second_coat_keeps_it_from_five_tops_by_five_bottoms():
    request = load_closet("large")
    july = replace(request, date=date(2026, 7, 6), profile=replace(request.profile, latitude=51.5))
    tally = propose_capsule(list_season(july, occasions=EVERYDAY))
    assert (len(tally.item_ids), tally.outfit_count) == (12, 25)
