"""Stores what a worker found in a photo, never over what the person has set."""

from dataclasses import asdict

from wardrobe.models import Item, Job, Photo
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services import queue
from wardrobe.services.files import delete_after_commit, store_renditions
from wardrobe.services.naming import compose_name
from wardrobe.vision.findings import Cutout, Reading
from wardrobe.vocabulary.terms import ClassificationStatus


def save_reading(photo: Photo, *, reading: Reading) -> None:
    files = store_renditions(reading.renditions, photo=photo)
    with queue.hold(photo) as held:
        if held is None:
            delete_after_commit(files.values())
            return
        replace_files(held, files)
        held.guesses = [asdict(guess) for guess in reading.guesses]
        held.review_reasons = list(reading.review_reasons)
        held.embedding = reading.embedding
        held.timings = dict(reading.timings)
        queue.finish(held, then=_choose_next_job(reading))
        if item := _find_covered_item(held):
            _apply_guess(item, reading=reading)
            _apply_colors(item, cutout=reading)
            item.classification_status = _decide_status(item, photo=held)
            _save(item)


def save_refinement(photo: Photo, *, cutout: Cutout) -> None:
    files = store_renditions(cutout.renditions, photo=photo)
    with queue.hold(photo) as held:
        if held is None:
            delete_after_commit(files.values())
            return
        replace_files(held, files)
        held.timings |= {f"refine_{stage}": time for stage, time in cutout.timings.items()}
        queue.finish(held)
        if item := _find_covered_item(held):
            _apply_colors(item, cutout=cutout)
            _save(item)


def replace_files(photo: Photo, files: dict[str, str]) -> None:
    """The upload goes too: it is large, and may say where the person lives."""
    delete_after_commit(photo.storage_keys)
    photo.upload, photo.files = "", files
    photo.version += 1


def _choose_next_job(reading: Reading) -> Job | None:
    if reading.awaits_model:
        return Job.REREAD
    return Job.REFINE if reading.can_be_refined else None


def _find_covered_item(photo: Photo) -> Item | None:
    """An item's other pictures say nothing about it."""
    return Item.objects.of(photo.closet).filter(cover=photo).first()


def _apply_guess(item: Item, *, reading: Reading) -> None:
    if "kind" in item.set_by_person:
        return
    typed = "type" in item.set_by_person
    guess = next((each for each in reading.guesses if not typed or each.type == item.type), None)
    if guess:
        item.type, item.kind = guess.type, guess.kind


def _apply_colors(item: Item, *, cutout: Cutout) -> None:
    if cutout.colors and "color" not in item.set_by_person:
        item.colors = [asdict(color) for color in cutout.colors]


def _decide_status(item: Item, *, photo: Photo) -> ClassificationStatus:
    is_held = photo.review_reasons or item.closet.profile.review_every_photo
    if is_held and not item.is_identified_by_person:
        return ClassificationStatus.NEEDS_REVIEW
    return ClassificationStatus.DONE


def _save(item: Item) -> None:
    if "name" not in item.set_by_person:
        item.name = compose_name(item, vocabulary=load_vocabulary(item.closet))
    item.save()
