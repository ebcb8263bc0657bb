import random

import pytest

from styling.admin import (
    MAX_SYNONYMS,
    check_color,
    check_keyword,
    check_kind,
    check_palette,
    check_situation,
)
from tests.clothes import add
from tests.staff.editing import create, edit, locate, read_problems
from wardrobe.models import ColorRow, Item, KeywordRow, KindRow, PaletteRow, SituationRow
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.starters import load_demo
from wardrobe.vocabulary import terms
from wardrobe.vocabulary.lookup import load_shipped_vocabulary

TABLES = "/api/v1/device/tables/"
TRIAL = "/admin/wardrobe/keywordrow/try/"
GOOD = {
    KindRow: {
        "name": "kirtle",
        "label": "Kirtle",
        "type": "dress",
        "slot": "one_piece",
        "formality": "casual",
        "seasons": ["all"],
    },
    ColorRow: {"name": "woad", "hex": "#334488", "basic": "blue", "family": "indigo"},
    PaletteRow: {"name": "golden", "best": "navy, camel"},
    SituationRow: {
        "name": "regatta",
        "label": "a regatta",
        "occasion": "casual",
        "formality": "smart_casual",
        "least": "casual",
        "most": "business",
        "setting": "outdoors",
        "gist": "a blazer and no black",
        "needs": "a blazer: blazer",
        "never": "black + not accessory\nheeled | jeans",
    },
    KeywordRow: {"phrase": "wobbleball", "situation": "gym"},
}


def find(table, name):
    return table.objects.get(**{"phrase" if table is KeywordRow else "name": name})


def test_every_shipped_row_passes_the_checks(db):
    checks = {
        KindRow: check_kind,
        ColorRow: check_color,
        PaletteRow: check_palette,
        SituationRow: check_situation,
        KeywordRow: check_keyword,
    }
    found = [
        (row, problem)
        for table, check in checks.items()
        for row in table.objects.all()
        for problem in check(row)
    ]
    assert found == []


@pytest.mark.parametrize(
    ("table", "cases"),
    [
        (
            KindRow,
            [
                ({"name": "!!"}, "name: Write “!!” in letters"),
                ({"name": "a {brace}"}, "name: Write “a {brace}” in letters"),
                ({"name": "T Shirt"}, "name: “t shirt” already means “t-shirt”"),
                ({"name": "a b c d e"}, "4 words at most"),
                ({"label": "Slimming dress"}, "label: Wearly speaks kindly of bodies"),
                ({"slot": "shoes"}, "slot: A kind of type dress is worn as one of: one_piece"),
                ({"synonyms": "jeans"}, "synonyms: “jeans” already means “jeans”"),
                ({"synonyms": ",".join(map(str, range(MAX_SYNONYMS + 1)))}, "synonyms at most"),
                ({"seasons": ["all", "winter"]}, "seasons: Choose either"),
                ({"traits": ["always_worn"]}, "traits: Only an accessory"),
                ({"traits": ["sparkly"]}, "traits: Select a valid choice"),
                ({"warmth": 6}, "warmth: Ensure this value is less than or equal to 5"),
                ({"wears_between_washes": 366}, "less than or equal to 365"),
            ],
        ),
        (
            ColorRow,
            [
                ({"hex": "blue"}, "hex: Write it as #1f2a44"),
                ({"name": "red/white"}, "name: Write “red/white” in letters"),
                ({"synonyms": "Navy"}, "already means “navy”"),
                ({"synonyms": "x" * 61}, "60 characters at most"),
            ],
        ),
        (
            PaletteRow,
            [
                ({"name": "Warm-Olive"}, "name: There is already a palette"),
                ({"best": ""}, "best: Name at least one colour"),
                ({"avoid": "navy"}, "avoid: “navy” is already under best"),
            ],
        ),
        (
            KeywordRow,
            [
                ({"phrase": "?!"}, "phrase: A keyword needs at least one letter"),
                ({"phrase": "Weddings!"}, "reads the same as the keyword “wedding”"),
                ({"phrase": "one two three four five six"}, "5 words at most"),
                ({"phrase": "the"}, "in too many sentences"),
                ({"phrase": "tea then cake"}, "would never match"),
                ({"situation": "moon landing"}, "situation: Select a valid choice"),
                ({"priority": 99}, "priority: Choose a priority from"),
            ],
        ),
        (
            SituationRow,
            [
                ({"name": "a {brace}"}, "name: Write “a {brace}” in letters"),
                ({"name": "Funeral"}, "already exists"),
                ({"gist": "something slimming"}, "gist: Wearly speaks kindly of bodies"),
                ({"occasion": "gym"}, "formality: For gym, choose one of: athletic"),
                ({"least": "formal"}, "least: The formality must lie between"),
                ({"most": "versatile"}, "least: The formality must lie between"),
                ({"never": "glittering"}, "never: No piece can be “glittering”"),
                ({"never": "dress+mini"}, "never: No piece can be “dress+mini”"),
                ({"avoids": "dress +"}, "avoids: No piece can be"),
                ({"prefers": "| dress"}, "prefers: No piece can be"),
                ({"allows": "not"}, "allows: No piece can be “not”"),
                ({"needs": "a hat:"}, "needs: No piece can be"),
                ({"takes": "a tie: tie if posh"}, "takes: No piece can be “posh”"),
                ({"turns": "moon landing: moon"}, "turns: There is no situation “moon landing”"),
            ],
        ),
    ],
    ids=["kind", "colour", "palette", "keyword", "situation"],
)
def test_a_bad_row_is_refused_with_its_cause_and_a_good_one_saved(curator, table, cases):
    for changes, cause in cases:
        assert cause in read_problems(curator.post(f"{locate(table)}add/", _fill(table) | changes))
    assert load_vocabulary() == load_shipped_vocabulary()
    assert read_problems(create(curator, table, **GOOD[table])) == ""
    assert load_vocabulary() != load_shipped_vocabulary()


