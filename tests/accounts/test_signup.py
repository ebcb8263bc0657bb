import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.utils import timezone

from accounts.models import Invitation, User
from tests.people import open_closet, sign_in
from tests.running import find_free_port

pytestmark = pytest.mark.django_db
PASSWORD = "linen and wool"


def sign_up(client, email, **more):
    return client.post("/accounts/signup/", {"email": email, "password1": PASSWORD, **more})


def make_link(pages, **fields):
    page = pages.post("/accounts/people/", fields, follow=True)
    return re.search(r'id="link" value="http://testserver([^"]+)"', page.text)[1]


def print_links(*arguments):
    call_command(*arguments, stdout=(output := StringIO()))
    return re.findall(r"/accounts/invitation/\S+", output.getvalue())


def test_a_new_site_leads_to_sign_up(client):
    assert client.get("/closet/").url == "/accounts/signup/"


def test_the_first_account_is_the_administrator_and_needs_no_mail(client, mailoutbox):
    assert sign_up(client, "First@Example.com").url == "/"
    assert User.objects.get(email="first@example.com").is_superuser
    assert mailoutbox == []

    again = Client()
    again.post("/accounts/login/", {"login": "FIRST@example.com", "password": PASSWORD})
    assert again.get("/closet/").status_code == 200


@pytest.mark.parametrize(
    ("sent", "zone", "units"),
    [
        ("America/Denver", "America/Denver", "imperial"),
        ("America/Toronto", "America/Toronto", "metric"),
        ("../../nowhere", "UTC", "metric"),
    ],
)
def test_the_browser_sets_the_time_zone_and_units(client, sent, zone, units):
    sign_up(client, "first@example.com", timezone=sent)
    profile = User.objects.get().closet.profile
    assert (profile.timezone, profile.units) == (zone, units)


@pytest.mark.parametrize(
    ("site", "visitor"),
    [
        ({"PUBLIC_URL": "https://wearly.test"}, {}),
        ({"NAMED_HOSTS": ["localhost", "0.0.0.0"]}, {}),
        ({"NAMED_HOSTS": ["wearly.test"]}, {}),
        ({}, {"REMOTE_ADDR": "192.0.2.7"}),
        ({}, {"HTTP_X_FORWARDED_FOR": "127.0.0.1"}),
        ({}, {"HTTP_FORWARDED": "for=192.0.2.7"}),
        ({}, {"HTTP_X_REAL_IP": "192.0.2.7"}),
        ({}, {"SERVER_PROTOCOL": "HTTP/1.0"}),
    ],
    ids=str,
)
def test_a_new_site_that_others_can_reach_needs_the_link(settings, site, visitor):
    for name, value in (site | {"OPEN_SIGNUP": True}).items():
        setattr(settings, name, value)
    client = Client(**visitor)
    assert "wearly invite" in sign_up(client, "quick@example.com").text

    client.get(*print_links("invite"))
    sign_up(client, "first@example.com")
    sign_up(Client(**visitor), "second@example.com")

    rights = dict(User.objects.values_list("email", "is_superuser"))
    assert rights == {"first@example.com": True, "second@example.com": False}


@pytest.mark.parametrize("by_command", [False, True])
def test_the_first_account_ends_every_link_that_was_printed_for_it(client, settings, by_command):
    settings.PUBLIC_URL = "https://wearly.test"
    earlier, later = print_links("invite") + print_links("invite")
    if by_command:
        call_command("token", "first@example.com", "--create")
    else:
        client.get(earlier)
        sign_up(client, "first@example.com")

    assert User.objects.get().is_superuser
    assert [Client().get(link).status_code for link in (earlier, later)] == [404, 404]


