"""Derives everything that follows from a mask: the colours, the box and the stored files."""

from PIL import Image

from wardrobe.vision.color import Impression, Sample, find_palette, take_sample
from wardrobe.vision.cutting.shapes import Cut, draw_centre, find_own_mask, flatten
from wardrobe.vision.findings import Cutout, Field, ReviewReason, Stopwatch
from wardrobe.vision.pictures.renditions import encode_renditions
from wardrobe.vocabulary.lookup import Vocabulary


def finish_cutout(
    picture: Image.Image,
    *,
    cut: Cut,
    impression: Impression | None,
    vocabulary: Vocabulary,
    watch: Stopwatch,
    stored_picture: bytes | None = None,
) -> Cutout:
    with watch.measure("color"):
        sample = sample_garment(picture, cut=cut)
        palette = find_palette(sample, colors=vocabulary.colors, impression=impression)
    with watch.measure("encode"):
        mask = None if cut.mask is None else Image.fromarray(cut.mask)
        renditions = encode_renditions(picture, mask=mask, stored_picture=stored_picture)
    return Cutout(
        renditions=renditions,
        can_be_refined=cut.is_quick,
        colors=palette.colors,
        color_confidence=palette.confidence,
        doubtful_fields=(Field.COLOR,) if palette.is_doubtful else (),
        review_reasons=(ReviewReason.DOUBTFUL_CUTOUT,) if cut.is_doubtful else (),
        timings=watch.timings,
    )


def sample_garment(picture: Image.Image, *, cut: Cut) -> Sample:
    pixels = flatten(picture)
    return take_sample(
        pixels,
        mask=draw_centre(like=pixels) if cut.mask is None else cut.mask,
        is_photographed=find_own_mask(picture) is None,
    )
