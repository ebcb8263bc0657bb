import pytest

from tests.pushes import Browser
from tests.running import plan_site, run_site, wait_for
from tests.servers import serve

pytestmark = pytest.mark.stack

MAKE_IT_DUE = """
from datetime import time
from django.utils import timezone
from styling.notices.tasks import queue_daily_notices
hour = timezone.now().hour
Profile.objects.update(timezone=f"Etc/GMT{hour - 12:+}")
TopicChoice.objects.update(send_at=time(11), chosen_at=None)
queue_daily_notices.delay()
"""


def test_a_site_restored_under_another_secret_sends_the_morning_to_the_same_browser(tmp_path):
    with serve() as service:
        allowed = {"WEARLY_FETCH_ALLOWED_HOSTS": service.host}
        with run_site(**allowed) as site, site.connect("a@example.com") as api:
            for name, type in {"Tee": "top", "Jeans": "bottom", "Trainers": "shoes"}.items():
                api.post("items/", json={"name": name, "type": type}).raise_for_status()
            browser = Browser(service, public_key=api.get("notifications/").json()["public_key"])
            body = {"channel": "web_push", "endpoint": browser.endpoint, "keys": browser.keys}
            api.post("notifications/subscriptions/", json=body).raise_for_status()
            site.run("backup", tmp_path / "b.zip")

        with plan_site(is_new=True, WEARLY_SECRET_KEY="another secret", **allowed) as site:
            site.run("restore", tmp_path / "b.zip")
            site.start()
            site.run("shell", "-c", MAKE_IT_DUE)
            wait_for(lambda: service.received)
            assert browser.path not in site.log
    assert ["Jeans" in each["body"] for each in browser.shown] == [True]
