"""Planning's background jobs."""

from celery import shared_task
from django.utils import timezone

from styling.planning.services import morning, trips

forget_removed = shared_task(name="styling.tasks.forget_removed_trips")(trips.forget_removed_trips)


@shared_task(name="styling.tasks.send_morning_emails")
def send_morning_emails() -> None:
    # A job each, so that one that fails costs nobody else their email.
    for email, _day in morning.list_due(now=timezone.now()):
        send_morning_email.delay(email.pk)


@shared_task(name="styling.tasks.send_morning_email")
def send_morning_email(key: int) -> None:
    morning.send_if_due(key=key)
