from datetime import timedelta

import pytest
from django.core.files.storage import default_storage
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from accounts.services.profile import update_profile
from shopping.models import Wish
from shopping.services.rows import set_removed
from shopping.services.wishes import add_wish
from styling.advice import tasks
from styling.advice.models import Appraisal
from tests.clothes import add
from tests.people import connect, sign_in
from tests.wardrobe.photos.pictures import draw_photo
from wardrobe.models import Item
from wardrobe.services.starters import load_demo
from wardrobe.services.uploads import add_item_from_photo

APPRAISALS = "/api/v1/appraisals/"
PAGE = """<script type="application/ld+json">{"@type": "Product", "name": "Camel wool coat",
"offers": {"price": "120.00", "priceCurrency": "EUR"}}</script>"""


@pytest.fixture
def coatless(closet):
    for name in ("White shirt", "Blue shirt", "Navy chinos", "Black trousers", "Black boots"):
        add(closet, name)


def appraise(api, **sent):
    response = api.post(APPRAISALS, sent, format="multipart" if "photo" in sent else "json")
    assert response.status_code == 201, response.json()
    return response.json()


def test_a_piece_that_closes_a_gap_earns_its_place_without_entering_the_closet(api, coatless):
    appraisal = appraise(api, url="https://shop.example/coat", html=PAGE)
    verdict = appraisal["verdict"]
    assert (appraisal["kind"], verdict["answer"], verdict["outfit_count"]) == (
        "wool coat",
        "yes",
        4,
    )
    assert verdict["outfits"]
    assert all(appraisal["id"] in each["item_ids"] for each in verdict["outfits"])
    assert Item.objects.count() == 5


def test_a_near_duplicate_is_named(api, closet):
    load_demo(closet=closet)
    verdict = appraise(api, kind="blazer", color="royal blue")["verdict"]
    assert verdict["answer"] == "no"
    assert verdict["duplicate_ids"] == [str(Item.objects.get(name="Navy blazer").uid)]


@pytest.mark.parametrize(
    ("owned", "tempting", "is_alike"),
    [
        ("shirt", "dress shirt", True),
        ("dress shirt", "shirt", True),
        ("wool coat", "coat", True),
        ("chinos", "dress trousers", True),
        ("blazer", "suit jacket", True),
        ("shirt", "t-shirt", False),
        ("boots", "snow boots", False),
        ("sundress", "evening dress", False),
        ("denim jacket", "blazer", False),
    ],
)
def test_a_related_kind_is_like_it(api, closet, owned, tempting, is_alike):
    item = add(closet, f"White {owned}", kind=owned)
    add(closet, f"Black {owned}", kind=owned)
    verdict = appraise(api, kind=tempting, color="white")["verdict"]
    assert verdict["duplicate_ids"] == [str(item.uid)] * is_alike


def test_socks_are_judged_by_what_is_owned_and_not_by_outfits(api, closet):
    add(closet, "Black socks")
    verdicts = [appraise(api, kind="socks", color=each)["verdict"] for each in ("black", "red")]
    assert [each["answer"] for each in verdicts] == ["no", "maybe"]
    assert "outfits." not in str([each["reasons"] for each in verdicts])


def test_the_wish_that_it_started_from_is_not_added_again(api, pages, closet):
    wish, _is_new = add_wish(closet=closet, changes={"name": "White dress shirt"})
    appraisal = appraise(api, wish_id=str(wish.uid), name="That shirt")
    assert "See it on your wishlist" in pages.get(reverse("appraisal", args=[appraisal["id"]])).text
    assert api.post(f"{APPRAISALS}{appraisal['id']}/wish/").json()["wish_id"] == str(wish.uid)
    set_removed(wish, is_removed=True)
    assert api.get(f"{APPRAISALS}{appraisal['id']}/").json()["wish_id"] is None
    pages.post(reverse("wish_for_appraisal", args=[appraisal["id"]]))
    assert Wish.objects.get().removed_at is None


def test_a_link_that_is_wished_for_already_is_not_added_again(api):
    for _ in range(2):
        appraisal = appraise(api, url="https://shop.example/coat", html=PAGE)
        api.post(f"{APPRAISALS}{appraisal['id']}/wish/")
    assert Wish.objects.count() == 1


def test_a_piece_that_fits_in_but_is_not_needed_is_a_maybe(api, closet):
    load_demo(closet=closet)
    assert appraise(api, kind="shirt", color="pink")["verdict"]["answer"] == "maybe"


