from dataclasses import replace

from accounts.services.profile import update_profile
from shopping.models import Wish
from shopping.services.stores import add_store
from styling import engine
from styling.advice.queries.gaps import report_gaps
from tests.clothes import add
from wardrobe.services.starters import load_demo
from wardrobe.services.wears import record_wear

GAPS = "/api/v1/gaps/"
TOPS = ("White shirt", "Blue shirt", "Grey long-sleeve top")
BOTTOMS = ("Navy chinos", "Black trousers")


def add_all(closet, *names):
    kinds = {"Grey long-sleeve top": "long-sleeve top"}
    return [add(closet, name, kind=kinds.get(name, name.split()[-1])) for name in names]


def count_outfits(api):
    return {
        (each["occasion"], each["weather"]): each["outfits"]
        for each in api.get(GAPS).json()["situations"]
    }


def test_the_missing_coat_comes_first_and_its_count_is_what_owning_it_gives(api, closet):
    add_all(closet, *TOPS, *BOTTOMS, "Black boots", "Brown loafers")
    assert count_outfits(api)["work", "cold"] == 0

    first = api.get(GAPS).json()["missing"][0]

    assert first["kind"] in ("wool coat", "parka")
    assert (first["outfits"], first["also_needs"]) == (len(TOPS) * len(BOTTOMS), [])
    add(closet, first["name"], kind=first["kind"])
    assert count_outfits(api)["work", "cold"] == first["outfits"]
    assert not any(each.piece.kind.slot == "coat" for each in report_gaps(closet).missing)


def test_every_counted_outfit_is_one_that_the_engine_completes(closet):
    load_demo(closet=closet)

    for situation in report_gaps(closet).situations:
        assert situation.outfits
        for main in sorted(map(sorted, situation.outfits))[:3]:
            result = engine.suggest(replace(situation.request, pinned_ids=tuple(main)))
            assert (result.error, result.gaps) == (None, ())


def test_clashing_pieces_are_no_outfit(api, closet):
    add_all(closet, "White trainers")
    add(closet, "White shirt", pattern="floral")
    add(closet, "Navy chinos", pattern="checked")
    assert count_outfits(api)["casual", "mild"] == 0
    add(closet, "Black trousers")
    assert count_outfits(api)["casual", "mild"] == 1


def test_a_well_covered_closet_is_told_to_buy_nothing(pages, closet):
    load_demo(closet=closet)
    assert "lacks nothing" in pages.get("/gaps/").text


def test_nobody_in_the_tropics_is_told_to_buy_a_coat_nor_anyone_a_first_dress(closet):
    update_profile(closet=closet, changes={"latitude": 1.3, "longitude": 103.8})
    missing = report_gaps(closet).missing
    assert {each.piece.slots[0] for each in missing} == {"upper", "lower", "shoes"}
    assert all(each.also_needs for each in missing)


def test_only_real_occasions_count(api, closet):
    def list_occasions():
        return {occasion for occasion, _weather in count_outfits(api)}

    update_profile(closet=closet, changes={"workdays": []})
    assert list_occasions() == {"casual"}
    record_wear(closet=closet, items=add_all(closet, "Grey joggers"), occasion="gym")
    api.post("/api/v1/events/", {"title": "Black tie gala", "date": str(closet.profile.today)})
    assert list_occasions() == {"casual", "gym", "formal"}


def test_what_is_owned_is_offered_first_and_the_wash_is_no_gap(api, closet):
    add_all(closet, "Blue jeans", "Brown loafers")
    add(closet, "White shirt", availability="in_laundry")
    add(closet, "Camel coat", kind="wool coat", availability="stored")
    report = api.get(GAPS).json()
    assert {(each["name"], each["tag"]) for each in report["owned"]} == {
        ("Camel coat", None),
        ("Blue jeans", "work"),
    }
    assert count_outfits(api)["casual", "mild"] == 1


def test_switched_off_shopping_leaves_only_the_counts(api, closet):
    update_profile(closet=closet, changes={"shopping_suggestions": False})
    report = api.get(GAPS).json()
    assert report["situations"]
    assert report["missing"] == []


def test_a_missing_piece_links_to_a_store_and_goes_on_the_wishlist(pages, closet):
    add_all(closet, *TOPS, *BOTTOMS, "Black boots")
    add_store(closet=closet, changes={"name": "Corner", "url": "https://shop.example"})
    response = pages.get("/gaps/")
    piece = response.context["report"].missing[0].piece
    assert f"https://shop.example/search?q={piece.id.replace(' ', '%20')}" in response.text

    assert "On your wishlist" in pages.post("/gaps/", {"piece": piece.id}, follow=True).text
    wish = Wish.objects.get()
    assert (wish.kind, wish.color) == (piece.kind.name, piece.color_name)
    assert "cold" in wish.linked_gap


def test_undo_is_offered_only_for_the_tap_that_made_the_wish(pages, closet):
    add_all(closet, *TOPS, *BOTTOMS, "Black boots")
    form = {"piece": pages.get("/gaps/").context["report"].missing[0].piece.id}

    first, second = (pages.post("/gaps/", form, follow=True).text for _ in range(2))

    assert ("<button>Undo" in first, "<button>Undo" in second) == (True, False)
    assert Wish.objects.count() == 1
