"""The wardrobe's background jobs."""

from celery import shared_task

from wardrobe.services import bin, laundry, queue, store

# Enough to wake several workers. Each then keeps itself going while work remains.
_NUDGES_PER_SWEEP = 4


@shared_task
def work_on_photo() -> None:
    # Imported here so that the web and beat processes never load the models' libraries.
    from wardrobe.services.worker import work_on_next_photo

    if work_on_next_photo() and queue.list_claimable().exists():
        queue.nudge_workers()


@shared_task
def sweep_photos() -> None:
    """Makes up for a lost message, a killed worker or a model that was missing."""
    for _ in queue.list_claimable().values("pk")[:_NUDGES_PER_SWEEP]:
        queue.nudge_workers()


@shared_task
def empty_old_bins() -> None:
    bin.empty_old_bins()


@shared_task
def delete_doomed_files() -> None:
    store.delete_doomed_files()


@shared_task
def keep_wash_days() -> None:
    laundry.keep_wash_days()
