import pytest

from tests.running import IS_FULL_SIZE, run_site, wait_for
from tests.stack.calls import read, wait_until_read
from tests.transfer.files import BACKUP, unpack
from tests.transfer.lives import FEED
from tests.wardrobe.photos.pictures import draw_photo

pytestmark = pytest.mark.stack

EMBEDDED = dict.fromkeys(("DATABASE_URL", "CELERY_BROKER_URL", "WEARLY_S3_BUCKET"), "")


def send(api, name, content):
    job = read(api.post("imports/", files={"file": (name, content)}))

    def has_ended():
        job.update(read(api.get(f"imports/{job['id']}/")))
        return job["status"] not in {"pending", "processing"}

    wait_for(has_ended)
    assert (job["status"], job["problems"]) == ("done", [])
    return job


def test_a_closet_moves_to_an_empty_server_and_back_unchanged(site, api):
    """At full size this goes from PostgreSQL and S3 to SQLite and files, and the other way."""
    send(api, "backup.json", BACKUP)
    read(api.post("calendars/", files={"file": ("work.ics", FEED)}))
    wait_until_read(api, read(api.post("items/", files={"photo": ("a.png", draw_photo())})))
    first = api.get("export/").content

    with run_site(**EMBEDDED) as other, other.connect("moved@example.com") as moved:
        assert (other.data_folder / "wearly.sqlite3").exists()
        assert (site.data_folder / "wearly.sqlite3").exists() != IS_FULL_SIZE
        send(moved, "wearly.zip", first)
        second = moved.get("export/").content
    with site.connect("returned@example.com") as returned:
        send(returned, "wearly.zip", second)
        assert unpack(first) == unpack(second) == unpack(returned.get("export/").content)
        assert send(returned, "wearly.zip", first)["created"] == 0
        deletion = returned.post("account/deletion/", json={"confirmation": "returned@example.com"})
        assert deletion.status_code == 204
    assert unpack(api.get("export/").content) == unpack(first)


def test_a_worker_imports_a_long_sheet_which_is_then_undone(api):
    rows = (f"Blue shirt {number},{'Worn in. ' * 60}" for number in range(600))
    job = send(api, "long.csv", "\n".join(["name,notes", *rows]))
    assert job["created"] == 600
    read(api.post(f"imports/{job['id']}/undo/"))
    assert read(api.get("items/"))["results"] == []
