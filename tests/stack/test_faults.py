"""Photos keep arriving while parts of the site are killed, and while its disk fills."""

import hashlib
import os
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, count
from pathlib import Path

import httpx
import pytest

from tests.running import EMBEDDED, IS_FULL_SIZE, plan_site, run_site, wait_for
from tests.stack.calls import read, upload, wait_until_read
from tests.stack.inside import BEAT, JOB_WORKER, PHOTO_WORKER, WEB, kill, list_processes, query
from wardrobe.models import Job

pytestmark = pytest.mark.stack

# At least five for each fault, so that two are still on their way when it strikes.
PHOTOS = 70
SENDERS = 3
SERVICES = Path(__file__).resolve().parents[2] / "scripts/services"


def list_photos(garments):
    photos = {
        hashlib.sha256(p.read_bytes()).hexdigest(): p
        for p in sorted(chain(*garments.values()))[: 2 * PHOTOS]
    }
    return dict(list(photos.items())[:PHOTOS])


def send(api, photo):
    """As the browser does: again and again, until the site says that it has the photo."""

    def try_once():
        with suppress(httpx.TransportError):
            answer = api.post("items/", files={"photo": (photo.name, photo.read_bytes())})
            assert answer.status_code in {200, 201, 503}, answer.text
            return answer.is_success and answer.json()["id"]

    return wait_for(try_once)


def upload_through(faults, *, site, photos):
    """Each fault strikes in the middle of a batch."""
    acknowledged, paths = [], list(photos.values())
    with site.connect("ada@example.com") as api, ThreadPoolExecutor(SENDERS) as senders:
        for number, strike in enumerate(faults):
            batch = [senders.submit(send, api, path) for path in paths[number :: len(faults)]]
            batch[1].result()
            strike()
            acknowledged += [sending.result() for sending in batch]
        # Refinement waits for rembg's weights, which these tests do not fetch.
        owed = f"SELECT 1 FROM wardrobe_photo WHERE job < {Job.REFINE}"
        wait_for(lambda: not query(site, owed))
        items = [read(api.get(f"items/{each}/")) for each in acknowledged]

    assert len(set(acknowledged)) == PHOTOS
    assert query(site, "SELECT count(*) FROM wardrobe_item") == [(PHOTOS,)]
    assert sorted(query(site, "SELECT sha256 FROM wardrobe_photo")) == sorted(zip(photos))
    assert {item["classification_status"] for item in items} <= {"done", "needs_review"}
    assert "none missing" in site.run("doctor").stdout


def kill_outright(site):
    for process in list_processes(site):
        with suppress(ProcessLookupError):
            os.kill(process, signal.SIGKILL)
    site.process.wait()
    wait_for(lambda: not list_processes(site))
    site.start()


@contextmanager
def own_services(monkeypatch):
    """Other tests are using the first set."""
    port = int(os.environ.get("WEARLY_SERVICES_PORT", 24300)) + 10
    monkeypatch.setenv("WEARLY_SERVICES_PORT", str(port))
    try:
        for line in subprocess.check_output([SERVICES, "start"], text=True).splitlines():
            monkeypatch.setenv(*line.removeprefix("export ").split("=", 1))
        yield lambda name: subprocess.run([SERVICES, "crash", name], check=True)
    finally:
        subprocess.run([SERVICES, "stop"], check=True)


def test_every_acknowledged_photo_ends_as_one_finished_item(garments, monkeypatch):
    photos = list_photos(garments)
    if not IS_FULL_SIZE:
        with run_site() as site:
            parts = [partial(kill, site, part) for part in (PHOTO_WORKER, WEB)]
            upload_through([*parts, partial(kill_outright, site)] * 3, site=site, photos=photos)
        return
    with own_services(monkeypatch) as crash, run_site(is_new=True) as site:
        parts = [partial(kill, site, part) for part in (PHOTO_WORKER, WEB, JOB_WORKER, BEAT)]
        services = [partial(crash, name) for name in ("valkey", "postgres", "s3")]
        upload_through([*parts, *services] * 2, site=site, photos=photos)


@contextmanager
def small_disk(site):
    """Put the site's data on 96 MB that only its own processes see, and yield the way in."""
    site.data_folder.mkdir()
    mount = 'mount -t tmpfs -o size=96m disk "$0" && echo mounted && read _'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, site.data_folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("This machine allows no user namespaces.")
        site.wrapper = ("nsenter", f"-t{holder.pid}", "-U", "-m", "--preserve-credentials")
        yield Path(f"/proc/{holder.pid}/root{site.data_folder}")
        site.stop()


def fill(path):
    with suppress(OSError), path.open("ab", buffering=0) as ballast:
        while True:
            ballast.write(bytes(64 * 1024))


@pytest.mark.one_size
def test_a_full_disk_gives_a_clear_error_and_loses_nothing(garments):
    with plan_site(is_new=True, **EMBEDDED) as site, small_disk(site) as disk:
        site.start()
        with site.connect("ada@example.com") as api:
            first = wait_until_read(api, upload(api, garments["Shirt"][0]))
            fill(disk / "ballast")

            photo, notes = garments["Shirt"][1], {"notes": "long " * 200}
            refused = api.post("items/", files={"photo": (photo.name, photo.read_bytes())})
            # The database has some room of its own, and uses that up first.
            edits = (
                api.post("items/", json={"name": f"Shirt {n}", "type": "top", **notes})
                for n in count()
            )
            for answer in (refused, next(edit for edit in edits if not edit.is_success)):
                assert answer.status_code == 503, answer.text
                assert "disk is full" in answer.json()["detail"]
            assert read(api.get(f"items/{first['id']}/")) == first

            (disk / "ballast").unlink()
            wait_until_read(api, upload(api, photo))
        assert "none missing" in site.run("doctor").stdout
