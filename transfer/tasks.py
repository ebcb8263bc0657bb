"""The background jobs of importing."""

from celery import shared_task

from transfer.services import imports, queue
from transfer.services.running import work_on

# A long import takes turns with the other jobs, such as the morning email.
_TURN_SECONDS = 45


@shared_task
def work_on_import(key: int) -> None:
    if job := queue.claim(key):
        work_on(job, seconds=_TURN_SECONDS)


@shared_task
def sweep_imports() -> None:
    """Makes up for a lost message or a killed worker."""
    for key in queue.list_claimable().values_list("pk", flat=True):
        queue.nudge_worker(key)


@shared_task
def forget_old_imports() -> None:
    imports.forget_old_imports()
