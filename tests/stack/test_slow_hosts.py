"""One account's links to a host that never answers hold up nobody else."""

from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

import pytest

from tests.feeds import write_event, write_feed
from tests.running import run_site, wait_for
from tests.servers import serve
from tests.stack.calls import read

pytestmark = [pytest.mark.stack, pytest.mark.one_size]

FEED = write_feed(write_event("Lunch", "DTSTART:20240701T120000Z"))
MAKE_ALL_DUE = """
from datetime import timedelta
from django.db.models import F
from styling.agenda import models, tasks
models.Calendar.objects.update(tried_at=F("tried_at") - timedelta(days=1))
tasks.tend_calendars.delay()
"""


@pytest.fixture(scope="module")
def site():
    with run_site(WEARLY_FETCH_ALLOWED_HOSTS="127.0.0.1") as site:
        yield site


@pytest.fixture
def other(site):
    with site.connect("other@example.com") as other:
        yield other


def test_hanging_links_take_only_their_account_s_share_of_the_waits(site, api, other):
    with ThreadPoolExecutor(40) as pool, serve() as host:
        link = {"url": host.answer("/hangs", stalls=True)}
        sent = [pool.submit(api.post, "product-previews/", json=link) for _ in range(40)]
        refused = [each.result() for each in islice(as_completed(sent), 32)]

        assert {each.status_code for each in refused} == {429}
        assert "still waiting for 8 of your links" in refused[0].json()["detail"]
        assert other.get(f"{site.url}/healthz").status_code == 200
        assert other.post("calendars/", json={"url": host.answer("/ok", FEED)}).status_code == 201


def test_hanging_subscriptions_hold_up_no_import_and_no_other_calendar(site, api, other):
    def count_tries(path):
        return sum(each.path == path for each in host.received)

    with serve() as host:
        for number in range(20):
            read(api.post("calendars/", json={"url": f"{host.answer('/mine', FEED)}?{number}"}))
        read(other.post("calendars/", json={"url": host.answer("/theirs", FEED)}))
        host.answer("/mine", stalls=True)
        site.run("shell", "--command", MAKE_ALL_DUE)
        wait_for(lambda: count_tries("/mine") > 20)

        # Large enough to go to a worker.
        sheet = "Name,Notes\n" + "".join(f"Shirt {n},{'soft ' * 1500}\n" for n in range(40))
        job = read(other.post("imports/", files={"file": ("closet.csv", sheet)}))
        wait_for(lambda: read(other.get(f"imports/{job['id']}/"))["status"] == "done")
        wait_for(lambda: count_tries("/theirs") == 2)

        assert count_tries("/mine") < 20 + 10
