import signal
import socket

import pytest

from tests.running import find_free_port, open_client, plan_site, run_site, wait_for
from tests.stack.calls import read, upload, wait_until_read
from tests.stack.inside import PARTS, kill, list_processes

pytestmark = pytest.mark.stack


@pytest.mark.one_size
@pytest.mark.parametrize("part", PARTS)
def test_a_part_that_dies_is_replaced(site, part):
    dead = kill(site, part)

    wait_for(lambda: list_processes(site, part) - dead)
    wait_for(site.is_healthy)
    assert not dead & list_processes(site)


@pytest.mark.one_size
def test_a_port_in_use_is_refused_by_number(site, tmp_path):
    second = site.run("serve", f"--port={site.port}", check=False, WEARLY_DATA_DIR=str(tmp_path))

    assert second.returncode == 1
    assert f"Port {site.port} is in use" in second.stderr
    assert "Traceback" not in second.stderr


@pytest.mark.one_size
def test_a_data_folder_serves_one_site_at_a_time(site):
    second = site.run("serve", f"--port={find_free_port()}", check=False)

    assert second.returncode == 1
    assert "already running" in second.stderr


def test_every_way_of_stopping_leaves_no_process_and_keeps_the_closet():
    exit_statuses = {signal.SIGKILL: -signal.SIGKILL, signal.SIGINT: 0, signal.SIGTERM: 0}
    with plan_site() as site, site.connect("owner@example.com") as api:
        for count, (way, exit_status) in enumerate(exit_statuses.items(), start=1):
            site.start()
            read(api.post("items/", json={"name": way.name, "type": "top"}))
            assert len(read(api.get("items/"))["results"]) == count
            assert all(list_processes(site, part) for part in PARTS)

            site.process.send_signal(way)

            assert site.process.wait() == exit_status
            wait_for(lambda: not list_processes(site))


@pytest.mark.one_size
def test_a_site_stopped_while_it_prepares_exits_cleanly():
    with plan_site(is_new=True) as site:
        site.process = site.launch("serve", f"--port={site.port}")
        wait_for(lambda: "Starting Wearly" in site.log)

        site.stop()

        assert site.process.returncode == 0
        site.run("migrate", "--check")


@pytest.mark.one_size
def test_a_site_open_to_the_network_answers_to_its_own_names_only():
    with plan_site() as site, open_client(site.url) as phone:
        site.start("--host=0.0.0.0")

        own_name = f"{socket.gethostname().partition('.')[0]}.local"
        assert phone.get("/healthz", headers={"Host": own_name}).status_code == 200
        assert phone.get("/healthz", headers={"Host": "elsewhere.test"}).status_code == 400


@pytest.mark.one_size
def test_a_site_without_its_models_still_takes_a_photo(garments, tmp_path):
    with (
        run_site(WEARLY_MODELS_DIR=str(tmp_path), HF_HUB_OFFLINE="1") as site,
        site.connect("owner@example.com") as api,
    ):
        item = wait_until_read(api, upload(api, garments["Shirt"][0]))

        assert item["classification_status"] == "needs_review"
        wait_for(lambda: "recognised once it arrives" in site.log)


def test_the_parts_run_as_separate_commands(garments):
    with plan_site() as site:
        web = site.launch("run", "web", f"--port={site.port}")
        parts = [web, *(site.launch("run", name) for name in ("photos", "jobs", "beat"))]
        try:
            wait_for(site.is_healthy)
            with site.connect("owner@example.com") as api:
                assert wait_until_read(api, upload(api, garments["Shoes"][0]))["type"] == "shoes"
            assert [part.poll() for part in parts] == [None] * len(parts)
        finally:
            for part in parts:
                part.terminate()
            for part in parts:
                part.wait()
