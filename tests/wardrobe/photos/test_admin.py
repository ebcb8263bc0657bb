import pytest

from tests.people import sign_in
from tests.wardrobe.photos.pictures import draw_photo
from wardrobe.models import Job, Photo
from wardrobe.services import queue
from wardrobe.services.uploads import add_item_from_photo

LIST = "/admin/wardrobe/photo/"


@pytest.fixture
def failed(stranger):
    add_item_from_photo(closet=stranger, data=draw_photo(mark=99))
    photo = queue.claim([Job.READ])
    queue.give_up(photo, error="Out of luck.")
    return photo


def test_staff_see_errors_and_median_timings_but_no_names_or_pictures(
    failed, photograph, stranger, pages
):
    for time in (10, 20, 90):
        item = photograph(into=stranger, changes={"name": "Secret cape"}, timings={"decode": time})
    page = pages.get(LIST)
    assert [(each.stage, each.median_ms) for each in page.context["timings"]] == [("decode", 20)]
    assert "Out of luck." in page.text
    for private in ("Secret cape", "stranger@", "/pictures/", str(item.cover.uid)):
        assert private not in page.text
    assert pages.get(f"{LIST}{item.cover_id}/change/").status_code == 404


def test_staff_retry_only_the_photos_that_failed(failed, photograph, pages):
    chosen = [failed.pk, photograph().cover_id]
    page = pages.post(LIST, {"action": "retry", "_selected_action": chosen}, follow=True)
    assert "1 photo is queued again." in page.text
    assert Photo.objects.get(pk=failed.pk).item.classification_status == "pending"


def test_the_queue_is_for_staff_alone(stranger):
    assert sign_in(stranger).get(LIST).status_code == 302
