import ast
import gzip
import json
import re
from pathlib import Path

import pytest
from rest_framework.test import APIClient

from offline.queries.tables import FORMAT, build_tracer
from offline.tracing import UntraceableError
from styling.engine import Piece, rules
from styling.engine.day import Day
from styling.engine.packs import RULES
from tests.clothes import add
from tests.people import connect, sign_in
from wardrobe.models import ColorRow, KeywordRow, KindRow, SituationRow
from wardrobe.services.vocabulary import curate_row

URL = "/api/v1/device/tables/"


def list_names(tables, part):
    return {entry["name"]: entry for entry in tables["vocabulary"][part]}


def trace(function):
    tracer = build_tracer(kinds=["jeans", "shirt"], shades=["#000000"])
    return tracer.nodes.rows[tracer.trace("the rule", function)], tracer.nodes.rows


def test_the_tables_need_a_sign_in_and_name_every_rule(api):
    assert APIClient().get(URL).status_code == 401
    assert api.get(URL).json()["rules"] == {rule.id: rule.title for rule in RULES}


def test_the_tables_hold_every_decision_that_the_device_asks_for_by_name(api):
    folder = Path(__file__).parents[3] / "static/offline/engine"
    code = "".join(path.read_text() for path in folder.rglob("*.js"))
    asked = set(re.findall(r'"([a-z]+\.[a-z]+_[a-z_]+)"', code))
    assert len(asked) > 30
    tables = api.get(URL).json()
    assert asked - {*tables["decisions"], *tables["messages"]} == set()


def test_unchanged_tables_are_not_sent_again_whatever_happens_to_the_items(api, closet):
    first = api.get(URL, headers={"Accept-Encoding": "gzip"})
    add(closet, "White shirt")
    again = api.get(URL, headers={"Accept-Encoding": "gzip", "If-None-Match": first["ETag"]})

    assert json.loads(gzip.decompress(first.content))["format"] == FORMAT
    assert "private" in first["Cache-Control"]
    assert (again.status_code, again.content) == (304, b"")


def test_an_app_is_sent_only_tables_that_it_can_read(closet):
    browser = sign_in(closet)

    assert browser.get(URL, {"reads": FORMAT}).json()["format"] == FORMAT
    for query in ({}, {"reads": FORMAT - 1}, {"reads": "soon"}):
        answer = browser.get(URL, query)
        assert (answer.status_code, answer.content) == (204, b"")


def test_what_staff_curate_reaches_a_device_that_has_older_tables(api):
    etag = api.get(URL)["ETag"]
    kind, color = KindRow.objects.get(name="jeans"), ColorRow.objects.get(name="navy")
    kind.warmth, color.neutral = 5, False
    phrase = KeywordRow(phrase="zorbling", situation="gym")

    situation = SituationRow.objects.get(name="funeral")
    situation.never = ["hat"]

    for row in (kind, color, phrase, situation):
        curate_row(row)
        answer = api.get(URL, headers={"If-None-Match": etag})
        assert answer.status_code == 200
        etag = answer["ETag"]

    tables = answer.json()
    assert list_names(tables, "kinds")["jeans"]["warmth"] == 5
    assert list_names(tables, "colors")["navy"]["neutral"] is False
    assert list_names(tables, "situations")["funeral"]["never"] == ["hat"]
    assert any("zorbling" in each["phrases"] for each in tables["vocabulary"]["keywords"])


def test_a_kind_and_a_wish_of_ones_own_are_in_nobody_elses_tables(api, closet, stranger):
    add(closet, "Red one", kind="zorblet", type="top", slot="upper")
    api.post("/api/v1/wishes/", {"name": "Quuxy boots"})

    mine, theirs = api.get(URL).content, connect(stranger).get(URL).content

    for word in (b"zorblet", b"Quuxy"):
        assert word in mine
        assert word not in theirs


def test_a_table_asks_only_what_its_rule_looks_at():
    def is_heavy(piece: Piece, day: Day) -> bool:
        return piece.warmth > 3

    (sort, path, [(values, then)], otherwise), rows = trace(is_heavy)

    assert (sort, path, values) == ("case", "piece.warmth", [4, 5])
    assert (rows[then], rows[otherwise]) == (("value", True), ("value", False))


def test_a_table_asks_for_each_of_the_traits_that_a_rule_wants_together():
    def is_a_gown(piece: Piece) -> bool:
        return {"dress", "grand"} <= piece.traits

    (*first, trait, then, _), rows = trace(is_a_gown)
    *second, other, yes, no = rows[then]

    assert first == second == ["test", "has", "piece.traits"]
    assert [rows[each][1] for each in (trait, other, yes, no)] == ["dress", "grand", True, False]


def have_no_other_traits(piece: Piece) -> bool:
    return piece.traits <= {"dress", "grand"}


def count_complaints(day: Day) -> int:
    return sum(1 for _ in day.complaints)


def read_the_name(piece: Piece) -> bool:
    return piece.name.startswith("Lucky")


def look_up_the_id(piece: Piece) -> bool:
    return piece.id in {"one", "two"}


def do_sums_on_the_temperature(day: Day) -> float:
    return day.climate.low_f / 2


@pytest.mark.parametrize(
    "function",
    [
        count_complaints,
        read_the_name,
        look_up_the_id,
        do_sums_on_the_temperature,
        have_no_other_traits,
    ],
)
def test_a_rule_that_no_table_can_hold_is_refused_by_name(function):
    with pytest.raises(UntraceableError, match="the rule cannot be made into a table"):
        trace(function)


def test_no_rule_compares_with_is_which_a_stand_in_cannot_notice():
    found = [
        f"{path.name}:{node.lineno}"
        for path in Path(rules.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
        if isinstance(node, ast.Compare)
        for operator, other in zip(node.ops, node.comparators, strict=True)
        if isinstance(operator, ast.Is | ast.IsNot) and not isinstance(other, ast.Constant)
    ]

    assert found == []
