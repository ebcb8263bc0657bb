"""What supervisors, load balancers and Prometheus ask, and the answer to a request that failed."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress

from django.conf import settings
from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from operations.health import look_at_services, measure_silence, try_database
from operations.logs import REQUEST_SECONDS
from wardrobe.queries.workload import measure_backlog, summarize_timings
from wearly_lib.errors import RETRY_HEADERS, Unavailable, describe_full_disk, is_disk_full

_PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8"


class SiteCollector(Collector):
    """Its figures come from the database, so any web process can give them."""

    def collect(self) -> Iterator[Metric]:
        services = look_at_services()
        yield _by("service", "wearly_service_up", "Whether it answers.", services)
        if services["database"]:
            with suppress(DatabaseError):
                yield from _measure_work()


def _measure_work() -> Iterator[Metric]:
    backlog = measure_backlog()
    waiting = {job.name.lower(): count for job, count in backlog.waiting.items()}
    yield _by("job", "wearly_photos_waiting", "Photos that are owed work.", waiting)
    yield GaugeMetricFamily("wearly_photos_failed", "Photos that were given up.", backlog.failed)
    yield GaugeMetricFamily(
        "wearly_photo_longest_wait_seconds",
        "The age of the oldest photo with no result.",
        backlog.longest_wait.total_seconds(),
    )
    stages = {timing.stage: timing.median_ms / 1000 for timing in summarize_timings()}
    yield _by("stage", "wearly_photo_stage_seconds", "The median over recent photos.", stages)
    if (silence := measure_silence()) is not None:
        yield GaugeMetricFamily(
            "wearly_heartbeat_age_seconds",
            "Time since the job that runs every minute last ran.",
            silence.total_seconds(),
        )


def _by(label: str, name: str, meaning: str, values: Mapping[str, float]) -> Metric:
    family = GaugeMetricFamily(name, meaning, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family


@never_cache
def check_health(request: HttpRequest) -> JsonResponse:
    try:
        try_database()
    except Unavailable:
        return JsonResponse({"status": "not ready"}, status=503)
    return JsonResponse({"status": "ok"})


@never_cache
def check_readiness(request: HttpRequest) -> JsonResponse:
    """People can still dress without the broker or the pictures, so traffic keeps coming."""
    services = look_at_services()
    if not services["database"]:
        return JsonResponse({"status": "not ready", **services}, status=503)
    return JsonResponse({"status": "ok" if all(services.values()) else "degraded", **services})


@never_cache
def show_metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    offered = request.headers.get("Authorization", "")
    if not constant_time_compare(offered, f"Bearer {settings.METRICS_TOKEN}"):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    registry = CollectorRegistry()
    if os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(REQUEST_SECONDS)
    registry.register(SiteCollector())
    return HttpResponse(generate_latest(registry), content_type=_PROMETHEUS_TEXT)


def answer_failure(request: HttpRequest) -> HttpResponse:
    """Django calls this while it is handling the error, wherever in the request that arose."""
    cause = _explain_outage(sys.exception())
    status, headers = (503, RETRY_HEADERS) if cause else (500, {})
    if request.path.startswith("/api/"):
        detail = cause or _("Something went wrong.")
        return JsonResponse({"detail": detail}, status=status, headers=headers)
    # Rendered without the request, whose user would need the database.
    context = {"cause": cause, "request_id": getattr(request, "request_id", "")}
    return HttpResponse(render_to_string("500.html", context), status=status, headers=headers)


def _explain_outage(error: BaseException | None) -> str:
    if isinstance(error, Unavailable):
        return str(error)
    if is_disk_full(error):
        return describe_full_disk()
    if isinstance(error, OperationalError | InterfaceError):
        return _("The database cannot be used just now. Try again shortly.")
    return ""