def test_of_two_who_send_the_first_form_at_once_the_slower_is_told(settings, monkeypatch):
    settings.PUBLIC_URL = "https://wearly.test"
    (link,), quick, slow = print_links("invite"), Client(), Client()
    assert quick.get(link).url == slow.get(link).url
    # Both have passed the door before either account is saved.
    monkeypatch.setattr("accounts.sign_in.may_sign_up", lambda **_: True)

    sign_up(quick, "quick@example.com")

    assert "Ask the person who runs" in sign_up(slow, "slow@example.com").text
    assert User.objects.get().email == "quick@example.com"


@pytest.mark.parametrize(
    ("host", "public_url", "count"),
    [("127.0.0.1", "", 0), ("localhost", "", 0), ("127.0.0.1", "https://wearly.test", 1)],
)
def test_the_web_part_prints_the_link_while_it_is_needed(
    settings, monkeypatch, host, public_url, count
):
    settings.PUBLIC_URL = public_url
    monkeypatch.setattr("os.execve", lambda *_: None)
    command = ("run", "web", f"--host={host}", f"--port={find_free_port()}")
    assert len(print_links(*command)) == count
    open_closet("first@example.com")
    assert print_links(*command) == []


def test_reloading_people_makes_no_second_invitation_and_shows_no_link(pages):
    answer = pages.post("/accounts/people/")
    assert answer.status_code == 302
    shown, reloaded = pages.get(answer.url), pages.get(answer.url)

    assert ["/invitation/" in each.text for each in (shown, reloaded)] == [True, False]
    assert "no-store" in shown["Cache-Control"]
    assert Invitation.objects.count() == 1


def test_a_link_that_was_not_collected_is_not_shown_to_the_next_account(pages, stranger):
    User.objects.update(is_superuser=True)
    pages.post("/accounts/people/")
    pages.force_login(stranger.owner)
    assert "/invitation/" not in pages.get("/accounts/people/").text


@pytest.mark.parametrize(
    ("path", "step"),
    [
        ("inactive", "Ask the person who runs this Wearly"),
        ("password/reset/key/1-used", "Get a new link"),
        ("password/reset/done", "ask the person who runs this Wearly"),
        ("password/reset/key/done", 'href="/accounts/login/"'),
        ("confirm-email", "Ask again"),
        ("confirm-email/used", "Get a new link"),
    ],
)
def test_no_page_at_the_door_is_a_dead_end(client, path, step):
    assert step in client.get(f"/accounts/{path}/").text


def test_later_people_need_an_invitation(closet, client):
    assert "By invitation" in sign_up(client, "second@example.com").text
    assert User.objects.count() == 1


def test_a_setting_opens_sign_up_without_making_administrators(closet, client, settings):
    settings.OPEN_SIGNUP = True
    sign_up(client, "second@example.com")
    assert not User.objects.get(email="second@example.com").is_staff


def test_an_invitation_works_once(pages):
    link = make_link(pages)
    second, third = Client(), Client()
    assert second.get(link).url == third.get(link).url == "/accounts/signup/"

    sign_up(second, "second@example.com")
    sign_up(third, "third@example.com")

    emails = set(User.objects.values_list("email", flat=True))
    assert emails == {"owner@example.com", "second@example.com"}
    assert third.get(link).status_code == 404


def test_an_invitation_expires(pages, client):
    link = make_link(pages)
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.get(link).status_code == 404


def test_only_an_administrator_invites(stranger):
    assert sign_in(stranger).post("/accounts/people/").status_code == 404
    assert not Invitation.objects.exists()


def test_a_password_is_reset_by_a_link_that_the_administrator_copies(pages, stranger, client):
    assert "sends no mail" in client.get("/accounts/password/reset/").text
    link = make_link(pages, reset=stranger.owner.pk)

    client.post(client.get(link).url, {"password1": PASSWORD, "password2": PASSWORD})

    assert User.objects.get(pk=stranger.owner.pk).check_password(PASSWORD)
    assert "password1" not in Client().get(link, follow=True).text


@pytest.mark.parametrize("path", ["/more/", "/accounts/password/change/", "/accounts/email/"])
def test_account_pages_wear_the_site_s_look(pages, path):
    assert "site/theme.css" in pages.get(path, follow=True).text
