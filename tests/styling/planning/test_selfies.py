from dataclasses import replace
from datetime import timedelta

import numpy as np
import pytest
from django.contrib.messages import get_messages
from django.urls import reverse
from django.utils import timezone

from styling.planning import matching
from styling.planning.models import Selfie
from styling.planning.services.selfies import UNDO_LIFE, forget_removed_pictures
from styling.planning.tasks import read_selfie
from styling.today.models import Choice
from styling.today.queries.request import build_request
from tests.clothes import add
from tests.people import connect
from tests.wardrobe.photos.pictures import as_file, draw_photo
from tests.wardrobe.photos.stand_in import StandIn, guess, wear
from wardrobe.models import Wear
from wardrobe.services.bin import bin_item
from wardrobe.services.store import read_file
from wardrobe.services.wears import record_wear
from wardrobe.vision.color import SIGNATURE_SIZE
from wardrobe.vision.findings import FoundColor, WornAs
from wardrobe.vision.recognition import pack_embedding
from wearly_lib import jobs

NAVY = FoundColor(name="navy", basic="blue", hex="#1f2a44", weight=1.0)
EMBEDDING = pack_embedding(point=np.eye(320)[0], signature=np.eye(SIGNATURE_SIZE)[0])


@pytest.fixture
def models(monkeypatch):
    """It sees a navy T-shirt and a navy skirt."""
    models, seen = StandIn(), wear(WornAs.BOTTOM)
    pieces = [replace(each, colors=(NAVY,), embedding=EMBEDDING) for each in seen["pieces"]]
    models.sees = seen | {"pieces": pieces}
    monkeypatch.setattr(jobs.current_app, "send_task", lambda *_, **__: None)
    monkeypatch.setattr(matching, "get_models", lambda: models)
    monkeypatch.setattr(matching, "read_photo", models.read_photo)
    monkeypatch.setattr(matching, "study_pieces", lambda reading, namer: reading)
    return models


@pytest.fixture
def send(api, models):
    def send_selfie(client=api, **fields):
        answer = client.post(
            "/api/v1/selfies/", {"photo": as_file(draw_photo()), **fields}, "multipart"
        )
        assert (answer.status_code, answer.data["status"]) == (201, "waiting")
        read_selfie(Selfie.objects.latest("pk").pk)
        return client.get(f"/api/v1/selfies/{answer.data['id']}/").data

    return send_selfie


@pytest.fixture
def owned(closet):
    names = ("Red T-shirt", "Navy T-shirt", "Navy skirt", "Navy boots")
    return [add(closet, name) for name in names]


def ids(*items):
    return [str(item.uid) for item in items]


def confirm(api, selfie, **answer):
    return api.post(f"/api/v1/selfies/{selfie['id']}/confirm/", answer)


def undo(pages, answer):
    return pages.post(list(get_messages(answer.wsgi_request))[-1].extra_tags)


def test_a_selfie_proposes_owned_pieces_and_records_nothing_until_confirmed(send, owned, api):
    red, navy, skirt, _boots = owned
    selfie = send()
    assert selfie["status"] == "done"
    assert [(each["type"], each["candidates"]) for each in selfie["pieces"]] == [
        ("top", ids(navy, red)),
        ("bottom", ids(skirt)),
    ]
    assert not Wear.objects.exists()
    answer = confirm(api, selfie, note="Sunny", rating="loved")
    assert (answer.status_code, answer.data["item_ids"]) == (201, sorted(ids(navy, skirt)))
    assert (answer.data["note"], answer.data["rating"]) == ("Sunny", "loved")
    assert (confirm(api, selfie).status_code, Wear.objects.get().note) == (200, "Sunny")
    assert confirm(api, selfie, note="then rain").data["note"] == "Sunny then rain"


@pytest.mark.parametrize("reason", ["suggested", "in_laundry", "retired", "loaned_out"])
def test_the_day_settles_a_close_call(send, closet, reason):
    first, second = (add(closet, f"Navy {n} T-shirt") for n in ("old", "new"))
    for wanted, other in ((first, second), (second, first)):
        if reason == "suggested":
            with closet.lock():
                Choice.objects.update_or_create(
                    closet=closet, date=closet.profile.today, defaults={"item_ids": ids(wanted)}
                )
        else:
            type(other).objects.update(availability="available")
            type(other).objects.filter(pk=other.pk).update(availability=reason)
        assert send()["pieces"][0]["candidates"] == ids(wanted, other)


def test_a_piece_in_the_bin_is_never_offered(send, owned, api):
    selfie = send()
    bin_item(item=owned[1])
    again = api.get(f"/api/v1/selfies/{selfie['id']}/").data["pieces"][0]
    assert (again["candidates"], again["is_likely"]) == (ids(owned[0]), False)
    assert send()["pieces"][0]["candidates"] == ids(owned[0])


