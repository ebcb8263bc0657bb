import re

import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.core.management import call_command
from django.test import Client

from accounts.models import User
from accounts.services.signup import create_password_path
from tests.accounts.signing_in import PASSWORD, enter, is_inside, read_code
from tests.people import sign_in

ASK = "/accounts/2fa/authenticate/"


@pytest.fixture
def key(user):
    TOTP.activate(user, key := generate_totp_secret())
    return key


def enter_with(code):
    client = Client()
    assert enter(client).url == ASK
    assert not is_inside(client)
    client.post(ASK, {"code": code})
    return is_inside(client)


def test_codes_are_set_up_without_mail_and_a_recovery_code_works_once(user, client):
    enter(client)
    confirming = client.get("/accounts/2fa/totp/activate/").url
    assert "Confirm that it is you" in client.get(confirming).text
    client.post(confirming, {"password": PASSWORD})
    key = re.search(r'id="key" value="(\w+)"', client.get("/accounts/2fa/totp/activate/").text)[1]
    page = client.post("/accounts/2fa/totp/activate/", {"code": read_code(key)}, follow=True)
    spare, *others = re.findall(r"<code>(\d{8})</code>", page.text)

    assert len(others) == 9
    assert [enter_with(spare), enter_with(spare)] == [True, False]

    client.post("/accounts/2fa/totp/deactivate/")
    assert enter(Client()).url == "/"


def test_reloading_the_set_up_keeps_the_key_until_it_is_used(user, client):
    page = "/accounts/2fa/totp/activate/"

    def read_key():
        return re.search(r'id="key" value="(\w+)"', client.get(page).text)[1]

    enter(client)
    client.post(client.get(page).url, {"password": PASSWORD})
    key = read_key()
    assert read_key() == key
    assert client.post(page, {"code": read_code(key)}).url == "/accounts/2fa/recovery-codes/"

    client.post("/accounts/2fa/totp/deactivate/")
    assert read_key() != key


def test_a_code_works_once(key):
    code = read_code(key)
    assert [enter_with("000"), enter_with(code), enter_with(code)] == [False, True, False]


def test_guessing_codes_meets_the_limit(key, client):
    enter(client)
    assert {client.post(ASK, {"code": "000"}).status_code for _ in range(10)} == {200}
    answer = client.post(ASK, {"code": read_code(key)})
    assert (answer.status_code, answer["Retry-After"]) == (429, "300")


def test_a_password_link_does_not_get_round_the_code(key, user, client):
    form = client.get(create_password_path(user=user)).url
    assert client.post(form, dict.fromkeys(["password1", "password2"], "silk and tweed")).url == ASK
    assert not is_inside(client)


def test_the_admin_takes_no_password_from_anyone(key, user, stranger, client):
    fields = {"username": user.email, "password": PASSWORD}
    assert client.post("/admin/login/", fields).url.startswith("/accounts/login/")
    assert not is_inside(client)

    curator = sign_in(stranger)
    assert curator.get("/admin/login/").status_code == 403
    User.objects.update(is_staff=True)
    curator.post("/admin/login/", fields)
    assert stranger.owner.email in curator.get("/more/").text
    assert curator.post("/admin/password_change/").url == "/accounts/password/change/"


def test_the_admin_shows_no_keys_and_can_turn_codes_off(key, user, pages):
    assert pages.get("/admin/mfa/authenticator/").status_code == 404
    pages.post("/admin/accounts/user/", {"action": "turn_off_codes", "_selected_action": user.pk})
    assert enter(Client()).url == "/"


def test_the_command_turns_codes_off(key, user, client):
    call_command("two_factor_off", user.email)
    assert enter(client).url == "/"
