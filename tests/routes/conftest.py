import pytest
from celery import current_app

from tests.days import MONDAY, move_to
from tests.routes.furnishing import furnish
from tests.routes.walking import list_calls
from tests.wardrobe.photos.stand_in import use_stand_in
from wearly_lib import outbound
from wearly_lib.outbound import Failure, FetchError


@pytest.fixture(autouse=True)
def _cut_off(monkeypatch):
    """Whatever a made-up value looks like, nothing is fetched and no worker is called."""

    def refuse(**_):
        raise FetchError(Failure.UNREACHABLE)

    monkeypatch.setattr(outbound, "_follow", refuse)
    monkeypatch.setattr(outbound, "_hand_over", refuse)
    monkeypatch.setattr(current_app, "send_task", lambda *_, **__: None)


@pytest.fixture
def calls(closet, monkeypatch, settings):
    """A request for every route, about a closet that has one of everything."""
    settings.MAIL_IS_CONFIGURED = True
    settings.LLM_IS_CONFIGURED, settings.LLM_MODEL = True, "small"
    move_to(monkeypatch, MONDAY)
    use_stand_in(monkeypatch)
    furnish(closet)
    return list_calls(closet)
