"""Shopping's background jobs."""

from celery import shared_task

from shopping.services import rows

purge_removed = shared_task(name="shopping.tasks.purge_removed")(rows.purge_removed)