def test_a_piece_with_nothing_to_go_with_is_a_no(api, coatless):
    verdict = appraise(api, kind="gym shorts", color="red")["verdict"]
    assert (verdict["answer"], verdict["outfit_count"], verdict["outfits"]) == ("no", 0, [])


def test_a_colour_outside_the_palette_tempers_the_answer(api, closet, coatless):
    update_profile(closet=closet, changes={"skin_tone": "warm olive"})
    verdict = appraise(api, kind="wool coat", color="lavender")["verdict"]
    assert (verdict["answer"], verdict["reasons"][-1]["is_in_favor"]) == ("maybe", False)


def test_a_shop_that_cannot_be_reached_keeps_the_link_and_asks(pages, coatless, settings):
    settings.FETCH_ALLOWED_HOSTS = ["127.0.0.1"]
    link = "http://127.0.0.1:1/coat"
    response = pages.post("/should-i-buy/", {"url": link}, follow=True)
    assert all(text in response.text for text in ("What is it?", link, 'data-level="error"'))

    path = response.request["PATH_INFO"]
    text = pages.post(path, {"kind": "wool coat", "color": "camel"}, follow=True).text
    assert "It would earn its place" in text
    for _ in range(2):
        pages.post(f"{path}wish/")
    assert list(Wish.objects.values_list("name", "source_url")) == [("Camel wool coat", link)]
    assert (
        "earn its place"
        in pages.post("/should-i-buy/", {"wish": Wish.objects.get().uid}, follow=True).text
    )


@pytest.mark.parametrize(
    "sent",
    [{"kind": "blorp"}, {"url": "javascript:x"}, {"photo": SimpleUploadedFile("a.jpg", b"no")}],
)
def test_bad_input_is_named(api, sent):
    response = api.post(APPRAISALS, sent, format="multipart")
    assert (response.status_code, list(response.json())) == (400, list(sent))


@pytest.mark.parametrize(
    ("sent", "field", "cause"),
    [
        ({}, "non_field_errors", "Send a url, a photo"),
        ({"kind": "", "color": ""}, "non_field_errors", "Send a url, a photo"),
        ({"html": PAGE}, "url", "the address that this html came from"),
        (
            {"url": "http://127.0.0.1:1/coat", "photo": SimpleUploadedFile("a.jpg", b"no")},
            "non_field_errors",
            "only one of",
        ),
    ],
)
def test_an_appraisal_is_of_exactly_one_thing(api, sent, field, cause):
    response = api.post(APPRAISALS, sent, format="multipart")
    assert response.status_code == 400
    assert cause in response.json()[field][0]
    assert not Appraisal.objects.exists()


def test_someone_else_s_appraisal_is_a_404(api, pages, stranger):
    id = appraise(api, photo=SimpleUploadedFile("a.jpg", draw_photo()))["id"]
    assert pages.get(f"/should-i-buy/{id}/picture/").status_code == 200
    assert connect(stranger).get(f"{APPRAISALS}{id}/").status_code == 404
    for tail in ("", "picture/", "progress/"):
        assert sign_in(stranger).get(f"/should-i-buy/{id}/{tail}").status_code == 404


def test_an_unread_picture_stops_waiting_and_an_old_appraisal_goes(
    api, django_capture_on_commit_callbacks
):
    appraisal = appraise(api, photo=SimpleUploadedFile("a.jpg", draw_photo()))
    key = Appraisal.objects.get().picture
    assert (appraisal["is_being_read"], appraisal["verdict"]) == (True, None)

    Appraisal.objects.update(created_at=timezone.now() - timedelta(days=8))
    assert not api.get(f"{APPRAISALS}{appraisal['id']}/").json()["is_being_read"]
    with django_capture_on_commit_callbacks(execute=True):
        tasks.forget_old()
    assert not Appraisal.objects.exists()
    assert not default_storage.exists(key)


@pytest.mark.slow
def test_a_photo_is_read_and_the_same_garment_at_home_is_found(api, closet, garments):
    from wardrobe.services.worker import work_on_next_photo

    data = garments["Pants"][0].read_bytes()
    owned, _ = add_item_from_photo(closet=closet, data=data, changes={"color": "hot pink"})
    work_on_next_photo()
    id = appraise(api, photo=SimpleUploadedFile("a.jpg", data), pattern="dotted")["id"]

    tasks.read_appraisal(Appraisal.objects.get().pk)

    appraisal = api.get(f"{APPRAISALS}{id}/").json()
    assert (appraisal["is_being_read"], appraisal["pattern"]) == (False, "dotted")
    assert appraisal["kind"] == Item.objects.get().kind
    assert appraisal["verdict"]["duplicate_ids"] == [str(owned.uid)]
