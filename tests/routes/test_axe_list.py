"""A new page must be put in front of axe."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.http import HttpResponse
from django.urls import URLResolver, get_resolver, path, resolve

from tests.browser import pages as listed
from tests.days import MONDAY
from tests.routes.furnishing import ID
from tests.routes.walking import API

# These answer a GET with a redirect, a file or a part of a page, or not at all.
_NOT_PAGES = {
    *("export", "appraisal_picture", "wish_picture", "signed_wish_picture", "shop_picture"),
    *("picture", "signed_picture", "drawing", "flatlay", "manifest", "service_worker"),
    *("joined", "selfie_picture", "match_pieces"),
    *("arranged_flatlay", "download_outfit", "draft_outfit"),
    *("appraisal_progress", "scouting_progress", "add_progress", "await_photo", "split_done"),
    *(
        "trip_progress",
        "trip_days",
        "trip_pieces",
        "preview_outfit",
        "offer_exchanges",
        "place_matches",
    ),
    *("health", "readyz", "metrics", "admin/password_change/", "mfa_download_recovery_codes"),
    # Sign-in by emailed code is off.
    "account_confirm_login_code",
    *("account_request_reauthentication_code", "account_confirm_reauthentication_code"),
}
_REDIRECTS = ("accounts/oidc/", "accounts/social/")


def test_axe_sees_every_page(pages):
    assert _list_unseen(pages) == []


def test_a_new_page_is_noticed(pages, monkeypatch):
    resolver, new = get_resolver(), path("new/<uuid:uid>/", lambda *_, **__: HttpResponse())
    monkeypatch.setattr(resolver, "url_patterns", [new, *resolver.url_patterns])
    assert "new/<uuid:uid>/" in _list_unseen(pages)


@pytest.mark.parametrize("name", sorted(set(listed.ON_A_JOURNEY.values())))
def test_the_journeys_take_axe_along(name):
    assert "list_faults(" in Path(listed.__file__).with_name(name).read_text()


def _list_unseen(client):
    """Add each to tests/browser/pages.py, or above if it is no page."""
    furnished = [each for part in listed.FURNISHED.values() for each in part]
    paths = {*furnished, *listed.SIGNED_OUT, *listed.REFUSALS} - {"/nowhere/"}
    seen = {resolve(urlsplit(each).path).route for each in paths} | set(listed.ON_A_JOURNEY)
    return [
        route
        for route, pattern in _list_patterns(get_resolver())
        if route not in seen
        and not route.startswith((API, *_REDIRECTS))
        and (pattern.name or route) not in _NOT_PAGES
        and client.get(_fill_in(route)).status_code != 405
    ]


def _fill_in(route):
    samples = {"uuid": ID, "date": MONDAY}
    return "/" + re.sub(r"<(\w+):\w+>", lambda part: str(samples.get(part[1], 1)), route)


def _list_patterns(resolver, prefix=""):
    """The admin's own pages are in tests/browser/test_curation.py."""
    for each in resolver.url_patterns:
        route = prefix + str(each.pattern).removeprefix("^")
        if not isinstance(each, URLResolver):
            yield route, each
        elif each.app_name != "admin":
            yield from _list_patterns(each, route)
