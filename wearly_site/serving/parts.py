"""The command line of each part of a site. Both sizes run exactly these."""

import os
import shutil
import sys
from dataclasses import dataclass, field

from django.conf import settings

from wearly_lib.limits.waits import CALENDAR_WAITS, LINK_WAITS, NOTICE_WAITS, SCOUTING_WAITS
from wearly_site.serving.addresses import Address

# A slow upload holds a thread for as long as it lasts, and a browser sends six at a time.
_WEB_THREADS = 12
_WEB_STOP_SECONDS = 5
_JOB_THREADS = 2


@dataclass(frozen=True, kw_only=True)
class Part:
    name: str
    arguments: tuple[str, ...]
    variables: dict[str, str] = field(default_factory=dict)
    runs_once: bool = False

    @property
    def command(self) -> list[str]:
        return [sys.executable, "-m", *self.arguments]

    @property
    def environment(self) -> dict[str, str]:
        return {**os.environ, "PYTHONUNBUFFERED": "1", **self.variables}


def list_parts(*, address: Address) -> list[Part]:
    return [
        describe_web(address=address),
        *(describe_photo_worker() for _ in range(settings.PHOTO_WORKERS)),
        describe_job_worker(),
        describe_beat(),
        # Beside the site and not before it: a photo that comes early waits for its model.
        Part(name="model download", arguments=("wearly_site", "fetch_models"), runs_once=True),
    ]


def describe_web(*, address: Address) -> Part:
    hosts = [*settings.ALLOWED_HOSTS, *address.list_allowed_hosts()]
    return Part(
        name="web server",
        arguments=(
            "granian",
            "wearly_site.wsgi:application",
            "--interface=wsgi",
            f"--host={address.find_free_ip()}",
            f"--port={address.port}",
            f"--workers={settings.WEB_WORKERS}",
            f"--blocking-threads={_WEB_THREADS + LINK_WAITS.in_all}",
            f"--workers-kill-timeout={_WEB_STOP_SECONDS}",
            "--no-ws",
            "--log-level=error",
        ),
        variables={"WEARLY_ALLOWED_HOSTS": ",".join(hosts), **_share_metrics(address)},
    )


def describe_photo_worker() -> Part:
    """One process and no pool: onnxruntime's threads do not survive a fork."""
    return _describe_celery("photo worker", "worker", "--queues=photos", "--pool=solo")


def describe_job_worker() -> Part:
    threads = _JOB_THREADS + CALENDAR_WAITS.in_all + SCOUTING_WAITS.in_all + NOTICE_WAITS.in_all
    threads += settings.LLM_THREADS if settings.LLM_IS_CONFIGURED else 0
    pool = ("--pool=threads", f"--concurrency={threads}")
    return _describe_celery("job worker", "worker", "--queues=celery", *pool)


def describe_beat() -> Part:
    return _describe_celery("scheduler", "beat")


def _share_metrics(address: Address) -> dict[str, str]:
    """Web processes add up their counts through a folder, which each start empties."""
    if not settings.METRICS_TOKEN or settings.WEB_WORKERS == 1:
        return {}
    folder = settings.DATA_DIR / "metrics" / str(address.port)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    return {"PROMETHEUS_MULTIPROC_DIR": str(folder)}


def _describe_celery(name: str, *arguments: str) -> Part:
    return Part(
        name=name,
        arguments=("celery", "--app=wearly_site.celery", "--quiet", *arguments),
        # Django's checks load every page, and the command that starts this part has run them.
        variables={"CELERY_SKIP_CHECKS": "1"},
    )
