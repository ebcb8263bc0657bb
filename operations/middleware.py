"""Gives each request an id, counts it, and reports how it went."""

import logging
import os
import time
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from prometheus_client import CollectorRegistry, Histogram
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from operations.logs import HEADER, choose_id, current_id, name_method, name_route

_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_SECONDS = Histogram(
    "wearly_request_seconds",
    "Time taken to answer a request.",
    ["method", "route", "status"],
    buckets=_BUCKETS,
    registry=None,
)


def count_request(*, method: str, route: str, status: int, seconds: float) -> None:
    if settings.METRICS_TOKEN:
        _SECONDS.labels(method, route, status).observe(seconds)


def get_request_collector() -> Collector:
    if os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
        return MultiProcessCollector(CollectorRegistry())  # type: ignore[no-untyped-call]
    return _SECONDS


logger = logging.getLogger("wearly.requests")

_Handler = Callable[[HttpRequest], HttpResponseBase]


def observe_requests(get_response: _Handler) -> _Handler:
    def observe(request: HttpRequest) -> HttpResponseBase:
        request_id = choose_id(request.headers.get(HEADER, ""))
        request.request_id = request_id  # type: ignore[attr-defined]
        before, started = current_id.set(request_id), time.perf_counter()
        try:
            response = get_response(request)
            _report(request, status=response.status_code, seconds=time.perf_counter() - started)
        finally:
            current_id.reset(before)
        response[HEADER] = request_id
        return response

    return observe


def _report(request: HttpRequest, *, status: int, seconds: float) -> None:
    method, route, ms = name_method(request), name_route(request), round(1000 * seconds)
    count_request(method=method, route=route, status=status, seconds=seconds)
    facts = {"method": method, "route": route, "status": status, "ms": ms}
    logger.info("%s %s %d in %d ms", method, route, status, ms, extra={"facts": facts})
