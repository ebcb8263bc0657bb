"""Makes an item of each garment in a picture that shows several."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from wardrobe.models import Item, Job, Photo, Rendition
from wardrobe.queries.photos import find_photo, list_copies, list_parts
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services import files, gallery, guesses, items, review, store, uploads
from wardrobe.services.bin import bin_item
from wardrobe.services.queue import schedule
from wardrobe.services.room import ItemRoom
from wardrobe.vision.findings import Field, ReviewReason
from wardrobe.vision.pictures.renditions import Box, crop_picture
from wardrobe.vocabulary.lookup import Kind

MAX_BOXES = 20


def split_photo(*, photo: Photo, boxes: Sequence[Box]) -> list[Item]:
    """Return an item for each box. The same box again gives the same item.

    If the photo is its item's cover, the first box takes its place there, and the whole picture
    stays among that item's pictures. `follow_garment` may later give the item another box.
    """
    gallery.require_picture(photo)
    if not 1 <= len(boxes) <= MAX_BOXES:
        raise ValidationError({"boxes": _("Draw between 1 and %d boxes.") % MAX_BOXES})
    with files.reach_picture("boxes"):
        picture = store.read_file(photo.files[Rendition.PICTURE])
        crops = {
            photo.name_region(",".join(map(str, box))): crop_picture(picture, box=box)
            for box in boxes
        }
    closet = photo.closet
    with ExitStack() as stack:
        parts = [
            stack.enter_context(
                uploads.receive_photo(closet=closet, data=data, sha256=photo.sha256, region=region)
            )
            for region, data in crops.items()
        ]
        with closet.lock():
            whole = close_proposal(photo=photo)
            return [uploads.find_item_by_file(part) or _place(part, whole=whole) for part in parts]


def close_proposal(*, photo: Photo) -> Photo:
    """The person has split the picture, or has said that it shows one piece."""
    with photo.closet.lock():
        photo = find_photo(photo.closet, photo.uid)
        photo.proposed_boxes = []
        photo.review_reasons = [
            reason for reason in photo.review_reasons if reason != ReviewReason.SEVERAL_GARMENTS
        ]
        photo.save(update_fields=["proposed_boxes", "review_reasons"])
    return photo


def join_photo(*, photo: Photo) -> None:
    """Undo a split, read or not. Its item has the whole picture, and the others go to the bin."""
    with photo.closet.lock():
        whole = find_photo(photo.closet, photo.uid)
        parts = list_parts(whole)
        if whole.item.cover in parts:
            _give_cover(whole.item, photo=whole)
            if not whole.item.is_identified_by_person:
                # Seen as if for the first time, it has its boxes proposed again.
                whole.guesses, whole.embedding = [], b""
                schedule(whole)
        for part in parts:
            if part.item == whole.item:
                # Left in the bin, this crop would come back at the next split.
                store.delete_after_commit(part.storage_keys)
                part.delete()
            else:
                bin_item(item=part.item)


def follow_garment(part: Photo) -> None:
    """Once a split has been read, give its item the box that shows what the person meant by it.

    If none does, the item goes back to review. Call it inside the closet's lock.
    """
    whole = next((each for each in list_copies(part) if part.is_cut_from(each)), None)
    if whole is None:
        return
    item, own = whole.item, whole.item.cover
    parts = [each for each in list_parts(whole) if each.is_cut_from(whole)]
    others = [each for each in parts if not _is_personal(each.item)]
    if not (own and own in parts and others and _is_personal(item)):
        return
    named_at = max(item.last_edits.get(name, {}).get("at", 0) for name in ("name", "kind"))
    if named_at > own.created_at.timestamp() or any(each.job == Job.READ for each in parts):
        return
    rate = _rate_likeness(item, whole=whole)
    best = max([own, *others], key=rate)
    if best != own:
        _give_cover(best.item, photo=own)
        _give_cover(item, photo=best)
    if not rate(best)[0]:
        review.reopen_review(item=item)


def _is_personal(item: Item) -> bool:
    return bool(item.set_by_person) or item.wears.exists() or item.saved_outfits.exists()


def _rate_likeness(item: Item, *, whole: Photo) -> Callable[[Photo], tuple[bool, int]]:
    """Whether a box shows such a garment at all, then how many of its kind and colour agree.

    The person's own words count first, and then what was seen in the whole picture.
    """
    vocabulary = load_vocabulary(item.closet)

    def find_kind(photo: Photo) -> Kind | None:
        return vocabulary.find_kind(photo.guesses[0]["kind"]) if photo.guesses else None

    def find_color(colors: Sequence[Mapping[str, Any]]) -> object:
        return colors[0]["basic"] if colors else None

    name = item.name if "name" in item.set_by_person else ""
    chosen = vocabulary.find_kind(item.kind) if item.is_identified_by_person else None
    kind = chosen or vocabulary.spot_kind(name) or find_kind(whole)
    color = find_color(item.colors if Field.COLOR in item.set_by_person else whole.colors)
    if mentioned := vocabulary.infer_color(name):
        color = mentioned.basic

    def rate(part: Photo) -> tuple[bool, int]:
        seen = find_kind(part)
        fits = bool(kind and seen and (kind.type == seen.type or kind.slot == seen.slot))
        return fits, (seen == kind) + (find_color(part.colors) == color)

    return rate


def _give_cover(item: Item, *, photo: Photo) -> None:
    photo.item, item.cover = item, photo
    photo.save(update_fields=["item"])
    guesses.apply_guess(item)
    item.classification_status = review.decide_status(item, photo=photo)
    guesses.save_from_cover(item)


def _place(part: Photo, *, whole: Photo) -> Item:
    is_cover = whole.item.cover_id == whole.pk
    if not is_cover:
        ItemRoom(whole.closet).take()
    item = whole.item if is_cover else items.build_item(closet=whole.closet, changes={})
    uploads.start_item(item, photo=part)
    return item
