"""The periodic jobs that keep a site going and tidy."""

from celery import shared_task
from django.core.management import call_command

from operations import health, pictures
from wearly_lib import jobs

note_heartbeat = shared_task(name="operations.tasks.note_heartbeat")(health.note_heartbeat)
delete_orphans = shared_task(name="operations.tasks.delete_orphans")(pictures.delete_orphans)
sweep_jobs = shared_task(name="operations.tasks.sweep_jobs")(jobs.sweep_jobs)
# An earlier release may have left the sweep in a queue under these names.
shared_task(name="wardrobe.tasks.sweep_photos")(jobs.sweep_jobs)
shared_task(name="transfer.tasks.sweep_imports")(jobs.sweep_jobs)


@shared_task
def forget_old_sign_ins() -> None:
    call_command("clearsessions")
