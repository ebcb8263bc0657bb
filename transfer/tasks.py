"""The background jobs of importing."""

from celery import shared_task

from transfer.models import Import
from transfer.services import imports, running

# A long import takes turns with the other jobs, such as the morning email.
_TURN_SECONDS = 45

forget_old = shared_task(name="transfer.tasks.forget_old_imports")(imports.forget_old_imports)


@shared_task(name=Import.TASK)
def work_on_import(key: int) -> None:
    if job := Import.claim(pk=key):
        running.work_on(job, seconds=_TURN_SECONDS)
