import io
import json
import logging
from types import SimpleNamespace

import pytest
from celery import signals
from celery.app.task import Context
from django.test import Client

from accounts.services import secrets
from operations.logs import Formatter, current_id, redact
from wearly_site.configuring import configure_logging


@pytest.fixture
def read_log(caplog):
    caplog.set_level(logging.INFO, "wearly.requests")
    handler = logging.StreamHandler(written := io.StringIO())
    handler.setFormatter(Formatter(as_json=True, secrets=[]))
    logging.getLogger().addHandler(handler)
    yield lambda: [json.loads(line) for line in written.getvalue().splitlines()]
    logging.getLogger().removeHandler(handler)


def test_a_request_is_logged_under_the_id_that_its_answer_carries(pages, read_log):
    answer = pages.get("/closet/?q=private")
    (entry,) = read_log()
    assert entry["request_id"] == answer["X-Request-ID"]
    assert (entry["method"], entry["route"], entry["status"]) == ("GET", "/closet/", 200)
    assert "private" not in str(entry)


@pytest.mark.parametrize(("offered", "is_kept"), [("proxy-1234", True), ('x" level=ERROR', False)])
def test_a_proxys_id_is_kept_if_it_is_plain(pages, offered, is_kept):
    answer = pages.get("/closet/", headers={"X-Request-ID": offered})
    assert (answer["X-Request-ID"] == offered) == is_kept


@pytest.mark.parametrize("method", ["get", "post"])
def test_a_secret_link_that_fails_stays_out_of_the_log(db, read_log, monkeypatch, method):
    monkeypatch.setattr("django.contrib.auth.get_user", lambda _: 1 / 0)
    monkeypatch.setattr(
        "allauth.account.views.PasswordResetFromKeyView.dispatch", lambda *_, **__: 1 / 0
    )
    client = Client(raise_request_exception=False, enforce_csrf_checks=True)

    answer = getattr(client, method)("/accounts/password/reset/key/1-opensesame/")

    assert answer.status_code in {403, 500}
    assert len(read_log()) == 2
    assert {entry["request_id"] for entry in read_log()} == {answer["X-Request-ID"]}
    assert "opensesame" not in str(read_log())


def test_a_job_is_logged_under_the_request_that_sent_it():
    headers, before = {}, current_id.set("request-1")
    signals.before_task_publish.send("job", headers=headers)
    current_id.reset(before)
    task = SimpleNamespace(request=Context(headers))

    signals.task_prerun.send("job", task=task)
    during = current_id.get()
    current_id.set("")

    assert during == "request-1"


@pytest.mark.parametrize(
    "line",
    [
        "GET https://calendar.example.com/ical/opensesame/basic.ics failed",
        "webcal://example.com?key=opensesame",
        "cannot reach redis://:opensesame@valkey:6379/0",
        "cannot reach postgres://wearly:open@opensesame@db",
        "{'Authorization': 'bearer opensesame'}",
    ],
)
def test_addresses_and_headers_lose_their_secrets(line):
    assert "opensesame" not in redact(line, secrets=[])


def test_a_token_is_hidden_and_an_ordinary_line_is_not(closet):
    token = secrets.create_token(user=closet.owner, name="Script")
    assert redact(f"got {token}!", secrets=[]) == "got [hidden]!"
    line = 'File "wearly_site/serving/parts.py", asking https://example.com'
    assert redact(line, secrets=["wearly"]) == line


def test_secret_settings_are_hidden_in_tracebacks_too(monkeypatch):
    monkeypatch.setenv("WEARLY_LLM_KEY", "key-of-the-model")
    monkeypatch.setenv("WEARLY_EMAIL_URL", "smtp://me:pass%20of%20mail@127.0.0.1")
    options = configure_logging(secret_key="key-of-the-site")["formatters"]["chosen"]
    error = ValueError("key-of-the-model, pass of mail, key-of-the-site")
    record = logging.makeLogRecord({"msg": "Failed", "exc_info": (ValueError, error, None)})

    line = Formatter(as_json=False, secrets=options["secrets"]).format(record)

    assert line.endswith("Failed\nValueError: [hidden], [hidden], [hidden]")
