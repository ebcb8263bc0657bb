"""Styling's background jobs."""

from celery import shared_task
from django.utils import timezone

from styling.advice import services as advice
from styling.agenda.services import calendars, weather
from styling.assistant.services import calls, scouting
from styling.planning.services import morning, trips
from styling.planning.services.morning import list_due
from styling.today.services import suggestions
from wearly_lib.limits.waits import CALENDAR_WAITS, CrowdedError


@shared_task
def forget_old_suggestions() -> None:
    suggestions.forget_old_suggestions()


@shared_task
def renew_forecasts() -> None:
    weather.renew_forecasts()


@shared_task
def tend_calendars() -> None:
    calendars.forget_removed()
    calendars.unroll_ahead()
    for _ in range(CALENDAR_WAITS.in_all):
        refresh_due_calendars.delay()


@shared_task
def refresh_due_calendars() -> None:
    """One link at a time, so that other jobs come in between and the worker can stop."""
    if calendars.refresh_next_due():
        refresh_due_calendars.delay()


@shared_task
def forget_removed_trips() -> None:
    trips.forget_removed_trips()


@shared_task
def send_morning_emails() -> None:
    # A job each, so that one that fails costs nobody else their email.
    for email, _day in list_due(now=timezone.now()):
        send_morning_email.delay(email.pk)


@shared_task
def send_morning_email(key: int) -> None:
    morning.send_if_due(key=key)


@shared_task
def read_appraisal(key: int) -> None:
    # Imported here so that the web and beat processes never load the models' libraries.
    from styling.advice import reading

    reading.read_appraisal(key)


@shared_task
def forget_old_appraisals() -> None:
    advice.forget_old_appraisals()


@shared_task
def call_model(key: int) -> None:
    # A thread pool ignores Celery's time limits, so the call keeps its own deadline.
    if calls.must_wait(key):
        call_model.apply_async((key,), countdown=1)
        return
    calls.make_call(key)
    scouting.follow_call(key)


@shared_task
def scout(key: int) -> None:
    try:
        scouting.search_what_is_left(key)
    except CrowdedError:
        scout.apply_async((key,), countdown=1)


@shared_task
def forget_old_calls() -> None:
    scouting.forget_old_scoutings()
    calls.forget_old_calls()
