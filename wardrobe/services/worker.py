"""Does the next job in the photo queue. Only workers import this, and with it the models."""

import logging
from collections.abc import Callable
from functools import cache

from django.conf import settings
from django.utils.translation import gettext as _

from wardrobe.models import Job, Photo, Rendition
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services import queue
from wardrobe.services.files import read_file
from wardrobe.services.findings import save_reading, save_refinement
from wardrobe.vision.models import Models, ModelUnavailableError
from wardrobe.vision.pictures import PictureError
from wardrobe.vision.pipeline import read_photo, refine_cutout
from wearly_lib.errors import Unavailable

logger = logging.getLogger(__name__)


@cache
def get_models() -> Models:
    return Models(folder=settings.MODELS_DIR, threads=settings.VISION_THREADS)


def work_on_next_photo() -> bool:
    """Return whether there was anything to do."""
    photo = _claim_next()
    if photo is None:
        return False
    if photo.attempts > queue.MAX_ATTEMPTS:
        queue.give_up(photo)
        return True
    try:
        _JOBS[Job(photo.job or Job.READ)](photo)
    except PictureError as error:
        queue.give_up(photo, error=str(error))
    except FileNotFoundError:
        queue.give_up(photo, error=_("This photo's file is missing. Add the photo again."))
    except Unavailable:
        queue.excuse_attempt(photo)
        return False
    return True


def _claim_next() -> Photo | None:
    """A model is loaded before a photo is leased, since that can take longer than the lease."""
    models = get_models()
    urgent = [Job.RECOLOR, Job.READ, Job.REREAD]
    if queue.list_claimable(urgent).exists():
        jobs = urgent if _can_load(models.load_backbone) else [Job.RECOLOR, Job.READ]
        if photo := queue.claim(jobs):
            return photo
    if queue.list_claimable([Job.REFINE]).exists() and _can_load(models.load_remover):
        return queue.claim(list(Job))
    return None


def _can_load(load: Callable[[], object]) -> bool:
    try:
        load()
    except ModelUnavailableError:
        return False
    return True


def _read(photo: Photo) -> None:
    data = read_file(photo.upload or photo.files[Rendition.PICTURE])
    reading = read_photo(data, models=get_models(), vocabulary=load_vocabulary(photo.closet))
    save_reading(photo, reading=reading)


def _refine(photo: Photo) -> None:
    cutout = refine_cutout(
        picture=read_file(photo.files[Rendition.PICTURE]),
        mask=read_file(photo.files[Rendition.MASK]),
        models=get_models(),
        vocabulary=load_vocabulary(photo.closet),
    )
    save_refinement(photo, cutout=cutout)


_JOBS = {Job.READ: _read, Job.REREAD: _read, Job.REFINE: _refine}
