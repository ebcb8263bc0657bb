"""The background jobs that send notifications."""

from celery import shared_task
from django.utils import timezone

from styling.notices.models import Delivery
from styling.notices.services import delivering, notifying


@shared_task(name="styling.tasks.queue_daily_notices")
def queue_daily_notices() -> None:
    # A job each, so that one that fails costs nobody else their notice.
    for choice, _day in notifying.list_due(now=timezone.now()):
        queue_daily_notice.delay(choice.pk)


@shared_task(name="styling.tasks.queue_daily_notice")
def queue_daily_notice(key: int) -> None:
    notifying.queue_if_due(key=key)


@shared_task(name=Delivery.TASK)
def deliver_notices() -> None:
    """One at a time, so that other jobs come in between and the worker can stop."""
    if delivering.deliver_next():
        Delivery.nudge()
