"""Planning's background jobs."""

from celery import shared_task
from django.utils import timezone

from accounts.models import Closet
from styling.planning.models import Selfie
from styling.planning.services import keeping, morning, packing, selfies, trips

forget_removed = shared_task(name="styling.tasks.forget_removed_trips")(trips.forget_removed_trips)
pack_trip = shared_task(name="styling.tasks.pack_trip")(packing.pack_in_background)
forget_selfies = shared_task(name="styling.tasks.forget_selfies")(selfies.forget_removed_pictures)


@shared_task(name=Selfie.TASK)
def read_selfie(key: int) -> None:
    # Imported here so that the web and beat processes never load the models' libraries.
    from styling.planning import matching

    if selfie := Selfie.claim(pk=key):
        matching.read_selfie(selfie)


@shared_task(name="styling.tasks.keep_plans")
def keep_plans() -> None:
    for closet in keeping.list_closets_with_plans():
        keep_closet_plans.delay(closet.pk)


@shared_task(name="styling.tasks.keep_closet_plans")
def keep_closet_plans(key: int) -> None:
    for closet in Closet.objects.filter(pk=key).select_related("profile"):
        keeping.keep_plans(closet=closet)


@shared_task(name="styling.tasks.send_morning_emails")
def send_morning_emails() -> None:
    # A job each, so that one that fails costs nobody else their email.
    for email, _day in morning.list_due(now=timezone.now()):
        send_morning_email.delay(email.pk)


@shared_task(name="styling.tasks.send_morning_email")
def send_morning_email(key: int) -> None:
    morning.send_if_due(key=key)