def _fill(table):
    return {"enabled": "on", "warmth": 2, "priority": 0} | GOOD[table]


def test_what_others_rest_on_cannot_be_taken_away(curator, closet):
    add(closet, "Navy blazer")
    for row, changes, cause in [
        (find(KindRow, "shoes"), {"enabled": ""}, "fall back on “shoes”"),
        (find(KindRow, "blazer"), {"enabled": ""}, "theirs would be worn as “jacket”"),
        (find(ColorRow, "black"), {"basic": "blue"}, "basic: This is the last shade of black"),
        (find(ColorRow, "navy"), {"enabled": ""}, "The palette “warm olive” uses “navy”"),
        (find(KeywordRow, "work"), {"enabled": ""}, "stays on and keeps its meaning"),
        (find(KeywordRow, "dinner"), {"situation": "work"}, "stays on and keeps its meaning"),
        (find(SituationRow, "work"), {"enabled": ""}, "stays on and keeps its meaning"),
        (find(SituationRow, "dinner"), {"occasion": "work"}, "stays on and keeps its meaning"),
    ]:
        assert cause in read_problems(edit(curator, row, **changes))
    edit(curator, find(KindRow, "jeans"), name="clogs", type="shoes", slot="shoes")
    assert load_vocabulary().find_kind("jeans") == load_shipped_vocabulary().find_kind("jeans")


def test_only_a_row_that_staff_added_and_switched_off_can_be_deleted(curator):
    def delete(name):
        url = f"{locate(KindRow)}{find(KindRow, name).pk}/delete/"
        return curator.post(url, {"post": "yes"}).status_code

    create(curator, KindRow, **GOOD[KindRow])
    assert delete("kirtle") == 403
    for name in ("kirtle", "gilet"):
        assert read_problems(edit(curator, find(KindRow, name), enabled="")) == ""
    assert (delete("kirtle"), delete("gilet")) == (302, 403)
    assert not KindRow.objects.filter(name="kirtle").exists()


