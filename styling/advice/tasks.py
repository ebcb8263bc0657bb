"""The background jobs of "Should I buy this?"."""

from celery import shared_task

from styling.advice import services
from styling.advice.models import Appraisal

forget_old = shared_task(name="styling.tasks.forget_old_appraisals")(services.forget_old_appraisals)


@shared_task(name=Appraisal.TASK)
def read_appraisal(key: int) -> None:
    # Imported here so that the web and beat processes never load the models' libraries.
    from styling.advice import reading

    if appraisal := Appraisal.claim(pk=key):
        reading.read_appraisal(appraisal)
