"""The passes over a photo: the quick reading, rembg's refinement, and a person's own mask."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PIL import Image

from wardrobe.vision.arrays import Pixels
from wardrobe.vision.backbone import extract_features
from wardrobe.vision.color import Impression, Sample, find_palette, take_sample
from wardrobe.vision.cutting import shapes
from wardrobe.vision.cutting.fuse import fuse_masks
from wardrobe.vision.cutting.quick import cut_out, score_cells
from wardrobe.vision.cutting.several import find_several, propose_boxes
from wardrobe.vision.findings import (
    ANY,
    Aim,
    Cutout,
    Example,
    Field,
    Reading,
    ReviewReason,
    Stopwatch,
)
from wardrobe.vision.heads import squash
from wardrobe.vision.models.sessions import Models
from wardrobe.vision.models.weights import ModelUnavailableError
from wardrobe.vision.naming import Namer
from wardrobe.vision.pictures.decoding import PictureError, decode_picture
from wardrobe.vision.pictures.renditions import decode_mask, encode_renditions, shrink_to_show
from wardrobe.vision.wearer.parsing import seems_worn
from wardrobe.vision.wearer.reading import read_wearer, study_pieces
from wardrobe.vocabulary.lookup import Vocabulary

# Masks that overlap this much give the same colours, so SigLIP need not look again.
_SAME_MASK = 0.85


def read_photo(
    data: bytes,
    *,
    models: Models,
    vocabulary: Vocabulary,
    examples: Sequence[Example] = (),
    aim: Aim = ANY,
) -> Reading:
    """Raises `PictureError` for a bad file. A missing model gives a reading that awaits it."""
    watch = Stopwatch()
    with watch.measure("decode"):
        picture = decode_picture(data)
        small = shrink_to_show(picture)
        pixels = shapes.flatten(small)
    try:
        session = models.load_backbone()
    except ModelUnavailableError:
        return _keep_unread(picture, watch=watch)
    namer = Namer(models=models, vocabulary=vocabulary, examples=examples)
    with watch.measure("locate"):
        features = extract_features(pixels, session=session)
        is_worn = seems_worn(features)
    if is_worn:
        worn = read_wearer(picture, features=features, namer=namer, aim=aim, watch=watch)
        if worn:
            return worn
    with watch.measure("cut_out"):
        scores = score_cells(features)
        likelihood = squash(scores)
        several = find_several(features, likelihood=likelihood)
        cut = shapes.keep_own_cut(small) or cut_out(pixels, scores=scores)
    with watch.measure("classify"):
        sample = _sample_garment(small, cut=cut)
        impression = namer.look(pixels, features=features, where=likelihood)
        named = namer.name(features, where=likelihood, sample=sample, impression=impression)
        mask = Image.fromarray(np.asarray(cut.mask))
        pieces = [namer.glance(features, pixels=pixels, where=cells) for cells in several]
    with watch.measure("encode"):
        renditions = encode_renditions(picture, mask=mask)
    reasons = {
        ReviewReason.SEVERAL_GARMENTS: bool(several),
        ReviewReason.DOUBTFUL_CUTOUT: cut.is_doubtful,
    }
    return replace(
        named.report(renditions=renditions, reasons=reasons, timings=watch.timings),
        can_be_refined=cut.is_quick,
        proposed_boxes=propose_boxes(several, size=picture.size),
        pieces=tuple(pieces) or (named.as_piece(mask),),
    )


def refine_cutout(*, picture: bytes, mask: bytes, models: Models, vocabulary: Vocabulary) -> Cutout:
    """Improve a stored quick mask with rembg. Raises `ModelUnavailableError` without its weights.

    The result's review reasons and doubtful fields speak of the cut-out and its colours alone.
    """
    watch = Stopwatch()
    with watch.measure("decode"):
        image = decode_picture(picture)
        small = shrink_to_show(image)
        pixels, quick = shapes.flatten(small), _fit_mask(mask, size=small.size)
    if not (cut := shapes.keep_own_cut(small)):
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
            namer = Namer(models=models, vocabulary=vocabulary)
            impression = namer.look(pixels, features=features, where=squash(scores))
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
    if reading.worn_as:
        return study_pieces(reading, namer=Namer(models=models, vocabulary=vocabulary))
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
    pieces = reading.pieces
    if len(pieces) == 1 and cutout.renditions.mask:
        refined = decode_mask(cutout.renditions.mask)
        pieces = (replace(pieces[0], mask=refined, colors=cutout.colors),)
    return replace(
        replace(reading, **vars(cutout)),
        pieces=pieces,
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
        small = shrink_to_show(image)
        cut = _read_edit(mask, size=small.size) if mask else shapes.Cut(mask=None)
    namer = models and Namer(models=models, vocabulary=vocabulary)
    impression = _look_again(small, cut=cut, namer=namer) if namer else None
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
    stored_picture: bytes,
) -> Cutout:
    """Everything that follows from a mask: the colours and the stored files."""
    with watch.measure("color"):
        sample = _sample_garment(shrink_to_show(picture), cut=cut)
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


def _look_again(picture: Image.Image, *, cut: shapes.Cut, namer: Namer) -> Impression | None:
    pixels = shapes.flatten(picture)
    try:
        features = extract_features(pixels, session=namer.models.load_backbone())
    except ModelUnavailableError:
        return None
    where = squash(score_cells(features)) if cut.mask is None else cut.mask / np.float32(255)
    return namer.look(pixels, features=features, where=where)


def _fit_mask(mask: bytes, *, size: tuple[int, int]) -> Pixels:
    return np.asarray(decode_mask(mask).resize(size, Image.Resampling.BILINEAR))


def _read_edit(mask: bytes, *, size: tuple[int, int]) -> shapes.Cut:
    edited = _fit_mask(mask, size=size)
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
