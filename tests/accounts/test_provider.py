import httpx
import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from allauth.socialaccount.models import SocialAccount
from django.test import Client

from accounts.models import Invitation, User
from accounts.services.secrets import create_invitation
from tests.accounts.provider import run_provider
from tests.accounts.signing_in import is_inside
from wearly_site.configuring import configure_sign_in_provider

pytestmark = pytest.mark.django_db
LEAVE, FORM = "/accounts/oidc/sso/login/", "/accounts/3rdparty/signup/"


@pytest.fixture
def use_provider(settings, monkeypatch):
    def use_provider(provider):
        for name, value in provider.variables.items():
            monkeypatch.setenv(name, value)
        settings.SOCIALACCOUNT_PROVIDERS = configure_sign_in_provider()
        return provider

    return use_provider


@pytest.fixture
def provider(use_provider):
    with run_provider() as provider:
        yield use_provider(provider)


def fetch_way_back(client, **fields):
    target = client.post(LEAVE, fields)["Refresh"].partition("url=")[2]
    with httpx.Client(trust_env=False, verify=False) as browser:
        return browser.get(target).headers["Location"]


def visit(client, **fields):
    return client.get(fetch_way_back(client, **fields))


def invite(client):
    client.get(create_invitation(invited_by=None))


def test_without_a_provider_there_is_no_trace_of_one(client, pages):
    assert "Continue with" not in client.get("/accounts/login/").text
    assert "Single sign-on" not in pages.get("/more/").text
    assert client.post(LEAVE).status_code == 404


def test_an_invited_person_signs_up_and_later_in(provider, closet, client):
    invite(client)
    assert "Continue with Household" in client.get("/accounts/signup/").text
    assert visit(client).url == FORM
    client.post(FORM, {"email": "new@example.com", "timezone": "Asia/Tokyo"})

    user = User.objects.get(email="new@example.com")
    assert user.closet.profile.timezone == "Asia/Tokyo"
    assert not any([user.is_staff, user.has_usable_password(), Invitation.objects.exists()])
    again = Client()
    assert visit(again, next="/closet/").url == "/closet/"
    assert is_inside(again)


def test_closed_sign_up_is_closed_to_the_provider_too(provider, closet, client, settings):
    assert "By invitation" in visit(client).text
    client.post(FORM, {"email": "new@example.com"})
    assert User.objects.count() == 1

    settings.OPEN_SIGNUP = True
    assert visit(client).url == FORM


def test_an_invitation_that_was_used_meanwhile_opens_nothing(provider, closet, client):
    invite(client)
    visit(client)
    Invitation.objects.all().delete()
    assert "By invitation" in client.post(FORM, {"email": "new@example.com"}).text
    assert User.objects.count() == 1


def test_the_same_address_is_not_enough_to_enter_an_account(provider, closet, client):
    provider.person["email"] = closet.owner.email
    invite(client)
    visit(client)
    assert "already exists" in client.post(FORM, {"email": closet.owner.email}).text
    assert not is_inside(client)


def test_an_account_connects_and_disconnects_the_provider(provider, user, pages):
    visit(pages, process="connect")
    assert "new@example.com" in pages.get("/accounts/3rdparty/").text
    visit(client := Client())
    assert user.email in client.get("/more/").text

    pages.post("/accounts/3rdparty/", {"account": SocialAccount.objects.get().pk})
    assert "By invitation" in visit(Client()).text


@pytest.mark.parametrize("is_stored_by_sub_alone", [False, True])
def test_a_connection_holds_only_for_the_issuer_that_made_it(
    provider, use_provider, user, pages, is_stored_by_sub_alone
):
    visit(pages, process="connect")
    if is_stored_by_sub_alone:
        SocialAccount.objects.update(uid=provider.person["sub"])

    with run_provider() as other:
        assert use_provider(other).person["sub"] == provider.person["sub"]
        assert "By invitation" in visit(namesake := Client()).text
        assert not is_inside(namesake)

    use_provider(provider)
    visit(own := Client())
    assert user.email in own.get("/more/").text


def test_a_sub_that_is_another_connection_s_key_opens_nothing(provider, user, pages, client):
    visit(pages, process="connect")
    provider.person["sub"] = SocialAccount.objects.get().uid
    visit(client)
    assert not is_inside(client)


def test_the_provider_does_not_get_round_two_factor_codes(provider, user, pages, client):
    visit(pages, process="connect")
    TOTP.activate(user, generate_totp_secret())
    assert visit(client).url == "/accounts/2fa/authenticate/"
    assert not is_inside(client)


@pytest.mark.parametrize("claims", [{"aud": "another"}, {"iss": "http://127.0.0.1:1"}, {"exp": 1}])
def test_a_token_that_is_not_for_this_site_and_time_is_refused(provider, client, claims):
    provider.claims = claims
    assert "Not signed in" in visit(client).text


def test_the_way_back_works_only_in_the_browser_that_left(provider, client):
    assert "Not signed in" in Client().get(fetch_way_back(client)).text


@pytest.mark.parametrize("answer", [{"status": 500}, {"body": "<html>"}, {"body": {}}])
def test_a_provider_that_is_out_of_order_gets_a_sentence(provider, client, answer):
    way_back = fetch_way_back(client)
    provider.server.answer("/.well-known/openid-configuration", **answer)
    for page in (client.get(way_back), client.post(LEAVE)):
        assert (page.status_code, "did not answer" in page.text) == (503, True)


def test_the_provider_makes_no_administrator_without_the_link(provider, client, settings):
    settings.PUBLIC_URL, settings.OPEN_SIGNUP = "https://wearly.test", True
    assert "has no account yet" in visit(client).text

    invite(client)
    client.post(visit(client).url, {"email": "new@example.com"})
    assert User.objects.get().is_superuser
