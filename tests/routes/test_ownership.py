import pytest
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.test import Client
from django.urls import get_resolver, path, re_path

from tests.clothes import add
from tests.people import connect, sign_in
from tests.routes.furnishing import ID, SECRET, copy_rows
from tests.routes.inventing import load_schema
from tests.routes.walking import API, list_calls, undoing
from wardrobe.models import Item

_PUBLIC = {
    *("healthz", "readyz", f"{API}schema/", "accounts/password/reset/"),
    "api/docs/",
    *("manifest.webmanifest", "service-worker.js", "closet/shared/"),
    *("drawings/<slug:name>.svg", "rules/", "rules/<slug:pack_id>/"),
    *("lessons/", "lessons/<slug:lesson_id>/", "glossary/"),
}
_UNKNOWN = {404, 405}


def test_no_route_lets_anyone_else_into_a_closet(calls, closet, stranger):
    for kind in ("shirt", "chinos", "loafers"):
        add(stranger, f"Grey {kind}")
    before = copy_rows(closet)
    api, pages = connect(stranger), sign_in(stranger)

    # Reading comes last, to show whatever the writing has smuggled in.
    for call in sorted(calls, key=lambda call: call.method == "GET"):
        _check_is_closed(call, signed_in=api if call.route.startswith(API) else pages)

    assert copy_rows(closet) == before


def test_the_ids_that_a_stranger_tries_are_real(calls, api, pages):
    """A 404 proves nothing unless the owner gets in. If this fails, `furnish` lacks a row."""
    unreached = {call.route for call in calls if "<uuid:" in call.route}
    for call in calls:
        if call.route in unreached:
            with undoing():
                answer = call.send(api if call.route.startswith(API) else pages)
            if answer.status_code not in _UNKNOWN:
                unreached.remove(call.route)
    assert {route for route in unreached if not _needs_signature(route)} == set()


def _show_to_anyone(request, **_):
    return HttpResponse()


@login_required
def _show_any_item(request, **_):
    return HttpResponse(Item.objects.get(uid=ID).name)


@pytest.mark.parametrize(
    "route",
    [
        path("new/", _show_to_anyone),
        path("new/", _show_any_item),
        path("new/<uuid:uid>/", login_required(_show_to_anyone)),
        path("new/<int:pk>/", login_required(_show_to_anyone)),
        re_path(r"^new/(\d+)/$", login_required(_show_to_anyone)),
        path(f"{API}new/", login_required(_show_to_anyone)),
    ],
    ids=["open", "leaking", "any id", "no sample", "regex", "not in the schema"],
)
def test_a_new_route_that_is_open_or_cannot_be_tried_fails_the_walk(
    route, closet, stranger, monkeypatch
):
    Item.objects.filter(pk=add(closet, f"{SECRET} shirt").pk).update(uid=ID)
    load_schema()
    resolver = get_resolver()
    monkeypatch.setattr(resolver, "url_patterns", [route, *resolver.url_patterns])
    with pytest.raises(AssertionError, match="new/"):
        _check_is_closed(list_calls(closet)[0], signed_in=sign_in(stranger))


def _check_is_closed(call, *, signed_in):
    answer = call.send(signed_in)
    assert answer.status_code < 500 or call.route == f"{API}places/", call
    assert SECRET.lower().encode() not in answer.getvalue().lower(), call
    if _names_a_row(call):
        assert answer.status_code in _UNKNOWN, call

    answer = call.send(Client())
    is_sent_to_sign_in = answer.get("Location", "").startswith("/accounts/login/")
    is_refused = answer.status_code in {401, *_UNKNOWN} or is_sent_to_sign_in
    assert is_refused or call.route in _PUBLIC, call


def _names_a_row(call):
    return "<uuid:" in call.route or _needs_signature(call.route)


def _needs_signature(route):
    return "<int:closet_id>" in route
