from contextlib import ExitStack, suppress

import pytest

from tests.servers import serve
from wearly_lib.limits.waits import LINK_WAITS, CrowdedError, Waits


def test_an_account_and_the_process_each_have_a_share_that_comes_back():
    waits = Waits(in_all=3, each=2)
    with suppress(OSError), waits.enter(1), waits.enter(1):
        with pytest.raises(CrowdedError) as own, waits.enter(1):
            pass
        with waits.enter(2), pytest.raises(CrowdedError) as everyone, waits.enter(3):
            pass
        raise OSError
    assert (own.value.is_own, everyone.value.is_own, waits.list_accounts()) == (True, False, [])


def test_a_link_is_refused_at_once_while_the_site_waits_for_too_many(api, settings):
    with serve() as host, ExitStack() as others:
        settings.FETCH_ALLOWED_HOSTS = [host.host]
        for account in range(LINK_WAITS.in_all):
            others.enter_context(LINK_WAITS.enter(-account))
        for route in ("product-previews", "calendars"):
            answer = api.post(f"/api/v1/{route}/", {"url": host.answer("/a")})
            assert (answer.status_code, answer["Retry-After"]) == (429, "15")
            assert "too many slow sites" in answer.json()["detail"]
    assert host.received == []
