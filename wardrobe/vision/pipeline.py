"""The passes over a photo: the quick reading, rembg's refinement, and a person's own mask."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from wardrobe.vision.arrays import Floats, Pixels
from wardrobe.vision.backbone import Features, extract_features
from wardrobe.vision.color import Impression, Sample, find_palette, sign_colors, take_sample
from wardrobe.vision.cutting import shapes
from wardrobe.vision.cutting.fuse import fuse_masks
from wardrobe.vision.cutting.quick import cut_out, score_cells
from wardrobe.vision.cutting.several import propose_boxes
from wardrobe.vision.findings import Cutout, Example, Field, Reading, ReviewReason, Stopwatch
from wardrobe.vision.heads import squash
from wardrobe.vision.meaning import extract_meaning
from wardrobe.vision.models.sessions import Models
from wardrobe.vision.models.weights import ModelUnavailableError
from wardrobe.vision.pictures.decoding import PictureError, decode_picture
from wardrobe.vision.pictures.renditions import decode_mask, encode_renditions
from wardrobe.vision.recognition import classify, describe_cloth, describe_garment, pack_embedding
from wardrobe.vocabulary.lookup import Vocabulary

# Masks that overlap this much give the same colours, so SigLIP need not look again.
_SAME_MASK = 0.85


def read_photo(
    data: bytes, *, models: Models, vocabulary: Vocabulary, examples: Sequence[Example] = ()
) -> Reading:
    """Raises `PictureError` for a bad file. A missing model gives a reading that awaits it."""
    watch = Stopwatch()
    with watch.measure("decode"):
        picture = decode_picture(data)
        pixels = shapes.flatten(picture)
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
        cut = shapes.keep_own_cut(picture) or cut_out(pixels, scores=scores)
    with watch.measure("classify"):
        description = describe_garment(features, likelihood=likelihood)
        impression = _form_impression(pixels, features=features, where=likelihood, models=models)
        seen = classify(
            description,
            meaning=impression.meaning,
            heads=models.heads,
            vocabulary=vocabulary,
            examples=examples,
        )
        signature = sign_colors(_sample_garment(picture, cut=cut).cloth)
    cutout = _finish_cutout(
        picture, cut=cut, impression=impression, vocabulary=vocabulary, watch=watch
    )
    several = (ReviewReason.SEVERAL_GARMENTS,) if boxes else ()
    return replace(
        Reading(**vars(cutout)),
        review_reasons=seen.review_reasons + several + cutout.review_reasons,
        doubtful_fields=seen.doubtful_fields + cutout.doubtful_fields,
        guesses=seen.guesses,
        type_confidence=seen.type_confidence,
        attributes=seen.attributes,
        proposed_boxes=boxes,
        embedding=pack_embedding(point=seen.point, signature=signature),
    )


def refine_cutout(*, picture: bytes, mask: bytes, models: Models, vocabulary: Vocabulary) -> Cutout:
    """Improve a stored quick mask with rembg. Raises `ModelUnavailableError` without its weights.

    The result's review reasons and doubtful fields speak of the cut-out and its colours alone.
    """
    watch = Stopwatch()
    with watch.measure("decode"):
        image, quick = decode_picture(picture), np.asarray(decode_mask(mask))
        pixels = shapes.flatten(image)
    if not (cut := shapes.keep_own_cut(image)):
        remover = models.load_remover()
        with watch.measure("rembg"):
            removed = np.asarray(remover.find_mask(Image.fromarray(pixels)))
    with watch.measure("fuse"):
        # A stored mask no longer says how sure the locator was of each part.
        features = extract_features(pixels, session=models.load_backbone())
        scores = score_cells(features)
        cut = cut or fuse_masks(pixels, quick=quick, removed=removed, scores=scores)
        impression = None
        if cut.mask is None or shapes.measure_overlap(cut.mask > 127, quick > 127) < _SAME_MASK:
            where = squash(scores)
            impression = _form_impression(pixels, features=features, where=where, models=models)
    cutout = _finish_cutout(
        image,
        cut=cut,
        impression=impression,
        vocabulary=vocabulary,
        watch=watch,
        stored_picture=picture,
    )
    return cutout if impression else replace(cutout, keeps_colors=True, doubtful_fields=())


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
    fields = reading.doubtful_fields
    if cutout.keeps_colors:
        cutout = replace(cutout, colors=reading.colors, color_confidence=reading.color_confidence)
    else:
        fields = tuple(each for each in fields if each != Field.COLOR)
    return replace(
        replace(reading, **vars(cutout)),
        review_reasons=reasons + cutout.review_reasons,
        doubtful_fields=fields + cutout.doubtful_fields,
        timings={**reading.timings, "refine": round(sum(cutout.timings.values()), 1)},
    )


def apply_mask(
    *, picture: bytes, mask: bytes | None, vocabulary: Vocabulary, models: Models | None = None
) -> Cutout:
    """Cut a stored picture by a person's mask, of any size and format, or keep it plain with None.

    No model is needed, but with one the main colour is judged as well as it first was. Raises
    `PictureError` for an unusable mask.
    """
    watch = Stopwatch()
    with watch.measure("decode"):
        image = decode_picture(picture)
        cut = _read_edit(mask, size=image.size) if mask else shapes.Cut(mask=None)
    impression = _look_again(image, cut=cut, models=models) if models else None
    return _finish_cutout(
        image,
        cut=cut,
        impression=impression,
        vocabulary=vocabulary,
        watch=watch,
        stored_picture=picture,
    )


def _finish_cutout(
    picture: Image.Image,
    *,
    cut: shapes.Cut,
    impression: Impression | None,
    vocabulary: Vocabulary,
    watch: Stopwatch,
    stored_picture: bytes | None = None,
) -> Cutout:
    """Everything that follows from a mask: the colours and the stored files."""
    with watch.measure("color"):
        sample = _sample_garment(picture, cut=cut)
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


def _sample_garment(picture: Image.Image, *, cut: shapes.Cut) -> Sample:
    pixels = shapes.flatten(picture)
    return take_sample(
        pixels,
        mask=shapes.draw_centre(like=pixels) if cut.mask is None else cut.mask,
        is_photographed=shapes.find_own_mask(picture) is None,
    )


def _look_again(picture: Image.Image, *, cut: shapes.Cut, models: Models) -> Impression | None:
    pixels = shapes.flatten(picture)
    try:
        features = extract_features(pixels, session=models.load_backbone())
    except ModelUnavailableError:
        return None
    where = squash(score_cells(features)) if cut.mask is None else cut.mask / np.float32(255)
    return _form_impression(pixels, features=features, where=where, models=models)


def _form_impression(
    pixels: Pixels, *, features: Features, where: Floats, models: Models
) -> Impression:
    session = models.find_siglip()
    return Impression(
        cloth=describe_cloth(features, likelihood=where),
        meaning=extract_meaning(pixels, session=session) if session else None,
    )


def _read_edit(mask: bytes, *, size: tuple[int, int]) -> shapes.Cut:
    edited = np.asarray(decode_mask(mask).resize(size, Image.Resampling.BILINEAR))
    if not (edited > 127).any():
        raise PictureError("Everything has been erased. Restore some, or keep the plain photo.")
    return shapes.Cut(mask=edited)


def _keep_unread(picture: Image.Image, *, watch: Stopwatch) -> Reading:
    with watch.measure("encode"):
        renditions = encode_renditions(picture, mask=None)
    return Reading(
        renditions=renditions,
        colors=(),
        review_reasons=(ReviewReason.NO_MODEL,),
        timings=watch.timings,
    )
