"""The background jobs that send notifications."""

from celery import shared_task
from django.utils import timezone

from accounts.models import Closet
from styling.notices.models import Delivery, Topic
from styling.notices.queries import list_subscribed
from styling.notices.services import delivering, notifying, watching


@shared_task(name="styling.tasks.queue_daily_notices")
def queue_daily_notices() -> None:
    # A job each, so that one that fails costs nobody else their notice.
    for choice, _day in notifying.list_due(now=timezone.now()):
        queue_daily_notice.delay(choice.pk)


@shared_task(name="styling.tasks.queue_daily_notice")
def queue_daily_notice(key: int) -> None:
    notifying.queue_if_due(key=key)


@shared_task(name="styling.tasks.watch_forecasts")
def watch_forecasts() -> None:
    for closet in list_subscribed(Topic.FORECAST):
        watch_forecast.delay(closet.pk)


@shared_task(name="styling.tasks.watch_forecast")
def watch_forecast(key: int) -> None:
    for closet in Closet.objects.filter(pk=key).select_related("profile"):
        watching.watch_forecast(closet=closet)


@shared_task(name=Delivery.TASK)
def deliver_notices() -> None:
    """One at a time, so that other jobs come in between and the worker can stop."""
    if delivering.deliver_next():
        Delivery.nudge()
