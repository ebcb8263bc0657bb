"""Someone who has another's closet open gains nothing of its owner's account."""

import pytest
from django.urls import reverse

from accounts.models import User
from tests.people import connect, open_closet, sign_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def closets(monkeypatch):
    administrators, guests = open_closet("admin@example.com"), open_closet("guest@example.com")
    connect(administrators)
    assert administrators.owner.is_superuser
    monkeypatch.setattr(User, "closet", administrators)
    return administrators, guests


def test_the_owners_rights_stay_with_the_owner(closets):
    client = sign_in(closets[1])
    assert client.get(reverse("people")).status_code == 404
    assert reverse("admin:index") not in client.get(reverse("more")).text


def test_tokens_are_the_persons_own(closets):
    administrators, guests = closets
    client, token = sign_in(guests), administrators.owner.api_tokens.get()
    assert not client.get(reverse("tokens")).context["tokens"]
    assert client.post(reverse("revoke_token"), {"token": token.pk}).status_code == 404


def test_deleting_an_account_deletes_the_persons_own(closets):
    client, address = sign_in(closets[1]), reverse("delete_account")
    client.post(address, {"confirmation": "admin@example.com"})
    assert User.objects.count() == 2
    client.post(address, {"confirmation": "guest@example.com"})
    assert User.objects.get().email == "admin@example.com"


def test_sync_names_the_person_and_the_open_closet(closets):
    administrators, guests = closets
    account = connect(guests).get("/api/v1/sync/changes/").json()["account"]
    assert account == {"id": str(administrators.profile.uid), "email": "guest@example.com"}
