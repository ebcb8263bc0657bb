import re
import time
from types import SimpleNamespace

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts.models import User
from accounts.services.signup import create_password_path
from tests.accounts.signing_in import PASSWORD, enter, is_inside
from tests.people import open_closet, sign_in
from tests.running import find_free_port

PAGE = "/accounts/email/"


@pytest.fixture
def confirmed(user, client):
    EmailAddress.objects.create(user=user, email=user.email, primary=True)
    enter(client)
    client.post(client.get(PAGE).url, {"password": PASSWORD})
    return client


def change(client, email, again=None):
    return client.post(PAGE, {"email": email, "again": again or email}, follow=True)


def opens(email):
    enter(client := Client(), email)
    return is_inside(client)


def test_only_the_new_address_signs_in(confirmed, user):
    link = create_password_path(user=User.objects.get(pk=user.pk))

    assert "sign in as new@example.com" in change(confirmed, " New@Example.com ").text

    assert is_inside(confirmed)
    assert "password1" not in Client().get(link, follow=True).text
    assert [opens("owner@example.com"), opens("new@example.com")] == [False, True]


def test_a_browser_left_signed_in_cannot_change_it(user, pages):
    assert "Confirm that it is you" in change(pages, "new@example.com").text
    assert User.objects.get().email == "owner@example.com"


@pytest.mark.parametrize(
    ("email", "again", "problem"),
    [
        ("STRANGER@example.com", None, "Another account has this address"),
        ("alias@example.com", None, "Another account has this address"),
        ("new@example.com", "mew@example.com", "The two addresses differ"),
        ("Owner@example.com", None, "This is your address already"),
        ("new", None, "Enter a valid email address"),
        (f"{'a' * 250}@example.com", None, "at most 254 characters"),
    ],
)
def test_a_bad_address_is_refused_with_its_cause(confirmed, stranger, email, again, problem):
    EmailAddress.objects.create(user=stranger.owner, email="alias@example.com")

    assert problem in change(confirmed, email, again).text

    assert EmailAddress.objects.get(primary=True).email == "owner@example.com"
    assert opens("owner@example.com")


def test_addresses_cannot_be_tried_without_end(confirmed, stranger):
    answers = [change(confirmed, stranger.owner.email).status_code for _ in range(11)]
    assert answers == [*[200] * 10, 429]


@pytest.fixture
def link(confirmed, settings, mailoutbox):
    settings.MAIL_IS_CONFIGURED = True
    assert "on its way to new@example.com" in change(confirmed, "New@example.com").text
    return re.search(r"http\S+", mailoutbox[0].body)[0]


@pytest.fixture
def break_mail(settings):
    def break_it():
        settings.MAIL_IS_CONFIGURED = True
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", find_free_port()

    return break_it


def test_with_mail_the_new_address_confirms_and_the_old_one_is_told(confirmed, link, mailoutbox):
    assert "You will sign in as new@example.com" in confirmed.get(link).text
    assert [opens("owner@example.com"), opens("new@example.com")] == [True, False]

    confirmed.post(link)

    assert [opens("owner@example.com"), opens("new@example.com")] == [False, True]
    assert [each.to for each in mailoutbox] == [["new@example.com"], ["owner@example.com"]]
    assert "from owner@example.com to new@example.com" in mailoutbox[1].body
    assert "This link does not work" in confirmed.post(link).text


def test_the_link_is_of_no_use_to_anyone_else(link, stranger):
    assert Client().post(link).url.startswith("/accounts/login/")
    assert sign_in(stranger).post(link).status_code == 404
    assert not User.objects.filter(email="new@example.com").exists()


def test_the_link_expires(confirmed, link, monkeypatch):
    later = time.time() + 3 * 86400 + 1
    monkeypatch.setattr("django.core.signing.time", SimpleNamespace(time=lambda: later))
    assert confirmed.post(link).status_code == 404


def test_signing_out_everywhere_ends_the_link(confirmed, link):
    confirmed.post("/accounts/logout/", {"everywhere": "on"})
    enter(confirmed)
    assert confirmed.post(link).status_code == 404


def test_an_address_that_was_taken_meanwhile_is_refused(confirmed, link, mailoutbox):
    open_closet("new@example.com")
    assert "Another account has this address" in confirmed.post(link, follow=True).text
    assert (opens("owner@example.com"), len(mailoutbox)) == (True, 1)


def test_mail_that_cannot_be_sent_is_said_and_changes_nothing(confirmed, break_mail):
    break_mail()
    assert "could not be sent" in change(confirmed, "new@example.com").text
    reset = Client().post("/accounts/password/reset/", {"email": "owner@example.com"}, follow=True)
    assert "could not be sent" in reset.text
    assert opens("owner@example.com")


def test_an_old_address_that_takes_no_mail_does_not_stop_the_move(confirmed, link, break_mail):
    break_mail()
    assert "sign in as new@example.com" in confirmed.post(link, follow=True).text
