"""A photo of a person, from its upload to the closet."""

import pytest
from django.urls import reverse

from accounts.models import Plan
from styling.today.queries.showing import _find_picture
from tests.wardrobe.photos.pictures import RED, decode, draw_mask, draw_photo
from tests.wardrobe.photos.stand_in import wear
from wardrobe.models import Item, Photo, Rendition
from wardrobe.queries import matches
from wardrobe.queries.items import describe_item
from wardrobe.services import retouching, uploads
from wardrobe.services.bin import bin_item
from wardrobe.services.store import read_rendition
from wardrobe.vision.findings import Attribute, Cloth, Field, ReviewReason, WornAs
from wardrobe.vocabulary.terms import Hem

OUTFIT = wear(WornAs.BOTTOM, WornAs.SHOES, hidden=[WornAs.SHOES])


@pytest.fixture
def pieces(photograph, closet):
    photograph(draw_photo(lower=RED), **OUTFIT)
    return list(Item.objects.of(closet).order_by("pk"))


def settle(pages, verdicts, **more):
    answers = {f"verdict-{item.uid}": verdict for item, verdict in verdicts.items()}
    return pages.post(
        reverse("settle_worn"), {"item": [e.uid for e in verdicts], **answers, **more}
    )


def describe(closet):
    rows = Item.objects.of(closet).kept().order_by("pk")
    return list(rows.values_list("kind", "classification_status"))


def test_each_garment_becomes_an_item_with_a_picture_of_its_own(pieces, closet, api, stored):
    assert describe(closet) == [(kind, "needs_review") for kind in ("t-shirt", "skirt", "boots")]
    top, skirt, _boots = pieces
    assert (skirt.name, skirt.cover.worn_as) == ("Red skirt", "bottom")
    assert decode(read_rendition(skirt.cover, Rendition.CUTOUT)).size == (80, 25)
    assert (top.cover.width, skirt.cover.width, skirt.cover.height) == (120, 104, 49)
    listed = api.get(f"/api/v1/photos/{top.cover.uid}/pieces/").data["items"]
    assert [each["id"] for each in listed] == [str(item.uid) for item in pieces]
    assert stored() == {key for photo in Photo.objects.all() for key in photo.storage_keys}


def test_review_shows_them_together_and_proposes_to_drop_the_doubtful(pieces, pages):
    page = pages.get(reverse("review"), {"item": pieces[1].uid})
    assert [offer.proposed for offer in page.context["worn"].offers] == ["add", "add", "drop"]
    assert page.context["queue"] == []


def test_one_answer_settles_them_all_and_undo_takes_it_back(pieces, pages, closet, undo):
    top, skirt, boots = pieces
    verdicts = {top: "add", skirt: "add", boots: "drop"}
    answer = settle(pages, verdicts, **{f"kind-{top.uid}": "polo"})
    assert describe(closet) == [("polo", "done"), ("skirt", "done")]
    undo(answer)
    assert describe(closet) == [(kind, "needs_review") for kind in ("t-shirt", "skirt", "boots")]


def test_a_piece_without_a_verdict_stops_them_all(pieces, pages, closet):
    settle(pages, {pieces[0]: "add", pieces[1]: ""})
    assert {status for _kind, status in describe(closet)} == {"needs_review"}


def test_an_owned_piece_gains_the_picture_instead_of_a_twin(
    photograph, pages, closet, undo, monkeypatch
):
    owned = photograph()
    monkeypatch.setattr(matches, "SURE_MATCH", -3.0)
    new = photograph(**wear())
    (offer,) = pages.get(reverse("review")).context["worn"].offers
    assert (offer.twin, offer.proposed) == (owned, "owned")
    answer = settle(pages, {new: "owned"})
    assert (len(describe(closet)), owned.photos.count()) == (1, 2)
    undo(answer)
    (offer,) = pages.get(reverse("review")).context["worn"].offers
    assert (offer.piece.item, offer.twin, owned.photos.count()) == (new, owned, 1)


def test_pieces_beyond_the_plan_wait_in_the_bin(photograph, closet, pages):
    Plan.objects.update(items=2)
    photograph(**OUTFIT)
    assert (len(describe(closet)), Item.objects.binned().count()) == (2, 1)
    assert "1 more is in the bin." in pages.get(reverse("review")).text


def test_a_worker_that_lost_its_lease_leaves_no_piece_and_no_file(closet, models, work, stored):
    uploads.add_item_from_photo(closet=closet, data=draw_photo())
    before, models.sees = stored(), OUTFIT
    models.meanwhile = lambda: Photo.objects.update(lease=None)
    work()
    assert (Item.objects.count(), stored()) == (1, before)


