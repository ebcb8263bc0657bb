import re

import httpx
import pytest

from tests.running import open_client, plan_site, run_site
from tests.stack.calls import upload, wait_until_read

pytestmark = pytest.mark.stack

PUBLIC_URL = "https://wearly.test"
PASSWORD = "correct horse battery"
WHAT_PROXIES_ADD = {
    "caddy": {"Host": "wearly.test", "X-Forwarded-Proto": "https"},
    "unconfigured-nginx": {},
}


class Proxy(httpx.HTTPTransport):
    """The client sees HTTPS and the public name. The site sees plain HTTP on loopback."""

    def __init__(self, site, headers):
        super().__init__()
        self._site, self._headers = site, headers

    def handle_request(self, request):
        headers = request.headers.copy()
        headers.update({"Host": f"127.0.0.1:{self._site.port}"} | self._headers)
        url = self._site.url + request.url.raw_path.decode()
        return super().handle_request(
            httpx.Request(request.method, url, headers=headers, stream=request.stream)
        )


@pytest.fixture(scope="module")
def site():
    with run_site(WEARLY_PUBLIC_URL=PUBLIC_URL, WEARLY_OPEN_SIGNUP="true") as site:
        site.run("token", "first@example.com", "--create")
        yield site


def submit(browser, path, *, origin=PUBLIC_URL, **fields):
    browser.get(path)
    fields["csrfmiddlewaretoken"] = browser.cookies["csrftoken"]
    return browser.post(path, data=fields, headers={"Origin": origin})


@pytest.mark.parametrize("proxy", WHAT_PROXIES_ADD)
def test_one_setting_lets_people_sign_in_behind_a_tls_proxy(site, proxy):
    email = f"{proxy}@example.com"
    with open_client(PUBLIC_URL, transport=Proxy(site, WHAT_PROXIES_ADD[proxy])) as browser:
        submit(browser, "/accounts/signup/", email=email, password1=PASSWORD)
        browser.cookies.clear()
        assert browser.get("/closet/").is_redirect

        assert submit(browser, "/accounts/login/", login=email, password=PASSWORD).is_redirect

        assert browser.get("/closet/").status_code == 200
        assert {cookie.name: cookie.secure for cookie in browser.cookies.jar}["sessionid"]


@pytest.mark.one_size
def test_the_first_account_needs_a_link_from_the_log_which_outlasts_a_restart():
    fields = {"email": "first@example.com", "password1": PASSWORD}
    with (
        plan_site(WEARLY_PUBLIC_URL=PUBLIC_URL) as site,
        open_client(PUBLIC_URL, transport=Proxy(site, {}), follow_redirects=True) as browser,
    ):
        site.start()
        assert "has no account yet" in submit(browser, "/accounts/signup/", **fields).text
        site.stop()
        site.start()
        earlier, later = re.findall(rf"{PUBLIC_URL}/accounts/invitation/\S+", site.log)

        browser.get(earlier)
        submit(browser, "/accounts/signup/", **fields)

        assert browser.get("/accounts/people/").status_code == 200
        assert browser.get(later).status_code == 404


def test_a_form_sent_from_another_site_is_still_refused(site):
    with open_client(PUBLIC_URL, transport=Proxy(site, WHAT_PROXIES_ADD["caddy"])) as browser:
        fields = {"email": "forged@example.com", "password1": PASSWORD}
        response = submit(browser, "/accounts/signup/", origin="https://elsewhere.test", **fields)

    assert response.status_code == 403


def test_picture_links_have_the_public_address(site, api, garments):
    with open_client(
        f"{PUBLIC_URL}/api/v1/",
        headers=api.headers,
        transport=Proxy(site, WHAT_PROXIES_ADD["caddy"]),
    ) as outside:
        item = wait_until_read(outside, upload(outside, garments["Shoes"][0]))

        assert item["image_url"].startswith(f"{PUBLIC_URL}/")
        assert outside.get(item["image_url"]).status_code == 200
