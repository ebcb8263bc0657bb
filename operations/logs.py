"""Follows each request by its id, into its jobs too: its time, and its log without secrets."""

import json
import logging
import re
import time
import uuid
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from datetime import UTC, datetime
from http import HTTPMethod
from typing import Any

from celery import signals
from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from prometheus_client import Histogram

logger = logging.getLogger("wearly.requests")

_HEADER = "X-Request-ID"
_FIELD = "request_id"
_ACCEPTABLE = re.compile(r"[A-Za-z0-9._-]{8,64}")

current_id: ContextVar[str] = ContextVar("request_id", default="")

_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
REQUEST_SECONDS = Histogram(
    "wearly_request_seconds",
    "Time taken to answer a request.",
    ["method", "route", "status"],
    buckets=_BUCKETS,
    registry=None,
)

_Handler = Callable[[HttpRequest], HttpResponseBase]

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


def _choose_id(offered: str) -> str:
    """A proxy's own id is kept, so that its log and ours can be read together."""
    return offered if _ACCEPTABLE.fullmatch(offered) else uuid.uuid4().hex


def _name_route(request: HttpRequest) -> str:
    match = request.resolver_match
    return f"/{match.route}" if match else "(no route)"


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
                message = message.replace(escaped, _name_route(request))
        return {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "request_id": request_id,
            "message": redact(message, secrets=self._secrets),
            **getattr(record, "facts", {}),
            "traceback": redact(traceback, secrets=self._secrets),
        }


@signals.setup_logging.connect
def _keep_our_logging(**_: Any) -> None:
    """Celery rearranges the loggers unless something listens to this signal."""


@signals.before_task_publish.connect
def _attach_id(headers: dict[str, Any], **_: Any) -> None:
    headers[_FIELD] = current_id.get()


@signals.task_prerun.connect
def _take_id(task: Any, **_: Any) -> None:
    current_id.set(_choose_id(task.request.get(_FIELD) or ""))


@signals.task_postrun.connect
def _drop_id(**_: Any) -> None:
    current_id.set("")


def observe_requests(get_response: _Handler) -> _Handler:
    def observe(request: HttpRequest) -> HttpResponseBase:
        request_id = _choose_id(request.headers.get(_HEADER, ""))
        request.request_id = request_id  # type: ignore[attr-defined]
        before, started = current_id.set(request_id), time.perf_counter()
        try:
            response = get_response(request)
            _report(request, status=response.status_code, seconds=time.perf_counter() - started)
        finally:
            current_id.reset(before)
        response[_HEADER] = request_id
        return response

    return observe


def _report(request: HttpRequest, *, status: int, seconds: float) -> None:
    method = request.method if request.method in HTTPMethod.__members__ else "OTHER"
    route, ms = _name_route(request), round(1000 * seconds)
    if settings.METRICS_TOKEN:
        REQUEST_SECONDS.labels(method, route, status).observe(seconds)
    facts = {"method": method, "route": route, "status": status, "ms": ms}
    logger.info("%s %s %d in %d ms", method, route, status, ms, extra={"facts": facts})
