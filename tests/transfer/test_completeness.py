import re
from pathlib import Path

import pytest
from django.apps import apps

from accounts.models import Closet
from transfer import pages
from transfer.archive.tables import TABLES
from transfer.reading.sheets.columns import FIELDS
from transfer.reading.sheets.words import list_words

LEFT_OUT = {
    "accounts.DailyUse": "A count towards this server's plan, which starts again each day.",
    "accounts.LastEdit": "It lets a late change from one of this server's devices yield.",
    "accounts.StoredFile": "The size of a picture, which is measured again on import.",
    "accounts.Tombstone": "It tells this server's devices what was deleted.",
    "offline.Checkpoint": "It lets this server's devices notice a restored backup.",
    "offline.Receipt": "It keeps a device's change from being applied twice.",
    "styling.Appraisal": "A passing question about a piece in a shop, forgotten within a week.",
    "styling.CalendarEntry": "Exported inside its calendar, as `entries`.",
    "styling.Delivery": "A notification on its way, which is sent or given up within hours.",
    "styling.ModelCall": "A passing request to this server's language model, forgotten in a week.",
    "styling.ModelConsent": "It agrees to this server's language model, and to no other.",
    "styling.Packing": "A trip that is being planned on this server.",
    "styling.Scouting": "What some shops had in stock, forgotten within a day.",
    "styling.SpentKey": "It keeps this server from sending a notification twice.",
    "styling.Subscription": "Its address and keys are secrets, for this server alone.",
    "styling.Suggestion": "A copy of an API answer, which is forgotten within days.",
    "transfer.Correction": "How a sheet was read, not what is in the closet.",
    "transfer.Import": "How the closet arrived, not what is in it.",
    "transfer.Trace": "It serves only to undo an import on this server.",
    "wardrobe.BulkChange": "It serves only to undo a change to many items, for a day.",
}
# They mean nothing on another server, or follow from the rest.
FIELDS_LEFT_OUT = {
    "calendars": {"status", "lease", "lease_ends_at", "attempts"},
    "selfies": {"status", "lease", "lease_ends_at", "attempts"},
    "choices": {"undo"},
    "items": {"cover", "last_edits"},
    "trips": {"undo"},
    "morning_email": {"chosen_at", "site_url", "claimed_on", "failed_at"},
    "notification_topics": {"chosen_at", "claimed_on"},
    "photos": {
        *("status", "job", "turn", "lease", "lease_ends_at", "attempts"),
        *("version", "width", "height", "timings", "meaning"),
    },
}


def list_personal_tables():
    """Every table that leads to a closet, however indirectly."""
    found = {Closet}
    while more := {
        model
        for model in apps.get_models()
        if model not in found and any(f.related_model in found for f in model._meta.concrete_fields)
    }:
        found |= more
    return {model._meta.label for model in found - {Closet}}


def test_every_personal_table_is_exported_or_left_out_for_a_reason():
    exported = {table.model._meta.label for table in TABLES}
    assert list_personal_tables() - exported == set(LEFT_OUT)


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.name)
def test_every_field_of_an_exported_table_is_exported_or_named_as_left_out(table):
    meta = table.model._meta
    stored = {field.name for field in (*meta.concrete_fields, *meta.many_to_many)}
    accounted_for = {*table.fields, *table.file_fields, *FIELDS_LEFT_OUT.get(table.name, ())}
    assert stored - accounted_for <= {"id", "closet", "uid", "created_at", "change"}


@pytest.mark.parametrize("table", TABLES, ids=lambda table: table.name)
def test_the_docs_list_every_field_of_an_exported_table(table):
    page = "docs/api/archive.md"
    text = (Path(__file__).parents[2] / page).read_text()
    row = re.search(rf"^\| `{table.name}` \|(.*)", text, re.MULTILINE)[1]
    assert set(re.findall(r"\w+", row)) - {"files"} == set(table.fields), f"List it in {page}."


def test_the_pages_have_words_for_every_column_and_everything_that_is_counted():
    assert set(FIELDS) == set(list_words("headings"))
    assert {table.name for table in TABLES if not table.is_part} <= set(pages.SUBJECTS)
