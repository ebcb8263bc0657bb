import pytest
from django.apps import apps

from accounts.models import User
from accounts.services.secrets import create_invitation
from styling.advice.models import Appraisal
from tests.clothes import add
from tests.people import connect, open_closet, sign_in
from tests.transfer.files import CLEAN_SHEET, list_names, send_file
from tests.transfer.lives import live_in
from wardrobe.models import Photo
from wardrobe.services.files import store_upload

DELETION = "/api/v1/account/deletion/"


def count_rows():
    models = apps.get_models(include_auto_created=True)
    return {model._meta.label: model._base_manager.count() for model in models}


def test_deleting_an_account_leaves_no_row_or_picture_of_it(closet, photograph, stored):
    photograph()
    before = (count_rows(), stored())
    leaver = open_closet("leaver@example.com")
    api = connect(leaver)
    photograph(into=leaver)
    live_in(leaver)
    Appraisal(closet=leaver, picture=store_upload(b"x", photo=Photo(closet=leaver))).save()
    send_file(api, CLEAN_SHEET, preview=True)
    send_file(api, CLEAN_SHEET)

    assert api.post(DELETION, {"confirmation": "Leaver@example.com"}).status_code == 204
    assert (count_rows(), stored()) == before
    assert api.get("/api/v1/items/").status_code == 401


def test_the_page_offers_the_export_and_takes_the_password(stranger):
    stranger.owner.set_password("linen and wool")
    stranger.owner.save()
    pages = sign_in(stranger)
    assert 'href="/export/"' in pages.get("/accounts/delete/").text
    assert "neither" in pages.post("/accounts/delete/", {"confirmation": "linen"}).text
    answer = pages.post("/accounts/delete/", {"confirmation": "linen and wool"}, follow=True)
    assert "have been deleted" in answer.text
    assert not User.objects.filter(email=stranger.owner.email).exists()


@pytest.mark.parametrize(("read_only", "confirmation"), [(False, "yes"), (True, None)])
def test_a_wrong_word_or_a_reading_token_deletes_nothing(stranger, read_only, confirmation):
    add(stranger, "Shirt")
    sent = {"confirmation": confirmation or stranger.owner.email}
    answer = connect(stranger, read_only=read_only).post(DELETION, sent)
    assert (answer.status_code, list_names(stranger)) == (403 if read_only else 400, ["Shirt"])


def test_the_only_administrator_must_first_name_another(closet, stranger, api):
    sent = {"confirmation": closet.owner.email}
    assert "only administrator" in api.post(DELETION, sent).text
    other = User.objects.filter(pk=stranger.owner_id)
    rights = dict.fromkeys(["is_active", "is_staff", "is_superuser"], True)
    for right in rights:
        other.update(**rights | {right: False})
        assert "only administrator" in api.post(DELETION, sent).text
    other.update(**rights)
    assert api.post(DELETION, sent).status_code == 204


def test_the_last_person_on_a_site_can_leave(closet, api, client):
    invitation = create_invitation(invited_by=None)
    api.post(DELETION, {"confirmation": closet.owner.email})
    assert not User.objects.exists()
    assert client.get(invitation).status_code == 404
