"""Makes an item of each garment that a person wears in a photo, and settles them together."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from enum import StrEnum

from accounts.models import Closet
from accounts.services.plans import PlanLimitError
from wardrobe.models import Item, Photo, Rendition
from wardrobe.queries.review import find_offered_twin
from wardrobe.services import gallery, items, review, store, uploads
from wardrobe.services.bin import bin_item, restore_item
from wardrobe.services.files import store_renditions
from wardrobe.services.room import ItemRoom
from wardrobe.vision.findings import Field, Reading, ReviewReason
from wardrobe.vision.pictures.decoding import decode_picture, open_picture
from wardrobe.vision.pictures.renditions import cut_piece


@contextmanager
def store_other_pieces(whole: Photo, *, reading: Reading, is_wanted: bool) -> Iterator[list[Photo]]:
    """An unsaved photo of each piece but the reading's own. Files that get no row go again.

    Enter this before the closet's lock, because a bucket can be slow.
    """
    parts: list[Photo] = []
    try:
        if is_wanted and ReviewReason.WORN in reading.review_reasons:
            parts.extend(_cut_others(whole, reading=reading))
        yield parts
    finally:
        for part in parts:
            if not Photo.objects.of(whole.closet).filter(uid=part.uid).exists():
                store.delete_after_commit(part.storage_keys)


def _cut_others(whole: Photo, *, reading: Reading) -> Iterator[Photo]:
    picture = decode_picture(reading.renditions.picture)
    for piece in reading.pieces:
        if piece.worn_as and piece.worn_as != reading.worn_as:
            part = Photo(
                closet=whole.closet,
                sha256=whole.sha256,
                region=whole.name_region(piece.worn_as),
                worn_as=piece.worn_as,
                colors=[asdict(color) for color in piece.colors],
                attributes={Field.HEM.value: asdict(piece.hem)} if piece.hem else {},
                review_reasons=[ReviewReason.PARTLY_HIDDEN] * piece.is_partly_hidden
                + [ReviewReason.WORN],
            )
            renditions = cut_piece(picture, mask=piece.mask)
            part.files = store_renditions(renditions, photo=part, with_picture=True)
            part.files[Rendition.AUTOMATIC_MASK] = part.files[Rendition.MASK]
            part.width, part.height = open_picture(renditions.picture).size
            yield part


def add_pieces(parts: Sequence[Photo], *, to_bin: bool) -> None:
    """Call it inside the closet's lock. What the plan has no room for waits in the bin."""
    for part in parts:
        if Photo.objects.of(part.closet).filter(sha256=part.sha256, region=part.region).exists():
            continue
        room, item = ItemRoom(part.closet), items.build_item(closet=part.closet, changes={})
        uploads.start_item(item, photo=part)
        try:
            room.take()
        except PlanLimitError:
            to_bin = True
        if to_bin:
            bin_item(item=item)


class Verdict(StrEnum):
    ADD = "add"
    OWNED = "owned"  # it is the item that it looks like
    DROP = "drop"


@dataclass(frozen=True, kw_only=True)
class Answer:
    verdict: Verdict
    kind: str = ""


def settle_pieces(*, closet: Closet, answers: Mapping[Item, Answer]) -> None:
    with closet.lock():
        for item, answer in answers.items():
            twin = item.cover and find_offered_twin(item.cover)
            if answer.verdict == Verdict.DROP:
                bin_item(item=item)
            elif item.cover and twin and answer.verdict == Verdict.OWNED:
                gallery.answer_same_garment(photo=item.cover, is_same=True)
            else:
                review.confirm_item(item=item, kind=answer.kind)
                Photo.objects.filter(pk=item.cover_id or 0).update(same_as=None)


def reopen_pieces(*, closet: Closet, covers: Mapping[Item, Photo]) -> None:
    """Undo `settle_pieces`: each item comes back, with its cover, and waits again."""
    with closet.lock():
        for item, photo in covers.items():
            if photo.item != item:
                gallery.move_photo(photo=photo, item=item, as_cover=True)
                Photo.objects.filter(pk=photo.pk).update(same_as=photo.item)
            restore_item(item=item)
            review.reopen_review(item=item)
