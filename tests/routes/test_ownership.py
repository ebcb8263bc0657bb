from django.test import Client

from tests.clothes import add
from tests.people import connect, sign_in
from tests.routes.furnishing import SECRET, copy_rows
from tests.routes.walking import API, undoing

_PUBLIC = {
    *("healthz", f"{API}schema/", "accounts/password/reset/"),
    *("drawings/<slug:name>.svg", "rules/", "rules/<slug:pack_id>/"),
}
_UNKNOWN = {404, 405}


def test_no_route_lets_anyone_else_into_a_closet(calls, closet, stranger):
    for kind in ("shirt", "chinos", "loafers"):
        add(stranger, f"Grey {kind}")
    before, visitor = copy_rows(closet), Client()
    api, pages = connect(stranger), sign_in(stranger)

    # Reading comes last, to show whatever the writing has smuggled in.
    for call in sorted(calls, key=lambda call: call.method == "GET"):
        answer = call.send(api if call.route.startswith(API) else pages)
        assert answer.status_code < 500 or call.route == f"{API}places/", call
        assert SECRET.lower().encode() not in answer.getvalue().lower(), call
        if _names_a_row(call):
            assert answer.status_code in _UNKNOWN, call

        answer = call.send(visitor)
        is_sent_to_sign_in = answer.get("Location", "").startswith("/accounts/login/")
        is_refused = answer.status_code in {401, *_UNKNOWN} or is_sent_to_sign_in
        assert is_refused or call.route in _PUBLIC, call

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


def _names_a_row(call):
    return "<uuid:" in call.route or _needs_signature(call.route)


def _needs_signature(route):
    return "<int:closet_id>" in route
