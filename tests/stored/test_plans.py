"""A week and a trip that were planned before outfits had states open as they were left.

`2-offline/plans.zip` has a database, its archive, and what that release's API said of both. Its
week has a worn day, two locked ones, a swap, and a locked outfit whose event was then deleted.
"""

import json
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.days import MONDAY, move_to
from tests.running import EMBEDDED, plan_site
from tests.stored import keep
from tests.transfer.files import send_file

KEPT = Path(__file__).parent / "2-offline" / "plans.zip"


def upgrade_and_export(kept):
    with plan_site(is_new=True, WEARLY_SECRET_KEY=keep.SECRET, **EMBEDDED) as site:
        kept.extract("wearly.sqlite3", site.data_folder)
        site.run("prepare")
        site.run("export", keep.EMAIL, site.folder / "now.zip")
        return (site.folder / "now.zip").read_bytes()


@pytest.mark.parametrize(
    "read_archive",
    [
        pytest.param(lambda kept: kept.read("archive.zip"), id="archive"),
        pytest.param(upgrade_and_export, marks=[pytest.mark.stack, pytest.mark.one_size]),
    ],
)
def test_every_outfit_keeps_its_day_key_pieces_lock_and_wear(api, monkeypatch, read_archive):
    with ZipFile(KEPT) as kept:
        archive, then = read_archive(kept), json.loads(kept.read("answers.json"))
    move_to(monkeypatch, MONDAY)
    assert send_file(api, archive, "closet.zip")["status"] == "done"

    days = api.get("/api/v1/plan/").json()["days"]
    # That release had lost sight of this one.
    gala = days[4]["outfits"].pop()
    assert (gala["occasion"], gala["state"]) == ("formal", "locked")
    assert then["week"] == [
        [
            day["date"],
            day["is_locked"],
            sorted([e["key"], sorted(e["item_ids"]), bool(e["wear_id"])] for e in day["outfits"]),
        ]
        for day in days
    ]
    outfits = api.get(f"/api/v1/trips/{then['trip_id']}/plan/").json()["outfits"]
    shown = [[e["date"], e["occasion"], sorted(e["planned_ids"] or e["item_ids"])] for e in outfits]
    assert shown == then["trip"]
