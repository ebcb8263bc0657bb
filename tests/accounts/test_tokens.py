import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone
from rest_framework.test import APIClient

from accounts.models import ApiToken, User
from accounts.services.signup import create_password_path
from tests.accounts.signing_in import PASSWORD, enter, is_inside
from tests.people import connect, sign_in

pytestmark = pytest.mark.django_db


def print_token(*arguments):
    output = StringIO()
    call_command("token", *arguments, stdout=output)
    return output.getvalue()


def list_items(token):
    return APIClient().get("/api/v1/items/", headers={"Authorization": f"Bearer {token}"})


def test_the_command_prints_a_working_token_alone_and_stores_only_its_digest():
    (token,) = print_token("new@example.com", "--create").split()
    assert list_items(token).json() == {"results": [], "next": None}
    assert token not in str(ApiToken.objects.values().get())


def test_the_command_makes_no_account_unless_asked():
    with pytest.raises(CommandError, match="--create"):
        print_token("new@example.com")
    with pytest.raises(CommandError, match="not an email address"):
        print_token("new", "--create")
    assert not User.objects.exists()


def test_no_token_or_a_wrong_one_is_a_401(closet):
    assert APIClient().get("/api/v1/items/").status_code == 401
    assert list_items("wearly_wrong").status_code == 401


def test_a_deactivated_account_s_token_stops_working(api, closet):
    User.objects.update(is_active=False)
    assert api.get("/api/v1/items/").status_code == 401


def test_a_read_only_token_cannot_write(closet):
    reader = connect(closet, read_only=True)
    assert reader.get("/api/v1/items/").status_code == 200
    assert reader.post("/api/v1/items/", {"name": "Tee", "type": "top"}).status_code == 403


def make_token(pages, **fields):
    sent = {"name": "Laptop", "access": "full"} | fields
    page = pages.post("/accounts/tokens/", sent, follow=True)
    return page, next(iter(re.findall(r'id="secret" value="([^"]+)"', page.text)), None)


def test_the_page_shows_a_token_once_notes_its_use_and_revokes_it(pages):
    page, secret = make_token(pages, name="<b>Laptop</b>")
    assert page.redirect_chain == [("/accounts/tokens/", 302)]
    assert "no-store" in page["Cache-Control"]
    assert "no use recorded" in page.text
    assert list_items(secret).status_code == 200

    listing = pages.get("/accounts/tokens/").text
    assert "last used" in listing
    assert secret not in listing
    assert "<b>" not in listing

    pages.post("/accounts/tokens/revoke/", {"token": ApiToken.objects.get().pk})
    assert list_items(secret).status_code == 401


def test_the_page_gives_the_access_that_was_chosen_and_each_name_once(pages):
    make_token(pages)
    make_token(pages, name="Display", access="read")
    page, secret = make_token(pages)
    assert (secret, "a token of this name" in page.text) == (None, True)
    access = dict(ApiToken.objects.values_list("name", "read_only"))
    assert access == {"Laptop": False, "Display": True}


def test_the_page_makes_only_so_many(pages, api, monkeypatch):
    monkeypatch.setattr("accounts.services.secrets.MAX_TOKENS", 1)
    assert "Revoke one first" in make_token(pages)[0].text


def test_nobody_else_sees_or_revokes_a_token(pages, stranger):
    make_token(pages)
    other = sign_in(stranger)
    assert "Laptop" not in other.get("/accounts/tokens/").text
    for number in (ApiToken.objects.get().pk, "x", "9" * 30):
        assert other.post("/accounts/tokens/revoke/", {"token": number}).status_code == 404
    assert ApiToken.objects.exists()


def test_use_is_noted_once_a_minute(api):
    for seconds, is_noted in [(-30, False), (90, True)]:
        ApiToken.objects.update(last_used_at=(then := timezone.now() - timedelta(seconds=seconds)))
        api.get("/api/v1/items/")
        assert (ApiToken.objects.get().last_used_at != then) == is_noted


NEW_PASSWORD = dict.fromkeys(["password1", "password2"], "silk and tweed")


def works(api):
    return api.get("/api/v1/items/").status_code == 200


@pytest.mark.parametrize("by_mail", [False, True])
def test_a_reset_ends_the_account_s_tokens(
    user, api, stranger, client, settings, mailoutbox, by_mail
):
    other, link = connect(stranger), create_password_path(user=user)
    if by_mail:
        settings.MAIL_IS_CONFIGURED = True
        client.post("/accounts/password/reset/", {"email": user.email})
        link = re.search(r"http\S+", mailoutbox[0].body)[0]
    form = client.get(link).url
    assert works(api)

    client.post(form, NEW_PASSWORD | {"keeps_tokens": "on"})

    assert [works(api), works(other)] == [False, True]


@pytest.mark.parametrize(
    ("fields", "are_kept"),
    [({}, False), ({"keeps_tokens": "on"}, True), ({"oldpassword": "wrong"}, True)],
)
def test_a_change_of_password_ends_tokens_unless_they_are_kept(user, api, pages, fields, are_kept):
    assert "Keep my API tokens" in pages.get("/accounts/password/change/").text
    pages.post("/accounts/password/change/", NEW_PASSWORD | {"oldpassword": PASSWORD} | fields)
    assert works(api) == are_kept


def test_signing_out_everywhere_ends_the_account_s_sessions_and_tokens(user, api, stranger):
    others = sign_in(stranger), connect(stranger)
    for _ in range(2):
        here, there = Client(), Client()
        enter(here), enter(there)
        assert is_inside(there)

        page = here.post("/accounts/logout/", {"everywhere": "on"}, follow=True)

        assert "signed out everywhere" in page.text
        assert not any([is_inside(here), is_inside(there), works(api)])
    assert [is_inside(others[0]), works(others[1])] == [True, True]


def test_signing_out_here_leaves_the_rest(closet, api, pages):
    sign_in(closet).post("/accounts/logout/")
    assert [is_inside(pages), works(api)] == [True, True]
