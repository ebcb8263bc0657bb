"""Background jobs. The row is the record that work is owed, and a message is only a nudge.

A worker claims a row for the length of a lease, and writes only while the lease is still its own.
The sweep makes up for a lost message, a killed worker or a fault that has passed.
"""

import logging
import uuid
from datetime import timedelta
from typing import Any, ClassVar, Self

from celery import current_app
from django.apps import apps
from django.db import models
from django.db.models import F, Q
from django.utils import timezone
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)

# How many rows a worker tries, when others keep getting there first.
_CLAIM_CANDIDATES = 8


class JobStatus(models.TextChoices):
    WAITING = "waiting"
    WORKING = "working"
    DONE = "done"
    FAILED = "failed"


class JobRow(models.Model):
    TASK: ClassVar[str]
    QUEUE: ClassVar[str] = "celery"
    # Whether the task is told which row to take, or takes the next in `ORDER`.
    TASK_TAKES_KEY: ClassVar[bool] = True
    ORDER: ClassVar[tuple[str, ...]] = ("pk",)
    NUDGES_PER_SWEEP: ClassVar[int | None] = None
    # With the sweep's 15 seconds, this bounds the delay that a killed worker causes.
    LEASE: ClassVar[timedelta] = timedelta(seconds=60)
    # A job that kills every worker that touches it must not do so for ever.
    MAX_ATTEMPTS: ClassVar[int] = 5
    # The statuses before and after a claim.
    UNDER_WAY: ClassVar[tuple[str, str]] = (JobStatus.WAITING, JobStatus.WORKING)

    status = models.CharField(max_length=10, choices=JobStatus, default=JobStatus.WAITING)
    lease = models.UUIDField(null=True, blank=True)
    lease_ends_at = models.DateTimeField(null=True, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True

    @classmethod
    def list_owed(cls) -> models.QuerySet[Self]:
        """With no joins: PostgreSQL checks only a row's own columns again when claims race."""
        return cls._default_manager.filter(status__in=cls.UNDER_WAY)

    @classmethod
    def list_claimable(cls, **match: Any) -> models.QuerySet[Self]:
        is_free = Q(lease_ends_at=None) | Q(lease_ends_at__lte=timezone.now())
        return cls.list_owed().filter(is_free, **match).order_by(*cls.ORDER)

    @classmethod
    def claim(cls, **match: Any) -> Self | None:
        """Lease the first row that matches. The conditional update lets only one worker have it."""
        for key in cls.list_claimable(**match).values_list("pk", flat=True)[:_CLAIM_CANDIDATES]:
            lease = uuid.uuid4()
            cls.list_claimable(**match).filter(pk=key).update(
                status=cls.UNDER_WAY[-1],
                lease=lease,
                lease_ends_at=timezone.now() + cls.LEASE,
                attempts=F("attempts") + 1,
            )
            if job := cls._default_manager.filter(pk=key, lease=lease).first():
                return job
        return None

    @classmethod
    def sweep(cls) -> None:
        for key in cls.list_claimable().values_list("pk", flat=True)[: cls.NUDGES_PER_SWEEP]:
            cls.nudge(key)

    @classmethod
    def nudge(cls, key: int | None = None) -> bool:
        """Return whether the broker took the message. One that is down fails no request."""
        arguments = (key,) if cls.TASK_TAKES_KEY else ()
        try:
            current_app.send_task(cls.TASK, args=arguments, queue=cls.QUEUE)
        except (OperationalError, OSError) as error:
            logger.warning("The broker is away (%s), so %s was not sent.", error, cls.TASK)
            return False
        return True

    @property
    def is_under_way(self) -> bool:
        return self.status in self.UNDER_WAY

    @property
    def is_out_of_attempts(self) -> bool:
        """Whoever has just claimed such a job gives it up instead of doing it."""
        return self.attempts > self.MAX_ATTEMPTS

    def select_held(self) -> models.QuerySet[Self]:
        """This row, or nothing if it has lost its lease or ended since it was read."""
        rows = type(self)._default_manager
        return rows.filter(pk=self.pk, lease=self.lease, status__in=self.UNDER_WAY)

    def release(self, status: str, **results: Any) -> bool:
        """Store the results and end the lease. Return whether the row was still held."""
        ended = {"status": status, "lease": None, "lease_ends_at": None}
        return bool(self.select_held().update(**ended, **results))

    def excuse_attempt(self, **notes: Any) -> None:
        """The fault was not the job's. It is tried again when its lease ends."""
        self.select_held().update(attempts=max(self.attempts - 1, 0), **notes)


def sweep_jobs() -> None:
    for table in apps.get_models():
        if issubclass(table, JobRow):
            table.sweep()
