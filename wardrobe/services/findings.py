"""Stores what a worker found in a photo, if the worker still holds it."""

from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from dataclasses import asdict
from io import BytesIO

from PIL import Image

from wardrobe.models import Item, Photo, Rendition
from wardrobe.queries.matches import find_look_alike
from wardrobe.queries.photos import find_covered_item
from wardrobe.services import guesses, outfits, queue, review, splitting, store
from wardrobe.services.files import replace_files, store_rendition, store_renditions
from wardrobe.vision.findings import REASONS_OF_CUTTING, Cutout, Field, Reading, ReviewReason
from wardrobe.vision.pictures.renditions import MIN_CROP_SIDE

_REASONS_OF_RECOGNITION = set(ReviewReason) - REASONS_OF_CUTTING
_FIELDS_OF_RECOGNITION = set(Field) - {Field.COLOR}


def save_reading(photo: Photo, *, reading: Reading) -> None:
    """A second look, after a turn, may improve the guess but neither starts nor ends a review."""
    is_first_look = not photo.guesses
    needs_cutout = Rendition.AUTOMATIC_MASK not in photo.files
    needs_cutout = needs_cutout and not _is_worse(reading, than=photo)
    files = _store_cutout(photo, cutout=reading) if needs_cutout else _keep_cutout(photo)
    with (
        outfits.store_other_pieces(photo, reading=reading, is_wanted=needs_cutout) as others,
        _update(photo, files=files) as held,
    ):
        if held is None:
            return
        _note_recognition(held, reading=reading)
        if needs_cutout:
            held.worn_as = reading.worn_as or ""
            _note_cutout(held, cutout=reading)
        elif held.worn_as and (is_first_look or held.colors_are_stale):
            _note_colors(held, cutout=reading)
        if is_first_look:
            held.timings = dict(reading.timings)
        queue.schedule(held)
        if item := find_covered_item(held):
            if is_first_look:
                _fill_in(item, photo=held)
            elif item.awaits_review or not reading.needs_review:
                guesses.apply_guess(item)
            guesses.save_from_cover(item)
            outfits.add_pieces(others, to_bin=bool(item.binned_at))
        if photo.region and not photo.has_picture:
            splitting.follow_garment(held)


def _is_worse(reading: Reading, *, than: Photo) -> bool:
    """Cut again, a photo must not lose its cut-out, or get its wearer back."""
    misses_wearer = bool(than.worn_as and not reading.worn_as)
    return Rendition.MASK in than.files and (misses_wearer or not reading.renditions.mask)


def _keep_cutout(photo: Photo) -> dict[str, str]:
    mask = None if photo.mask_is_edited else photo.files.get(Rendition.MASK)
    return {**({Rendition.AUTOMATIC_MASK: mask} if mask else {}), **photo.files}


def save_refinement(photo: Photo, *, cutout: Cutout) -> None:
    with _update(photo, files=_store_cutout(photo, cutout=cutout)) as held:
        if held is None:
            return
        _note_cutout(held, cutout=cutout)
        held.timings |= {f"refine_{stage}": time for stage, time in cutout.timings.items()}
        queue.schedule(held)
        if item := find_covered_item(held):
            if set(held.review_reasons) != set(photo.review_reasons):
                item.classification_status = review.decide_status(item, photo=held)
            guesses.save_from_cover(item)


def save_colors(photo: Photo, *, cutout: Cutout) -> None:
    with queue.hold(photo) as held:
        if held is None:
            return
        _note_colors(held, cutout=cutout)
        queue.schedule(held)
        if item := find_covered_item(held):
            guesses.save_from_cover(item)


@contextmanager
def _update(photo: Photo, *, files: Mapping[str, str]) -> Iterator[Photo | None]:
    """Every edit of a picture ends the lease, so while it lasts `photo` is still up to date."""
    with queue.hold(photo) as held:
        if held:
            replace_files(held, files)
        else:
            store.delete_after_commit(set(files.values()) - photo.storage_keys)
        yield held


def _store_cutout(photo: Photo, *, cutout: Cutout) -> dict[str, str]:
    """Return all the photo's keys. Beside the person's own mask, this one is only the way back."""
    files = dict(photo.files)
    mask, automatic = cutout.renditions.mask, Rendition.AUTOMATIC_MASK
    if not photo.mask_is_edited:
        with_picture = not photo.has_picture
        files = {name: key for name, key in files.items() if name == Rendition.PICTURE}
        files |= store_renditions(cutout.renditions, photo=photo, with_picture=with_picture)
        if mask:
            files[automatic] = files[Rendition.MASK]
    elif mask:
        files[automatic] = store_rendition(mask, photo=photo, rendition=automatic)
    return files


def _note_recognition(photo: Photo, *, reading: Reading) -> None:
    # A box that the person drew holds one garment, whatever else pokes into it. A second look
    # may move the proposed boxes, but does not ask again what the person has answered.
    may_propose = not photo.region and (photo.proposed_boxes or not photo.guesses)
    photo.proposed_boxes = _list_usable_boxes(reading) if may_propose else []
    photo.width, photo.height = Image.open(BytesIO(reading.renditions.picture)).size
    photo.embedding, photo.meaning = reading.embedding, reading.meaning
    photo.guesses = [asdict(guess) for guess in reading.guesses]
    photo.attributes = {name.value: asdict(each) for name, each in reading.attributes.items()}
    reasons = set(reading.review_reasons)
    if not photo.proposed_boxes:
        reasons.discard(ReviewReason.SEVERAL_GARMENTS)
    photo.review_reasons = _renew(
        photo.review_reasons, found=reasons, among=_REASONS_OF_RECOGNITION
    )
    photo.doubtful_fields = _renew(
        photo.doubtful_fields, found=reading.doubtful_fields, among=_FIELDS_OF_RECOGNITION
    )


def _list_usable_boxes(reading: Reading) -> list[list[int]]:
    boxes = [
        list(box)
        for box in reading.proposed_boxes
        if min(box.right - box.left, box.bottom - box.top) >= MIN_CROP_SIDE
    ]
    return boxes if len(boxes) > 1 else []


def _note_cutout(photo: Photo, *, cutout: Cutout) -> None:
    photo.mask_is_rough = cutout.can_be_refined
    if not photo.mask_is_edited:
        if not cutout.keeps_colors:
            _note_colors(photo, cutout=cutout)
        photo.review_reasons = _renew(
            photo.review_reasons, found=cutout.review_reasons, among=REASONS_OF_CUTTING
        )


def _note_colors(photo: Photo, *, cutout: Cutout) -> None:
    photo.colors_are_stale = False
    # With no cut-out to go by, the colours would be the person's own.
    if photo.has_person_uncut and Rendition.AUTOMATIC_MASK not in photo.files:
        return
    photo.colors = [asdict(color) for color in cutout.colors]
    photo.doubtful_fields = _renew(
        photo.doubtful_fields, found=cutout.doubtful_fields, among={Field.COLOR}
    )


def _renew(doubts: Iterable[str], *, found: Iterable[str], among: Set[str]) -> list[str]:
    """Each step raises and clears its own sort of doubt, and leaves the others."""
    return sorted((set(doubts) - among) | (set(found) & among))


def _fill_in(item: Item, *, photo: Photo) -> None:
    guesses.apply_guess(item)
    item.classification_status = review.decide_status(item, photo=photo)
    if look_alike := find_look_alike(photo):
        photo.same_as = look_alike
        photo.save(update_fields=["same_as"])
