"""Someone acts on rows of their own, and names a neighbour's row in the body."""

import re
import uuid
from dataclasses import replace

import pytest

from accounts.models import OwnedQuerySet, OwnedRow
from tests.routes.furnishing import ID, copy_rows, find_scouted_id, furnish, list_personal_tables
from tests.routes.inventing import BLANK, leave_blanks, list_body_shapes
from tests.routes.walking import API, is_in_schema, list_operations, undoing
from wardrobe.models import Item

THEIR_ID = uuid.UUID("0a1b2c3d-0000-4000-8000-00000000beef")
NOBODY_S_ID = uuid.UUID("0a1b2c3d-0000-4000-8000-00000000dead")
NEW_ID = uuid.UUID("0a1b2c3d-0000-4000-8000-00000000cafe")
THEIR_SECRET = "Quixote"
_VARYING = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}|\d\d:\d\d:\d\d\.\d+|http://testserver[^\"]+")


@pytest.fixture
def neighbor(calls, stranger):
    furnish(stranger, id=THEIR_ID, secret=THEIR_SECRET)
    return stranger


def list_probes(calls):
    """A call for each place in a body that takes an id, with `BLANK` in that place."""
    for call in calls:
        if is_in_schema(call.route):
            shapes = list_body_shapes(list_operations(call.route)[call.method.lower()])
            for media_type, shape in shapes.items():
                for at, body in leave_blanks(shape):
                    if at == ("id",):
                        body = call.body | body
                    probe = replace(call, body=body, is_json=media_type == "application/json")
                    yield f"{call} {'.'.join(at)}", probe


def fill(value, id):
    if isinstance(value, dict):
        return {name: fill(each, id) for name, each in value.items()}
    if isinstance(value, list):
        return [fill(each, id) for each in value]
    return str(id) if value == BLANK else value


def send(probe, api, *, id):
    """Whether it was carried out, and the answer without what differs each time."""
    answer = replace(probe, body=fill(probe.body, id)).send(api)
    text = _VARYING.sub("…", answer.text)
    assert answer.status_code < 500, probe
    # Sync says "refused" of a change. In an import's answer it is only the name of a count.
    is_refused = re.search('"refused"(?!:)', text)
    return answer.status_code < 300 and not is_refused, f"{answer.status_code} {text}"


def list_crossings(closet):
    """The links from this closet's rows to another's."""
    return [
        str(field)
        for table in list_personal_tables()
        for field in table._meta.get_fields()
        if field.concrete and field.is_relation and issubclass(field.related_model, OwnedRow)
        if table.objects.filter(closet=closet, **{f"{field.name}__closet__gt": closet.pk}).exists()
    ]


def list_leaks(probes, *, api, closet, neighbor):
    before, their_find = copy_rows(neighbor), find_scouted_id(neighbor)
    for label, probe in probes:
        theirs = their_find if label.endswith("find_id") else THEIR_ID
        with undoing():
            _, for_nobody = send(probe, api, id=NOBODY_S_ID)
        with undoing():
            is_done, answer = send(probe, api, id=theirs)
            if answer != for_nobody or THEIR_SECRET in answer:
                yield f"{label} tells their id from an unknown one"
            if is_done and (copy_rows(neighbor) != before or list_crossings(closet)):
                yield f"{label} reaches their rows"


def test_another_closet_s_id_in_a_body_is_like_an_unknown_one(calls, api, closet, neighbor):
    assert list(list_leaks(list_probes(calls), api=api, closet=closet, neighbor=neighbor)) == []


def test_each_body_is_accepted_with_an_id_of_one_s_own(calls, api, closet):
    """A refusal proves nothing if the request is refused for another reason."""
    items = Item.objects.of(closet).values_list("uid", flat=True)
    own = [ID, NEW_ID, find_scouted_id(closet), *items]

    def is_accepted(probe, id):
        with undoing():
            return send(probe, api, id=id)[0]

    probes = list(list_probes(calls))
    assert [label for label, each in probes if not any(is_accepted(each, id) for id in own)] == []
    assert {
        f"POST /{API}suggestions/ rejection_reasons.item_id",
        f"POST /{API}sync/changes/ changes.edit_item.fields.linked_id",
    } <= dict(probes).keys()


def test_no_form_takes_another_closet_s_id(calls, pages, closet, neighbor):
    before = copy_rows(neighbor)
    for call in calls:
        if not call.route.startswith(API):
            theirs = dict.fromkeys(call.query or call.body, str(THEIR_ID))
            with undoing():
                answer = replace(call, **{"body" if call.body else "query": theirs}).send(pages)
                assert answer.status_code < 500, call
                assert THEIR_SECRET.encode() not in answer.getvalue(), call
                if call.body and answer.status_code < 400:
                    assert (copy_rows(neighbor), list_crossings(closet)) == (before, []), call


def test_a_look_up_that_forgets_the_closet_is_noticed(calls, api, closet, neighbor, monkeypatch):
    scoped = OwnedQuerySet.of
    monkeypatch.setattr(
        OwnedQuerySet,
        "of",
        lambda rows, one: rows.all() if rows.model is Item else scoped(rows, one),
    )
    probes = [each for each in list_probes(calls) if "delete_item.item_id" in each[0]]
    assert list(list_leaks(probes, api=api, closet=closet, neighbor=neighbor)) == [
        f"POST /{API}sync/changes/ changes.delete_item.item_id reaches their rows"
    ]


def test_an_object_that_could_hide_an_id_must_be_described():
    with pytest.raises(AssertionError, match="`extras`"):
        list(leave_blanks({"properties": {"extras": {"type": "object"}}}))
