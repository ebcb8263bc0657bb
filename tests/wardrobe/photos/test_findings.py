import pytest

from tests.wardrobe.photos.stand_in import embed, guess
from wardrobe.queries.items import describe_item
from wardrobe.services.items import update_item
from wardrobe.services.review import confirm_item
from wardrobe.vision.findings import Attribute, Example, Field, FoundColor, ReviewReason


def attributes(**values):
    return {Field(name): Attribute(value=v, probability=0.9) for name, v in values.items()}


def test_confident_attributes_are_applied_and_name_the_item(photograph):
    item = photograph(attributes=attributes(pattern="striped", sleeve="long", style="street"))
    assert (item.name, item.sleeve, item.style) == ("Navy striped T-shirt", "long", "street")


def test_a_doubtful_attribute_is_left_unset_and_says_so_until_it_is_set(photograph, api):
    item = photograph(attributes=attributes(pattern="striped"), doubtful_fields=(Field.PATTERN,))
    url = f"/api/v1/items/{item.uid}/"
    assert (api.get(url).data["pattern"], api.get(url).data["doubtful_fields"]) == (
        None,
        ["pattern"],
    )
    assert api.patch(url, {"pattern": "dotted"}).data["doubtful_fields"] == []


@pytest.mark.parametrize(
    ("kind", "type", "guessed", "applied", "occasions"),
    [
        ("shirt", "top", "casual", "smart_casual", {"work", "dinner", "casual"}),
        ("trousers", "bottom", "athletic", "smart_casual", {"work", "dinner", "casual"}),
        ("t-shirt", "top", "athletic", "casual", {"gym", "casual"}),
        ("t-shirt", "top", "smart_casual", "smart_casual", {"gym", "casual", "work", "dinner"}),
        ("shorts", "bottom", "athletic", "athletic", {"gym"}),
    ],
)
def test_a_guessed_formality_never_costs_work_dinner_or_the_gym(
    photograph, kind, type, guessed, applied, occasions
):
    item = photograph(guesses=guess(kind, type=type), attributes=attributes(formality=guessed))
    described = describe_item(item)
    assert (described.formality, set(described.tags) - {"formal"}) == (applied, occasions)


def test_correcting_the_kind_drops_the_guesses_that_went_with_the_wrong_one(photograph):
    item = photograph(attributes=attributes(pattern="floral", sleeve="long", style="street"))
    item = update_item(item=item, changes={"kind": "skirt"})
    assert (item.name, item.sleeve, item.style) == ("Navy floral skirt", "", "")


def test_a_type_sent_with_the_photo_narrows_the_guess(photograph):
    guesses = guess("shirt") + guess("blazer", type="outerwear")
    item = photograph(changes={"type": "outerwear"}, guesses=guesses)
    assert item.kind == "blazer"


def test_only_this_person_s_corrections_guide_their_next_photo(photograph, stranger, models):
    confirm_item(item=photograph(embedding=embed(0)), kind="polo")
    photograph(embedding=embed(60))
    confirm_item(item=photograph(into=stranger, embedding=embed(120)), kind="tunic")
    photograph()
    assert models.examples == [Example(embedding=embed(0), kind="polo")]


def test_a_doubt_raised_by_refinement_holds_the_item(photograph, models, work):
    item = photograph()
    models.has_remover, models.refines = True, {"review_reasons": (ReviewReason.DOUBTFUL_CUTOUT,)}
    work()
    item.refresh_from_db()
    assert item.classification_status == "needs_review"


@pytest.mark.parametrize("keeps_colors", [True, False])
def test_refinement_may_leave_the_colours_as_they_were(photograph, models, work, keeps_colors):
    item = photograph(doubtful_fields=(Field.COLOR,))
    lime = FoundColor(name="lime", basic="green", hex="#a6cc42", weight=1)
    models.has_remover, models.refines = True, {"colors": (lime,), "keeps_colors": keeps_colors}
    work()
    item.refresh_from_db()
    assert (item.colors[0]["name"] != "lime") == keeps_colors
    assert (Field.COLOR in item.cover.doubtful_fields) == keeps_colors


def test_on_a_confirmed_item_that_doubt_is_only_shown(photograph, models, work, pages):
    item = confirm_item(item=photograph())
    models.has_remover, models.refines = True, {"review_reasons": (ReviewReason.DOUBTFUL_CUTOUT,)}
    work()
    item.refresh_from_db()
    assert item.classification_status == "done"
    assert "The cut-out may have missed something" in pages.get(f"/closet/{item.uid}/").text


@pytest.mark.parametrize(
    ("also", "status"), [((), "done"), ((ReviewReason.UNSURE_TYPE,), "needs_review")]
)
def test_refinement_clears_only_the_doubt_about_the_cut_out(photograph, models, work, also, status):
    item = photograph(review_reasons=(ReviewReason.DOUBTFUL_CUTOUT, *also))
    models.has_remover = True
    work()
    item.refresh_from_db()
    assert item.classification_status == status