@pytest.mark.parametrize(
    ("changes", "kind"),
    [({"name": "Pleated midi skirt"}, "skirt"), ({"kind": "boots"}, "boots"), ({}, None)],
)
def test_what_the_owner_says_picks_the_garment(photograph, models, changes, kind):
    photograph(changes=changes)
    assert (models.aim.kind and models.aim.kind.name) == kind


def test_a_shop_s_picture_gives_only_what_it_sells(photograph, closet):
    photograph(**OUTFIT | {"review_reasons": ()})
    assert describe(closet) == [("t-shirt", "done")]


def test_cutting_again_finds_the_garments_and_adds_none_twice(
    photograph, models, work, api, closet
):
    item = photograph()
    models.sees = OUTFIT
    for _ in range(2):
        assert api.post(f"/api/v1/photos/{item.cover.uid}/recut/").status_code == 200
        work()
        assert [kind for kind, _status in describe(closet)] == ["t-shirt", "skirt", "boots"]


def test_an_older_photo_is_not_cut_again_by_turning_it(photograph, models, work, closet):
    item = photograph()
    models.sees = OUTFIT
    retouching.turn_photo(photo=item.cover, quarter_turns=1)
    work()
    assert (describe(closet), Photo.objects.get().worn_as) == ([("t-shirt", "done")], "")


def test_a_mended_piece_is_coloured_again_and_still_waits(pieces, work):
    top = pieces[0]
    retouching.save_mask(photo=top.cover, data=draw_mask((20, 96, 100, 120)))
    work()
    top.refresh_from_db()
    assert (top.colors[0]["basic"], top.classification_status) == ("red", "needs_review")


def test_a_person_never_stands_for_an_item(pieces, api):
    retouching.keep_plain_photo(photo=pieces[0].cover)
    top = describe_item(Item.objects.get(pk=pieces[0].pk))
    assert top.thumbnail_url == top.image_url == top.drawing_url
    assert _find_picture(top, kind=top.kind).startswith(b"<svg")
    assert "/drawings/" in api.get(f"/api/v1/items/{top.item.uid}/").data["thumbnail_url"]


def test_a_person_with_no_garment_is_kept_and_review_says_so(photograph, pages):
    item = photograph(worn_as=WornAs.UNKNOWN, review_reasons=(ReviewReason.NO_GARMENT,))
    assert item.cover.has_picture
    assert "found no garment" in pages.get(reverse("review")).text


def test_sure_cuts_and_cloths_reach_the_item_and_its_traits(photograph):
    seen = {
        Field.HEM: Attribute(value=Hem.MINI, probability=0.9),
        Field.FABRIC: Attribute(value=Cloth.RIPPED_DENIM, probability=0.9),
    }
    item = photograph(guesses=(OUTFIT["pieces"][1].guess,), attributes=seen)
    assert (item.hem, item.fabric) == ("mini", "ripped denim")
    assert {"distressed", "denim", "hem mini"} <= describe_item(item).traits


@pytest.mark.parametrize(
    ("sent", "target"),
    [
        (
            {"text": "Look: https://shop.example/a?b=1."},
            "url=https%3A%2F%2Fshop.example%2Fa%3Fb%3D1&",
        ),
        ({"title": "No link"}, "/closet/add/"),
    ],
)
def test_the_share_sheet_only_leads_to_a_form(pages, sent, target):
    action = pages.get(reverse("manifest")).json()["share_target"]["action"]
    assert target in pages.post(action, sent).url
    assert not Item.objects.exists()


def test_an_accepted_item_stays_its_own_garment_when_it_is_cut_again(photograph, models, work):
    retouching.cut_again(photo=photograph().cover)
    work()
    assert (models.aim.kind.name, models.aim.offers_others) == ("t-shirt", True)


def test_cutting_again_never_brings_the_wearer_back(pieces, work):
    before = pieces[1].cover
    retouching.cut_again(photo=before)
    work()
    after = Photo.objects.get(pk=before.pk)
    assert (after.files, after.worn_as, after.job) == (before.files, "bottom", None)


def test_a_selfie_that_is_deleted_before_it_is_read_adds_nothing(closet, models, work):
    bin_item(item=uploads.add_item_from_photo(closet=closet, data=draw_photo())[0])
    models.sees = OUTFIT
    work()
    assert describe(closet) == []
