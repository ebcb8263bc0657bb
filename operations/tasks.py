"""The periodic jobs that keep a site tidy."""

from celery import shared_task
from django.core.management import call_command

from operations import health, pictures


@shared_task
def note_heartbeat() -> None:
    health.note_heartbeat()


@shared_task
def delete_orphans() -> None:
    pictures.delete_orphans()


@shared_task
def forget_old_sign_ins() -> None:
    call_command("clearsessions")
