"""Reports on what takes more than one garment: corrections, second photos and outfits.

The dataset has almost no second photos and no outfits, so these are composed from held-out photos.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from io import BytesIO

import numpy as np
from PIL import Image, ImageEnhance

from lab.training.dataset import Photo
from lab.training.figures import Outcome, Reader, format_share
from lab.training.props import Props, gather_props
from lab.training.scenes import Layout, Scene, compose_scene
from wardrobe.vision.findings import Example, Field, find_same_garment
from wardrobe.vision.heads import load_head
from wardrobe.vision.pictures.renditions import Box, find_box
from wardrobe.vision.recognition import rank_kinds, unpack_point, weigh_examples
from wardrobe.vocabulary.lookup import load_shipped_vocabulary

_TRIALS = 40
_PROP_PHOTOS = 120
_MIN_BOX_OVERLAP = 0.5


def report_corrections(outcomes: Sequence[Outcome]) -> Iterator[str]:
    """Each person corrects every wrong kind as they go. Only photos after a correction count."""
    vocabulary, size = load_shipped_vocabulary(), len(load_head("anchors").layers[0][0])
    examples: defaultdict[str, list[Example]] = defaultdict(list)
    before, after = [], []
    for each in outcomes:
        kind, own = each.photo.labels.get(Field.KIND), examples[each.photo.contributor]
        point, guesses = unpack_point(each.reading.embedding, size=size), each.reading.guesses
        if kind is None or point is None:
            continue
        chances = {k: g.probability for g in guesses if (k := vocabulary.find_kind(g.kind))}
        says = weigh_examples(point, examples=own, vocabulary=vocabulary)
        is_right = rank_kinds(chances, says=says)[0].kind == kind
        if own:
            before.append(guesses[0].kind == kind)
            after.append(is_right)
        if not is_right:
            own.append(Example(embedding=each.reading.embedding, kind=kind))
    yield format_share("Exact kind, ignoring corrections", before)
    yield format_share("  learning from them", after)


def report_second_photos(outcomes: Sequence[Outcome], *, read: Reader) -> Iterator[str]:
    closets: defaultdict[str, dict[Photo, bytes]] = defaultdict(dict)
    offered = []
    for each in outcomes:
        if closet := closets[each.photo.contributor]:
            offered.append(find_same_garment(each.reading.embedding, closet) is not None)
        closet[each.photo] = each.reading.embedding

    def is_known(photo: Photo, again: Image.Image) -> bool:
        embedding = read(_encode(again)).embedding
        return find_same_garment(embedding, closets[photo.contributor]) == photo

    photos, scenes = [each.photo for each in outcomes[:_TRIALS]], _compose(outcomes, Layout.SINGLE)
    yield format_share("Another garment taken for a second photo", offered)
    yield format_share("Known when retaken", (is_known(each, _retake(each)) for each in photos))
    yield format_share(
        "  and on another floor",
        (is_known(scene.photos[0], Image.fromarray(scene.pixels)) for scene in scenes),
    )


def report_several(outcomes: Sequence[Outcome], *, read: Reader) -> Iterator[str]:
    def is_boxed(scene: Scene) -> bool:
        boxes = read(_encode(Image.fromarray(scene.pixels))).proposed_boxes
        garments = [
            find_box(Image.fromarray((scene.numbers == number + 1) * np.uint8(255)))
            for number in range(len(scene.photos))
        ]
        return len(boxes) == len(garments) and all(
            any(_overlap(box, garment) > _MIN_BOX_OVERLAP for box in boxes) for garment in garments
        )

    yield format_share(
        "One garment given boxes", (bool(o.reading.proposed_boxes) for o in outcomes)
    )
    for layout in (Layout.LAID_OUT, Layout.OUTFIT):
        yield format_share(f"Every box right, {layout}", map(is_boxed, _compose(outcomes, layout)))


def _compose(outcomes: Sequence[Outcome], layout: Layout) -> list[Scene]:
    props = _gather(tuple(each.photo for each in outcomes[:_PROP_PHOTOS]))
    return [compose_scene(props, layout=layout, seed=n, may_dye=False) for n in range(_TRIALS)]


@cache
def _gather(photos: tuple[Photo, ...]) -> Props:
    return gather_props(photos, locator=load_head("locator"))


def _retake(photo: Photo) -> Image.Image:
    """Tilted, a little closer and in less light."""
    with Image.open(photo.path) as first:
        tilted = first.convert("RGB").rotate(6, Image.Resampling.BICUBIC)
    margin = min(tilted.size) // 16
    closer = tilted.crop((margin, margin, tilted.width - margin, tilted.height - margin))
    return ImageEnhance.Brightness(closer).enhance(0.85)


def _encode(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "JPEG", quality=90)
    return file.getvalue()


def _overlap(first: Box, second: Box) -> float:
    width = max(0, min(first.right, second.right) - max(first.left, second.left))
    height = max(0, min(first.bottom, second.bottom) - max(first.top, second.top))
    areas = sum((box.right - box.left) * (box.bottom - box.top) for box in (first, second))
    return width * height / (areas - width * height)
