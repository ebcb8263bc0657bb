"""The background jobs that keep forecasts and calendars fresh."""

from celery import shared_task

from styling.agenda.models import Calendar
from styling.agenda.services import calendars, weather

renew_forecasts = shared_task(name="styling.tasks.renew_forecasts")(weather.renew_forecasts)


@shared_task(name="styling.tasks.tend_calendars")
def tend_calendars() -> None:
    calendars.forget_removed()
    calendars.unroll_ahead()
    calendars.queue_due()


@shared_task(name=Calendar.TASK)
def refresh_due_calendars() -> None:
    """One link at a time, so that other jobs come in between and the worker can stop."""
    if calendars.refresh_next_due():
        Calendar.nudge()
