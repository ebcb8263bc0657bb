import pytest

from tests.people import sign_in
from tests.wardrobe.photos.pictures import draw_photo
from wardrobe.models import Job, Photo
from wardrobe.services import queue
from wardrobe.services.items import update_item
from wardrobe.services.uploads import add_item_from_photo

LIST = "/admin/wardrobe/photo/"


@pytest.fixture
def failed(stranger):
    add_item_from_photo(closet=stranger, data=draw_photo(mark=99))
    photo = queue.claim([Job.READ])
    queue.give_up(photo, error="Out of luck.")
    return photo


def test_even_a_superuser_sees_errors_but_no_names_or_pictures(failed, photograph, stranger, pages):
    item = photograph(into=stranger, changes={"name": "Secret cape"})
    page = pages.get(LIST)
    assert "Out of luck." in page.text
    for private in ("Secret cape", "stranger@", "/pictures/", str(item.cover.uid)):
        assert private not in page.text
    assert pages.get(f"{LIST}{item.cover_id}/change/").status_code == 404
    assert list(pages.get(f"{LIST}?status__exact=failed").context["cl"].result_list) == [failed]


def test_the_overview_has_the_queue_and_the_median_timings(failed, photograph, stranger, pages):
    for time in (10, 20, 90):
        photograph(into=stranger, timings={"decode": time})
    add_item_from_photo(closet=stranger, data=draw_photo(mark=98))
    page = pages.get(f"{LIST}overview/")
    assert [(each.stage, each.median_ms) for each in page.context["timings"]] == [("decode", 20)]
    assert "Cut out and recognise</a></th><td>1</td>" in page.text
    assert "Failed</a></th><td>1</td>" in page.text


def test_corrections_are_counted_without_anyones_own_words(photograph, pages):
    photograph()
    answers = [{"kind": "t-shirt"}, {"kind": "polo"}, {"kind": "polo"}, {"kind": "jeans"}]
    for changes in [*answers, {"kind": "secret wrapper", "color": "secret glow"}]:
        update_item(item=photograph(), changes=changes)

    page = pages.get(f"{LIST}corrections/")
    found = page.context["corrections"]
    tallies = {each.field: (each.guessed, each.corrected) for each in found.by_field}
    assert (tallies["kind"], tallies["type"], tallies["color"]) == ((6, 4), (6, 1), (6, 1))
    kinds = [(e.guess, e.answer, e.count) for e in found.commonest if e.field == "kind"]
    assert kinds == [("t-shirt", "polo", 2), ("t-shirt", "", 1), ("t-shirt", "jeans", 1)]
    assert "secret" not in page.text.lower()


def test_staff_retry_only_the_photos_that_failed(failed, photograph, pages):
    chosen = [failed.pk, photograph().cover_id]
    page = pages.post(LIST, {"action": "retry", "_selected_action": chosen}, follow=True)
    assert "1 photo is queued again." in page.text
    assert Photo.objects.get(pk=failed.pk).item.classification_status == "pending"


def test_the_queue_is_for_staff_alone(stranger):
    assert sign_in(stranger).get(LIST).status_code == 302