def test_an_edit_can_be_put_back_as_shipped(curator):
    edit(curator, navy := find(ColorRow, "navy"), hex="#000001")
    assert load_vocabulary().find_color("navy").hex == "#000001"
    curator.post(locate(ColorRow), {"action": "restore", "_selected_action": navy.pk})
    assert load_vocabulary() == load_shipped_vocabulary()


def test_an_edit_in_the_admin_changes_the_tables_that_devices_fetch(curator, api):
    before = api.get(TABLES)
    assert api.get(TABLES, headers={"If-None-Match": before["ETag"]}).status_code == 304
    create(curator, KeywordRow, **GOOD[KeywordRow])
    after = api.get(TABLES, headers={"If-None-Match": before["ETag"]})
    assert (after.status_code, after["ETag"] == before["ETag"]) == (200, False)
    assert ("wobbleball" in before.text, "wobbleball" in after.text) == (False, True)


def test_a_situation_that_staff_add_dresses_people_until_it_is_switched_off(curator, closet, api):
    def dress():
        body = {"everyday_request": "Eights", "weather": {"temp_c": 18}}
        return api.post("/api/v1/suggestions/", body).json()

    load_demo(closet=closet)
    assert read_problems(create(curator, SituationRow, **GOOD[SituationRow])) == ""
    assert read_problems(create(curator, KeywordRow, phrase="eights", situation="regatta")) == ""
    result = dress()
    assert result["event"]["situation"] == "regatta"
    assert "navy blazer" in result["summary"]

    assert read_problems(edit(curator, find(SituationRow, "regatta"), enabled="")) == ""
    assert dress()["error"]


@pytest.mark.parametrize(
    "changes",
    [
        {"never": "a dress: dress"},
        {"avoids": "dress if womenswear"},
        {"turns": "funeral"},
    ],
)
def test_a_line_that_the_engine_would_ignore_is_refused(curator, changes):
    (field,) = changes
    assert field in read_problems(create(curator, SituationRow, **GOOD[SituationRow] | changes))


def test_a_trial_shows_the_occasion_the_formality_and_the_keyword(curator):
    def read(phrase):
        return curator.get(TRIAL, {"phrase": phrase}).text

    assert "No keyword decides it" in read("Wobbleball with <b>Sam</b>")
    create(curator, KeywordRow, **GOOD[KeywordRow])
    page = read("Wobbleball with <b>Sam</b>")
    for shown in ("<td>Gym</td>", "<td>Athletic</td>", ">wobbleball</a>", "&lt;b&gt;Sam"):
        assert shown in page
    assert ">Watching sport</a>" in read("my son's football")
    assert "Wearly declines this" in read("what is trending")
    assert "at most 500 characters" in read("a" * 501)
    assert "Null characters" in read("a\0")


def test_whatever_edits_are_accepted_everyone_is_still_dressed(curator, closet, api):
    load_demo(closet=closet)
    chance, accepted = random.Random(8), 0
    owned = KindRow.objects.filter(name__in=Item.objects.values("kind")).order_by("name")
    kinds, colors = list(owned), list(ColorRow.objects.order_by("name"))
    for _ in range(12):
        switch = {"enabled": chance.choice(["", "on"])}
        kind = {
            "formality": chance.choice(list(terms.Formality)),
            "warmth": chance.randrange(7),
            "seasons": chance.sample(list(terms.Season), 1),
            "traits": chance.sample(["bare", "leisure", "worn_alone", "carried", "metal"], 1),
        }
        color = {"hex": f"#{chance.getrandbits(24):06X}", "neutral": chance.choice(["", "on"])}
        for rows, changes in ((kinds, kind), (colors, color)):
            accepted += not read_problems(edit(curator, chance.choice(rows), **switch | changes))
    assert accepted >= 12
    for occasion in terms.Occasion:
        body = {"everyday_request": occasion, "weather": {"temp_c": 15}}
        assert len(api.post("/api/v1/suggestions/", body).json()["recommendation"]) >= 2
