"""Stored rows that no export shows: jobs in flight, devices' receipts, keywords and permissions."""

import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.running import EMBEDDED, plan_site

pytestmark = pytest.mark.stack

KEPT = Path(__file__).resolve().parents[1] / "stored" / "2-offline"
# One row in each state that the release knew.
EARLIER_ROWS = """
CREATE TEMP TABLE n AS SELECT column1 AS id, printf('%032d', column1) AS uid,
    (SELECT min(id) FROM accounts_closet) AS closet, '2024-07-01 12:00:00' AS at
    FROM (VALUES (11), (12), (13), (14));
INSERT INTO styling_appraisal (id, uid, closet_id, created_at, name, kind, color, pattern, brand,
    currency, source_url, picture, cutout, embedding, is_being_read)
    SELECT id, uid, closet, at, '', '', '', '', '', '', '', '', '', x'', id = 11 FROM n;
INSERT INTO styling_modelcall (id, uid, closet_id, created_at, purpose, subject, sent, reply,
    failure, started_at, finished_at)
    SELECT id, uid, closet, at, 'scouting', '{}', '{}', '', iif(id = 14, 'busy', ''),
    iif(id > 11, at, NULL), iif(id > 12, at, NULL) FROM n;
INSERT INTO styling_scouting (id, uid, closet_id, created_at, kind, color, shelves, call_id,
    further_shelves)
    SELECT id, uid, closet, at, 'coat', '', iif(id > 11, '{}', NULL), iif(id > 12, 13, NULL),
    iif(id > 13, '{}', NULL) FROM n;
INSERT INTO transfer_receipt (id, uid, closet_id, created_at, outcome, errors)
    SELECT id, uid, closet, at, 'applied', '{}' FROM n WHERE id = 11;
INSERT INTO transfer_checkpoint (id, uid, closet_id, created_at, change)
    SELECT id, uid, closet, at, 7777 FROM n WHERE id = 11;
INSERT INTO accounts_user_user_permissions (user_id, permission_id)
    SELECT (SELECT min(id) FROM accounts_user), id FROM auth_permission
    WHERE codename IN ('view_receipt', 'change_keywordrow');
INSERT INTO wardrobe_keywordrow (enabled, curated, phrase, occasion, formality, priority, comfort)
    VALUES (1, 1, 'wobbleball', 'gym', 'athletic', 1, 0),
    (1, 1, 'town funeral', 'formal', 'formal', 2, 0);
"""
CHECK_ROWS = """
from accounts.models import User
from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from offline.models import Checkpoint, Receipt
from wardrobe.models import KeywordRow

for name, expected in {
    "Appraisal": "waiting done done done",
    "ModelCall": "waiting working done failed",
    "Scouting": "waiting done waiting done",
}.items():
    table = apps.get_model("styling", name)
    rows = table.objects.filter(pk__gt=10).order_by("pk")
    assert [row.status for row in rows] == expected.split(), name
    assert {*table.list_claimable(pk__gt=10)} == {row for row in rows if row.is_under_way}, name
assert [*apps.get_model("styling", "Calendar").objects.values_list("status")] == [("done",)]
assert Receipt.objects.get(pk=11).outcome == "applied"
assert Checkpoint.objects.get(pk=11).change == 7777
assert dict(KeywordRow.objects.filter(curated=True).values_list("phrase", "situation")).items() >= {
    ("wobbleball", "gym"), ("town funeral", "funeral")
}
assert {"offline.view_receipt", "wardrobe.change_situationrow"} <= {
    f"{each.content_type.app_label}.{each.codename}"
    for each in User.objects.earliest("pk").user_permissions.all()
}
moved = ContentType.objects.filter(model__in=["checkpoint", "receipt"])
assert [each.app_label for each in moved] == ["offline"] * 2
"""


@contextmanager
def plan_earlier_site():
    with plan_site(is_new=True, **EMBEDDED) as site, ZipFile(KEPT / "data.zip") as file:
        file.extractall(site.data_folder)
        with closing(sqlite3.connect(site.data_folder / "wearly.sqlite3")) as database:
            database.executescript(EARLIER_ROWS)
        yield site


@pytest.mark.one_size
def test_an_upgrade_keeps_jobs_in_flight_receipts_and_permissions():
    with plan_earlier_site() as site:
        site.run("migrate")
        site.run("shell", "--command", CHECK_ROWS)


def test_so_does_a_backup_from_before_the_upgrade():
    with plan_earlier_site() as earlier, plan_site(is_new=True) as site:
        earlier.run("backup", site.folder / "earlier.zip")
        with ZipFile(site.folder / "earlier.zip") as file:
            assert "rows/transfer.Receipt.jsonl" in file.namelist()
        site.run("restore", site.folder / "earlier.zip")
        site.run("shell", "--command", CHECK_ROWS)