def test_a_correction_teaches_this_closet_for_as_long_as_the_wear_stands(
    send, owned, api, stranger
):
    red, navy, *_rest = owned
    theirs = [add(stranger, name) for name in ("Red T-shirt", "Navy T-shirt")]
    type(red).objects.filter(pk=theirs[0].pk).update(uid=red.uid)
    last_week = red.closet.profile.today - timedelta(days=7)
    worn = confirm(api, send(date=last_week), item_ids=ids(red)).data
    assert send()["pieces"][0]["candidates"] == ids(red, navy)
    assert send(connect(stranger))["pieces"][0]["candidates"] == ids(theirs[1], red)
    api.delete(f"/api/v1/wears/{worn['id']}/")
    assert send()["pieces"][0]["candidates"] == ids(navy, red)


def test_an_outfit_that_is_in_the_journal_is_not_added_twice(send, owned, api, closet):
    record_wear(closet=closet, items=owned[1:])
    assert confirm(api, send(), rating="fine").status_code == 200
    assert (Wear.objects.get().items.count(), Wear.objects.get().rating) == (3, "fine")


@pytest.mark.parametrize("is_kept", [True, False])
def test_the_photo_stays_only_if_it_is_wanted(
    send, owned, api, django_capture_on_commit_callbacks, is_kept
):
    selfie = send()
    key = Selfie.objects.get().picture
    confirm(api, selfie, keep_photo=is_kept)
    assert api.get(f"/api/v1/selfies/{selfie['id']}/photo/").status_code == (
        200 if is_kept else 404
    )
    Selfie.objects.exclude(removed_at=None).update(removed_at=timezone.now() - 2 * UNDO_LIFE)
    with django_capture_on_commit_callbacks(execute=True):
        forget_removed_pictures()
    assert Selfie.objects.get().pieces[0]["item_id"] == str(owned[1].uid)
    if is_kept:
        assert read_file(key)
    else:
        with pytest.raises(FileNotFoundError):
            read_file(key)


@pytest.mark.parametrize(
    ("sees", "words"),
    [({"guesses": guess("shirt")}, "found nobody"), ({"worn_as": WornAs.UNKNOWN}, "no garment")],
)
def test_with_no_person_or_no_garment_it_says_so_and_keeps_the_photo(
    send, models, pages, sees, words
):
    models.sees = sees
    selfie = send()
    assert (selfie["status"], selfie["pieces"], selfie["has_photo"]) == ("done", [], True)
    assert words in selfie["problem"]
    assert words in pages.get(reverse("selfie", args=[selfie["id"]])).text


def test_without_a_model_it_fails_and_keeps_the_photo(send, models):
    models.has_backbone = False
    assert [send()[name] for name in ("status", "has_photo")] == ["failed", True]


def test_a_day_to_come_and_a_file_that_is_no_picture_are_refused(api, closet, models):
    later = {"photo": as_file(draw_photo()), "date": closet.profile.today + timedelta(days=1)}
    for sent, field in ((later, "date"), ({"photo": as_file(b"words")}, "photo")):
        assert list(api.post("/api/v1/selfies/", sent, "multipart").data) == [field]


def test_one_tap_records_the_day_and_undo_brings_the_photo_back(send, owned, pages):
    url = reverse("selfie", args=[send()["id"]])
    picked = [picked for _match, picked in pages.get(url).context["matches"]]
    answer = pages.post(url, {f"piece-{n}": id for n, id in enumerate(picked)})
    assert set(Wear.objects.get().items.all()) == set(owned[1:3])
    assert not Selfie.objects.get().has_photo
    undo(pages, answer)
    assert (Wear.objects.exists(), Selfie.objects.get().has_photo) == (False, True)


def test_undoing_a_removal_brings_back_the_note_and_the_rating(owned, pages, closet):
    worn, _is_new = record_wear(closet=closet, items=owned[1:])
    pages.post(reverse("remark_on_wear", args=[worn.uid]), {"note": "Ça & là", "rating": "loved"})
    undo(pages, pages.post(reverse("remove_wear", args=[worn.uid])))
    assert list(Wear.objects.values_list("note", "rating")) == [("Ça & là", "loved")]


@pytest.mark.parametrize(
    ("rating", "sign"), [("loved", 1), ("fine", 0), (None, 0), ("disliked", -1)]
)
def test_a_rating_feeds_taste(owned, api, closet, rating, sign):
    worn, _is_new = record_wear(closet=closet, items=[owned[0], owned[2]])
    assert api.patch(f"/api/v1/wears/{worn.uid}/", {"rating": rating}).data["rating"] == rating
    points = build_request(closet, on=closet.profile.today).taste.points
    assert np.sign(points.get(("pairing", "navy with red"), 0)) == sign
    assert points.get(("item", str(owned[0].uid)), 0) == max(sign, 0)
