from tests.wardrobe.photos.pictures import as_file, draw_photo
from tests.wardrobe.photos.stand_in import guess
from wardrobe.models import Item
from wardrobe.services.items import update_item
from wardrobe.vision.findings import Field, ReviewReason

UNSURE = {"review_reasons": (ReviewReason.UNSURE_TYPE,), "doubtful_fields": (Field.TYPE,)}


def list_statuses():
    return list(Item.objects.order_by("id").values_list("classification_status", flat=True))


def test_review_shows_the_guess_the_next_two_and_the_doubt(photograph, pages):
    photograph(guesses=guess("t-shirt", "polo", "shirt", "tunic"), **UNSURE)
    page = pages.get("/closet/review/")
    assert [kind.name for kind in page.context["next_best"]] == ["polo", "shirt"]
    assert "Navy T-shirt" in page.text
    assert "Unsure of: kind" in page.text


def test_one_tap_confirms_another_kind_and_undo_restores_the_guess(photograph, pages, undo):
    item = photograph(**UNSURE)
    answer = pages.post(f"/closet/{item.uid}/confirm/", {"kind": "polo"})
    item.refresh_from_db()
    assert (item.name, item.classification_status) == ("Navy polo", "done")
    undo(answer)
    item.refresh_from_db()
    assert (item.name, item.classification_status) == ("Navy T-shirt", "needs_review")


def test_answering_moves_on_instead_of_back_to_a_skipped_item(photograph, pages):
    _, second, third = (photograph(**UNSURE) for _ in range(3))
    onward = pages.get(f"/closet/review/?item={second.uid}").context["onward"]
    page = pages.post(f"/closet/{second.uid}/confirm/", {"next": onward}, follow=True)
    assert page.context["current"].item == third


def test_a_doubtful_colour_is_corrected_in_one_tap(photograph, pages):
    item = photograph(review_reasons=UNSURE["review_reasons"], doubtful_fields=(Field.COLOR,))
    offered = [each.value for each in pages.get("/closet/review/").context["color_doubt"].choices]
    assert offered[0] == "navy"
    assert "black" in offered
    pages.post(f"/closet/{item.uid}/settle/", {"color": "black"})
    page = pages.get("/closet/review/")
    assert (page.context["current"].item.name, page.context["color_doubt"]) == (
        "Black T-shirt",
        None,
    )


def test_the_item_page_names_each_doubtful_field(photograph, pages):
    item = photograph(doubtful_fields=(Field.KIND, Field.COLOR))
    assert "Unsure of: kind, colour" in pages.get(f"/closet/{item.uid}/").text


def test_review_mode_holds_everything_and_the_sure_ones_are_confirmed_together(
    closet, photograph, pages, undo
):
    closet.profile.review_every_photo = True
    closet.profile.save()
    first, _, _ = photograph(), photograph(**UNSURE), photograph()
    assert list_statuses() == ["needs_review"] * 3
    answer = pages.post("/closet/review/confident/")
    assert list_statuses() == ["done", "needs_review", "done"]
    update_item(item=first, changes={"kind": "polo"})
    undo(answer)
    assert list_statuses() == ["done", "needs_review", "needs_review"]


def test_an_item_with_no_guess_needs_a_kind(photograph, models, pages):
    models.has_backbone = False
    item = photograph()
    page = pages.post(f"/closet/{item.uid}/confirm/", follow=True)
    assert "Choose what this is first" in page.text
    assert "Recognition is not ready yet" in page.text


def test_a_photo_that_failed_says_why_in_review(pages, work, store, stored):
    pages.post("/closet/add/", {"photos": as_file(draw_photo())})
    (store / stored().pop()).unlink()
    work()
    assert "file is missing" in pages.get("/closet/review/").text
