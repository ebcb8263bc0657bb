"""The passes over a photo: the quick reading, rembg's refinement, and a person's own mask."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from wardrobe.vision.backbone import extract_features
from wardrobe.vision.cutout import finish_cutout
from wardrobe.vision.cutting.cut import Cut
from wardrobe.vision.cutting.fuse import fuse_masks
from wardrobe.vision.cutting.locate import score_cells
from wardrobe.vision.cutting.quick import cut_out
from wardrobe.vision.cutting.several import propose_boxes
from wardrobe.vision.cutting.transparency import flatten, keep_own_cut
from wardrobe.vision.findings import Cutout, Example, Field, MaskSource, Reading, ReviewReason
from wardrobe.vision.heads import squash
from wardrobe.vision.models import Models, ModelUnavailableError
from wardrobe.vision.pictures import (
    Box,
    PictureError,
    decode_mask,
    decode_picture,
    encode_renditions,
)
from wardrobe.vision.recognition.classify import classify
from wardrobe.vision.recognition.describe import describe_garment, embed
from wardrobe.vision.timing import Stopwatch
from wardrobe.vocabulary.lookup import Vocabulary


def read_photo(
    data: bytes, *, models: Models, vocabulary: Vocabulary, examples: Sequence[Example] = ()
) -> Reading:
    """Raises `PictureError` for a bad file. A missing model gives a reading that awaits it."""
    watch = Stopwatch()
    with watch.measure("decode"):
        picture = decode_picture(data)
        pixels = flatten(picture)
    try:
        session = models.load_backbone()
    except ModelUnavailableError:
        return _keep_unread(picture, watch=watch)
    with watch.measure("locate"):
        features = extract_features(pixels, session=session)
        scores = score_cells(features)
        likelihood = squash(scores)
        boxes = propose_boxes(features, likelihood=likelihood, size=picture.size)
    with watch.measure("cut_out"):
        cut = keep_own_cut(picture) or cut_out(pixels, scores=scores)
    with watch.measure("classify"):
        description = describe_garment(features, likelihood=likelihood)
        seen = classify(description, heads=models.heads, vocabulary=vocabulary, examples=examples)
    cutout = finish_cutout(picture, cut=cut, vocabulary=vocabulary, watch=watch)
    several = (ReviewReason.SEVERAL_GARMENTS,) if boxes else ()
    return replace(
        Reading(**vars(cutout)),
        review_reasons=seen.review_reasons + several + cutout.review_reasons,
        doubtful_fields=seen.doubtful_fields + cutout.doubtful_fields,
        guesses=seen.guesses,
        type_confidence=seen.type_confidence,
        attributes=seen.attributes,
        proposed_boxes=boxes,
        embedding=embed(description).astype("<f2").tobytes(),
    )


def refine_cutout(*, picture: bytes, mask: bytes, models: Models, vocabulary: Vocabulary) -> Cutout:
    """Improve a stored quick mask with rembg. Raises `ModelUnavailableError` without its weights.

    The result's review reasons and doubtful fields speak of the cut-out and its colours alone.
    """
    watch = Stopwatch()
    with watch.measure("decode"):
        image, quick = decode_picture(picture), np.asarray(decode_mask(mask))
    if not (cut := keep_own_cut(image)):
        remover, pixels = models.load_remover(), flatten(image)
        with watch.measure("rembg"):
            removed = np.asarray(remover.find_mask(Image.fromarray(pixels)))
        with watch.measure("fuse"):
            # A stored mask no longer says how sure the locator was of each part.
            scores = score_cells(extract_features(pixels, session=models.load_backbone()))
            cut = fuse_masks(pixels, quick=quick, removed=removed, scores=scores)
    return finish_cutout(image, cut=cut, vocabulary=vocabulary, watch=watch, stored_picture=picture)


def refine_reading(reading: Reading, *, models: Models, vocabulary: Vocabulary) -> Reading:
    """Both passes in one place, for callers with no queue. Without rembg, the reading stands."""
    picture, mask = reading.renditions.picture, reading.renditions.mask
    if not (mask and reading.can_be_refined):
        return reading
    try:
        cutout = refine_cutout(picture=picture, mask=mask, models=models, vocabulary=vocabulary)
    except ModelUnavailableError:
        return reading
    reasons = tuple(each for each in reading.review_reasons if each != ReviewReason.DOUBTFUL_CUTOUT)
    fields = tuple(each for each in reading.doubtful_fields if each != Field.COLOR)
    return replace(
        replace(reading, **vars(cutout)),
        review_reasons=reasons + cutout.review_reasons,
        doubtful_fields=fields + cutout.doubtful_fields,
        timings={**reading.timings, "refine": round(sum(cutout.timings.values()), 1)},
    )


def apply_mask(*, picture: bytes, mask: bytes | None, vocabulary: Vocabulary) -> Cutout:
    """Cut a stored picture by a person's mask, of any size and format, or keep it plain with None.

    A plain photo takes its colours from its middle. Raises `PictureError` for an unusable mask.
    """
    watch = Stopwatch()
    with watch.measure("decode"):
        image = decode_picture(picture)
        cut = _read_edit(mask, size=image.size) if mask else Cut(mask=None, source=MaskSource.NONE)
    return finish_cutout(image, cut=cut, vocabulary=vocabulary, watch=watch, stored_picture=picture)


def _read_edit(mask: bytes, *, size: tuple[int, int]) -> Cut:
    edited = np.asarray(decode_mask(mask).resize(size, Image.Resampling.BILINEAR))
    if not (edited > 127).any():
        raise PictureError("Everything has been erased. Restore some, or keep the plain photo.")
    return Cut(mask=edited, source=MaskSource.EDITED)


def _keep_unread(picture: Image.Image, *, watch: Stopwatch) -> Reading:
    with watch.measure("encode"):
        renditions = encode_renditions(picture, mask=None)
    return Reading(
        renditions=renditions,
        mask_source=MaskSource.NONE,
        box=Box(0, 0, *picture.size),
        colors=(),
        review_reasons=(ReviewReason.NO_MODEL,),
        timings=watch.timings,
    )
