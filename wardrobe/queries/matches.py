"""Finds the owned item that a new picture shows. Only workers import this."""

from collections.abc import Iterator, Mapping, Sequence
from math import dist
from typing import Any

from PIL.ImageColor import getrgb

from accounts.models import Closet
from wardrobe.models import Item, Photo
from wardrobe.queries.photos import MAX_COMPARED, list_photos
from wardrobe.queries.review import list_questions
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.vision.findings import ReviewReason, find_same_garment
from wardrobe.vision.wearer.matching import SURE_MATCH, Look, rate_matches
from wardrobe.vocabulary.lookup import Vocabulary

# In sRGB levels: wide enough for another light, and too narrow for navy against pale blue.
_SAME_COLOR_DISTANCE = 80

_Colors = Sequence[Mapping[str, Any]]


def list_looks(
    closet: Closet, *, vocabulary: Vocabulary, but: Photo | None = None
) -> Iterator[tuple[Item, Look]]:
    """Each way in which each item has been seen. One with no photo has its kind and colour."""
    items = {item.pk: item for item in Item.objects.of(closet).kept()}
    photos = list_photos(closet).exclude(embedding=b"").reverse()
    if but:
        photos = photos.exclude(item=but.item_id).exclude(sha256=but.sha256)
    views = list(
        photos.values_list("item", "colors", "embedding", "meaning", "worn_as")[: 5 * MAX_COMPARED]
    )
    if not but:
        seen = {key for key, *_rest in views}
        views += [
            (key, item.colors, b"", b"", "") for key, item in items.items() if key not in seen
        ]
    for key, colors, embedding, meaning, worn_as in views:
        if (item := items.get(key)) and (kind := vocabulary.find_kind(item.kind)):
            yield (
                item,
                Look.of(
                    kind=kind,
                    colors=colors or item.colors,
                    embedding=bytes(embedding),
                    meaning=bytes(meaning),
                    is_worn=bool(worn_as),
                ),
            )


def find_look_alike(photo: Photo) -> Item | None:
    """The item of which this seems to be another picture."""
    if not photo.guesses or photo.proposed_boxes:
        return None
    return _find_worn_again(photo) if photo.worn_as else _find_laid_out_again(photo)


def _find_worn_again(photo: Photo) -> Item | None:
    vocabulary = load_vocabulary(photo.closet)
    if photo.has_person_uncut or not (kind := vocabulary.find_kind(photo.guesses[0]["kind"])):
        return None
    worn = Look.of(
        kind=kind,
        colors=photo.colors,
        embedding=bytes(photo.embedding),
        meaning=bytes(photo.meaning),
    )
    # Review proposes to drop these, and a better picture must not go with one.
    scraps = {each for each in list_questions(photo.closet) if _is_doubtful(each)}
    looks = list_looks(photo.closet, vocabulary=vocabulary, but=photo)
    odds = rate_matches(worn, (each for each in looks if each[0] not in scraps))
    return max(
        (item for item in odds if odds[item] >= SURE_MATCH), key=odds.__getitem__, default=None
    )


def _is_doubtful(item: Item) -> bool:
    reasons = item.cover.review_reasons if item.cover and item.awaits_review else ()
    return ReviewReason.PARTLY_HIDDEN in reasons


def _find_laid_out_again(photo: Photo) -> Item | None:
    others = (
        list_photos(photo.closet)
        .filter(item__type=photo.guesses[0]["type"])
        .exclude(item=photo.item_id)
        .exclude(sha256=photo.sha256)
    )
    rows = others.reverse().values_list("pk", "colors", "embedding")[:MAX_COMPARED]
    # An embedding sees shape far more than colour, and many people own one cut in two colours.
    embeddings = {
        key: bytes(embedding)
        for key, colors, embedding in rows
        if _has_main_color(colors, of=photo.colors) and _has_main_color(photo.colors, of=colors)
    }
    found = find_same_garment(bytes(photo.embedding), embeddings)
    return None if found is None else others.get(pk=found).item


def _has_main_color(colors: _Colors, *, of: _Colors) -> bool:
    return any(
        dist(getrgb(main["hex"]), getrgb(each["hex"])) <= _SAME_COLOR_DISTANCE
        for main in of[:1]
        for each in colors
    )
