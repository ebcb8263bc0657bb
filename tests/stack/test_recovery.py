from datetime import UTC, datetime, timedelta

import pytest

from tests.running import plan_site, wait_for
from tests.stack.brokers import run_with_own_broker
from tests.stack.calls import refresh, upload, wait_until_read
from tests.stack.inside import PHOTO_WORKER, kill, query
from wearly_site.celery import PERIODIC_JOBS

pytestmark = pytest.mark.stack

LONGEST_DELAY = timedelta(minutes=2)
SWEEP = PERIODIC_JOBS["operations.tasks.sweep_jobs"]


def interrupt_a_photo(site, api, photos):
    """The worker may finish a photo just before it dies, and is then given another."""
    for photo in photos:
        item = upload(api, photo)
        wait_for(lambda item=item: refresh(api, item)["classification_status"] != "pending")
        kill(site, PHOTO_WORKER)
        if refresh(api, item)["classification_status"] == "processing":
            return item
    pytest.fail("The worker was never caught at work.")


def test_a_killed_worker_only_delays_its_photo(site, api, garments):
    item = interrupt_a_photo(site, api, garments["Shirt"][:10])

    ((lease_end,),) = query(site, "SELECT max(lease_ends_at) FROM wardrobe_photo")
    free_at = datetime.fromisoformat(str(lease_end))
    swept_by = free_at.replace(tzinfo=free_at.tzinfo or UTC) + SWEEP
    assert swept_by < datetime.now(UTC) + LONGEST_DELAY
    assert wait_until_read(api, item)["type"] == "top"


def test_a_stopped_broker_only_delays_a_photo(garments):
    with (
        plan_site() as site,
        run_with_own_broker(site) as broker,
        site.connect("owner@example.com") as api,
    ):
        wait_until_read(api, upload(api, garments["Shoes"][0]))

        broker.stop()
        item = upload(api, garments["Pants"][0])
        assert "The broker is away" in site.log
        # The scheduler must find it gone too, and still carry on afterwards.
        wait_for(lambda: "celery.beat" in site.log)
        assert refresh(api, item)["classification_status"] == "pending"

        broker.start()
        assert wait_until_read(api, item)["type"] == "bottom"
