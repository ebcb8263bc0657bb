"""The wardrobe's background jobs."""

from celery import shared_task

from wardrobe.models import Photo
from wardrobe.services import bin, laundry, store

empty_old_bins = shared_task(name="wardrobe.tasks.empty_old_bins")(bin.empty_old_bins)
delete_doomed = shared_task(name="wardrobe.tasks.delete_doomed_files")(store.delete_doomed_files)
keep_wash_days = shared_task(name="wardrobe.tasks.keep_wash_days")(laundry.keep_wash_days)


@shared_task(name=Photo.TASK)
def work_on_photo() -> None:
    # Imported here so that the web and beat processes never load the models' libraries.
    from wardrobe.services.worker import work_on_next_photo

    if work_on_next_photo() and Photo.list_claimable().exists():
        Photo.nudge()


@shared_task(name="wardrobe.tasks.fill_in_meanings", queue=Photo.QUEUE)
def fill_in_meanings() -> None:
    from wardrobe.services import meanings

    meanings.fill_in_meanings()
