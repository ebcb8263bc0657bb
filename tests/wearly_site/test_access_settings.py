import os
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from wearly_site.configuring import configure_cors, configure_sign_in_provider
from wearly_site.proxy import configure_tls_proxy
from wearly_site.rate_limits import Rate, read_rates

pytestmark = pytest.mark.django_db
ORIGIN = "https://app.test"


def apply(settings, values):
    for name, value in values.items():
        setattr(settings, name, value)


def test_the_checks_for_deployment_pass_with_one_setting():
    own = {"DJANGO_SETTINGS_MODULE": "wearly_site.settings", "WEARLY_PUBLIC_URL": ORIGIN}
    command = [sys.executable, "-m", "wearly_site", "check", "--deploy", "--fail-level=WARNING"]
    checked = subprocess.run(command, env=os.environ | own, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stderr
    assert "no issues (2 silenced)" in checked.stdout


def test_only_a_visitor_who_came_by_http_is_sent_to_https(client, api, settings):
    apply(settings, configure_tls_proxy(ORIGIN))
    plain, secure = (
        client.get("/rules/?a=1", headers={"X-Forwarded-Proto": each}) for each in ("http", "https")
    )
    direct = api.get("/api/v1/items/")

    assert (plain.status_code, plain.url) == (301, f"{ORIGIN}/rules/?a=1")
    assert secure["Strict-Transport-Security"] == "max-age=31536000"
    assert (direct.status_code, direct.wsgi_request.scheme) == (200, "http")


@pytest.mark.parametrize("path", ["/more/", "/admin/", "/api/docs/", "/api/v1/items/", "/nowhere/"])
def test_the_content_policy_allows_no_inline_code_and_no_other_site(pages, path):
    policy = pages.get(path)["Content-Security-Policy"]
    sources = {name: rest for name, *rest in map(str.split, policy.split(";"))}

    assert sources["default-src"] == sources["form-action"] == ["'self'"]
    assert sources["frame-ancestors"] == sources["object-src"] == sources["base-uri"] == ["'none'"]
    del sources["img-src"]
    assert {each for rest in sources.values() for each in rest} == {"'self'", "'none'"}


@pytest.mark.parametrize(
    ("listed", "path", "allowed"),
    [
        ("", "/api/v1/items/", None),
        ("https://other.test", "/api/v1/items/", None),
        ("capacitor://localhost, https://App.test/", "/api/v1/items/", ORIGIN),
        ("*", "/api/v1/items/", "*"),
        ("*", "/closet/", None),
    ],
)
def test_listed_origins_may_call_the_api_but_never_with_cookies(
    client, settings, monkeypatch, listed, path, allowed
):
    monkeypatch.setenv("WEARLY_CORS_ORIGINS", listed)
    apply(settings, configure_cors())
    asking = {"Origin": ORIGIN, "Access-Control-Request-Method": "POST"}
    for answer in (client.options(path, headers=asking), client.get(path, headers=asking)):
        assert answer.get("Access-Control-Allow-Origin") == allowed
        assert "Access-Control-Allow-Credentials" not in answer


@pytest.mark.parametrize(
    ("text", "rate"), [("5/s", Rate(5, 1)), ("20/10M", Rate(20, 600)), ("off", None)]
)
def test_a_rate_is_a_count_per_period(monkeypatch, text, rate):
    monkeypatch.setenv("WEARLY_RATE_API", text)
    assert read_rates()["api"] == rate


@pytest.mark.parametrize(
    ("read", "name", "value"),
    [
        *((read_rates, "WEARLY_RATE_LINKS", each) for each in ("5", "0/m", "5/0m", "5/week")),
        *((configure_cors, "WEARLY_CORS_ORIGINS", each) for each in ("app.test", f"{ORIGIN}/a")),
        (configure_sign_in_provider, "WEARLY_OIDC_ISSUER", ORIGIN),
        (configure_sign_in_provider, "WEARLY_OIDC_CLIENT_ID", "wearly"),
    ],
)
def test_a_bad_value_is_refused_by_name(monkeypatch, read, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name):
        read()
