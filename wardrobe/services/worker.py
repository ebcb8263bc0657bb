"""Does the next job in the photo queue. Only workers import this, and with it the models."""

import faulthandler
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import cache

from django.conf import settings
from django.utils.translation import gettext as _

from wardrobe.models import Job, Photo, Rendition
from wardrobe.queries.photos import find_aim, list_examples
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services import queue
from wardrobe.services.findings import save_colors, save_reading, save_refinement
from wardrobe.services.store import read_file, read_rendition
from wardrobe.vision.findings import Attribute, Field, Reading, WornAs
from wardrobe.vision.models.sessions import Models
from wardrobe.vision.models.weights import ModelUnavailableError
from wardrobe.vision.naming import Namer
from wardrobe.vision.pictures.decoding import PictureError
from wardrobe.vision.pipeline import apply_mask, read_photo, refine_cutout
from wardrobe.vision.wearer.reading import read_piece
from wardrobe.vocabulary.terms import Hem
from wearly_lib.errors import Unavailable

# A photo takes seconds, and its lease has long since passed to another worker.
LONGEST_JOB = timedelta(minutes=5)
# Celery replaces `sys.stderr` with something that is no file.
_STANDARD_ERROR = 2


@contextmanager
def exit_if_stuck(*, after: timedelta = LONGEST_JOB) -> Iterator[None]:
    """Write where each thread stands, then exit with status 1. A process has one such timer.

    Celery's time limits need a pool of processes, and no signal handler runs while a native
    library holds the interpreter. This timer's thread needs neither.
    """
    faulthandler.dump_traceback_later(after.total_seconds(), exit=True, file=_STANDARD_ERROR)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


@cache
def get_models() -> Models:
    return Models(folder=settings.MODELS_DIR, threads=settings.VISION_THREADS)


def work_on_next_photo() -> bool:
    """Return whether it is worth asking for another."""
    photo = _claim_next()
    if photo is None or photo.job is None:
        return False
    if photo.is_out_of_attempts:
        error = _("This photo could not be read, even after several tries.")
        queue.give_up(photo, error=f"{error} {photo.error}".strip())
        return True
    try:
        with exit_if_stuck():
            _JOBS[Job(photo.job)](photo)
    except PictureError as error:
        queue.give_up(photo, error=str(error))
    except FileNotFoundError:
        queue.give_up(photo, error=_("This photo's file is missing. Add the photo again."))
    except (Unavailable, ModelUnavailableError) as error:
        photo.excuse_attempt(error=str(error))
        return False
    except Exception as error:
        # Staff see this, and an unforeseen error's own text might quote something private.
        photo.select_held().update(error=_("The worker met a %s.") % type(error).__name__)
        raise
    return True


def _claim_next() -> Photo | None:
    """A model is loaded before a photo is leased, since that can take longer than the lease."""
    models = get_models()
    jobs = [Job.RECOLOR, Job.READ]
    if not (_is_owed(Job.READ, Job.REREAD, Job.REFINE) and _can_load(models.load_backbone)):
        return queue.claim(jobs)
    _can_load(models.load_siglip)  # photos are read without it, only less well
    if photo := queue.claim([*jobs, Job.REREAD]):
        return photo
    if _is_owed(Job.REFINE) and _can_load(models.load_remover):
        return queue.claim(list(Job))
    return None


def _is_owed(*jobs: Job) -> bool:
    return Photo.list_claimable(job__in=jobs).exists()


def _can_load(load: Callable[[], object]) -> bool:
    try:
        load()
    except ModelUnavailableError:
        return False
    return True


def _read(photo: Photo) -> None:
    if photo.worn_as and Rendition.AUTOMATIC_MASK in photo.files:
        reading = _read_piece(photo)
    else:
        vocabulary = load_vocabulary(photo.closet)
        reading = read_photo(
            read_file(photo.upload or photo.files[Rendition.PICTURE]),
            models=get_models(),
            vocabulary=vocabulary,
            examples=list_examples(photo),
            aim=find_aim(photo, vocabulary=vocabulary),
        )
    save_reading(photo, reading=reading)


def _read_piece(photo: Photo) -> Reading:
    vocabulary, hem = load_vocabulary(photo.closet), photo.attributes.get(Field.HEM)
    return read_piece(
        picture=read_file(photo.files[Rendition.PICTURE]),
        mask=read_rendition(photo, Rendition.MASK)
        or read_rendition(photo, Rendition.AUTOMATIC_MASK),
        worn_as=WornAs(photo.worn_as),
        hem=hem and Attribute(value=Hem(hem["value"]), probability=hem["probability"]),
        namer=Namer(models=get_models(), vocabulary=vocabulary, examples=list_examples(photo)),
    )


def _refine(photo: Photo) -> None:
    cutout = refine_cutout(
        picture=read_file(photo.files[Rendition.PICTURE]),
        mask=read_file(photo.files[Rendition.MASK]),
        models=get_models(),
        vocabulary=load_vocabulary(photo.closet),
    )
    save_refinement(photo, cutout=cutout)


def _recolor(photo: Photo) -> None:
    if photo.worn_as and _can_load(get_models().load_backbone):
        save_colors(photo, cutout=_read_piece(photo))
        return
    cutout = apply_mask(
        picture=read_file(photo.files[Rendition.PICTURE]),
        mask=read_rendition(photo, Rendition.MASK),
        models=get_models(),
        vocabulary=load_vocabulary(photo.closet),
    )
    save_colors(photo, cutout=cutout)


_JOBS = {Job.RECOLOR: _recolor, Job.READ: _read, Job.REREAD: _read, Job.REFINE: _refine}
