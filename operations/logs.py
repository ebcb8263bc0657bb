"""Writes the log: plain or JSON, without secrets, each line tied to its request."""

import json
import logging
import re
import uuid
from collections.abc import Iterable
from contextvars import ContextVar
from datetime import UTC, datetime
from http import HTTPMethod
from typing import Any

from celery import signals
from django.http import HttpRequest

_HIDDEN = "[hidden]"
# A shorter one would match ordinary words, and so give itself away.
_SHORTEST_SECRET = 8
_PATTERNS = (
    # The path of a calendar link is its secret, so only the host of any address stays.
    (re.compile(r"(?<=://)[^\s/]+@"), ""),
    (re.compile(r"(://[^\s/?#'\"<>]+)[/?#][^\s\"<>]+"), rf"\1/{_HIDDEN}"),
    (re.compile(r"\b(Bearer) +\S+", re.IGNORECASE), rf"\1 {_HIDDEN}"),
    (re.compile(r"\bwearly_[\w-]{32,}"), _HIDDEN),
)


def redact(text: str, *, secrets: Iterable[str]) -> str:
    for secret in secrets:
        if len(secret) >= _SHORTEST_SECRET:
            text = text.replace(secret, _HIDDEN)
    for pattern, replacement in _PATTERNS:
        text = pattern.sub(replacement, text)
    return text


HEADER = "X-Request-ID"
_ACCEPTABLE = re.compile(r"[A-Za-z0-9._-]{8,64}")

current_id: ContextVar[str] = ContextVar("request_id", default="")


def choose_id(offered: str) -> str:
    """A proxy's own id is kept, so that its log and ours can be read together."""
    return offered if _ACCEPTABLE.fullmatch(offered) else uuid.uuid4().hex


def name_route(request: HttpRequest) -> str:
    match = request.resolver_match
    return f"/{match.route}" if match else "(no route)"


def name_method(request: HttpRequest) -> str:
    return method if (method := request.method or "") in HTTPMethod.__members__ else "OTHER"


class Formatter(logging.Formatter):
    """`extra={"facts": {…}}` adds fields to the JSON."""

    def __init__(self, *, as_json: bool, secrets: Iterable[str]) -> None:
        super().__init__()
        self._as_json = as_json
        self._secrets = tuple(secrets)

    def format(self, record: logging.LogRecord) -> str:
        entry = self._describe(record)
        if self._as_json:
            return json.dumps({name: value for name, value in entry.items() if value != ""})
        parts = (entry[name] for name in ("time", "level", "logger", "request_id", "message"))
        return f"{' '.join(filter(None, parts))}\n{entry['traceback']}".rstrip()

    def _describe(self, record: logging.LogRecord) -> dict[str, Any]:
        message, request_id = record.getMessage(), current_id.get()
        traceback = self.formatException(record.exc_info) if record.exc_info else ""
        # Django names the path, and reports some failures after the middleware has returned.
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            request_id = getattr(request, "request_id", request_id)
            escaped = request.path.encode("unicode_escape").decode()
            if request.path != "/":
                message = message.replace(escaped, name_route(request))
        return {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "request_id": request_id,
            "message": redact(message, secrets=self._secrets),
            **getattr(record, "facts", {}),
            "traceback": redact(traceback, secrets=self._secrets),
        }


_FIELD = "request_id"


@signals.setup_logging.connect
def _keep_our_logging(**_: Any) -> None:
    """Celery rearranges the loggers unless something listens to this signal."""


@signals.before_task_publish.connect
def _attach_id(headers: dict[str, Any], **_: Any) -> None:
    headers[_FIELD] = current_id.get()


@signals.task_prerun.connect
def _take_id(task: Any, **_: Any) -> None:
    current_id.set(choose_id(task.request.get(_FIELD) or ""))


@signals.task_postrun.connect
def _drop_id(**_: Any) -> None:
    current_id.set("")
