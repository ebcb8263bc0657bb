"""Shopping's background jobs."""

from celery import shared_task

from shopping.services import rows


@shared_task
def purge_removed() -> None:
    rows.purge_removed()
