import pytest
from celery import current_app

from styling.assistant import tasks
from styling.assistant.services.calls import switch_on
from styling.engine.request import WeatherPick
from styling.today.services.choices import pick_weather
from tests.clothes import add
from tests.days import MONDAY, move_to
from tests.servers import serve
from tests.styling.assistant.stand_in import StandIn

NAMES = (
    *("White shirt", "Green polo", "Navy chinos", "Grey trousers", "Brown loafers", "Camel coat"),
)


class Jobs(list):
    """The messages that were sent. Nothing runs until a test says so."""

    def run(self):
        while self:
            name, arguments = self.pop(0)
            getattr(tasks, name.rpartition(".")[2])(*arguments)


@pytest.fixture
def jobs(monkeypatch):
    sent = Jobs()
    monkeypatch.setattr(
        current_app, "send_task", lambda name, args, *_, **__: sent.append((name, args))
    )
    # A test's own transaction never commits.
    monkeypatch.setattr("django.db.transaction.on_commit", lambda action, **_: action())
    return sent


@pytest.fixture
def model(settings):
    with serve() as server:
        settings.LLM_URL, settings.LLM_MODEL = f"{server.url}/v1", "small"
        settings.LLM_KEY, settings.LLM_IS_CONFIGURED = "sesame", True
        yield StandIn(server)


@pytest.fixture
def items(closet, monkeypatch):
    move_to(monkeypatch, MONDAY)
    pick_weather(closet=closet, on=MONDAY, pick=WeatherPick.MILD)
    return {name: add(closet, name) for name in NAMES}


@pytest.fixture
def opted_in(closet, items, model, jobs):
    switch_on(closet=closet)
