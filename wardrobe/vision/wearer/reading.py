"""Reads a picture of a person: every garment at a glance, and one at a time closely."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import cv2
import numpy as np
from PIL import Image

from wardrobe.vision.arrays import Pixels
from wardrobe.vision.backbone import Features, extract_features
from wardrobe.vision.color import take_sample
from wardrobe.vision.cutting.shapes import BACKDROP, draw_centre, flatten
from wardrobe.vision.findings import Aim, Attribute, Piece, Reading, ReviewReason, Stopwatch, WornAs
from wardrobe.vision.naming import Named, Namer
from wardrobe.vision.pictures.decoding import decode_picture
from wardrobe.vision.pictures.renditions import (
    Renditions,
    decode_mask,
    encode_renditions,
    shrink_to_show,
)
from wardrobe.vision.wearer import choosing
from wardrobe.vision.wearer.garments import CLOTHES, Garment, find_garments
from wardrobe.vision.wearer.hems import measure_hem
from wardrobe.vision.wearer.parsing import Parse, Part, parse_wearer

# With less than this of skin and hair, a lone garment is on a hanger or a dummy.
_MIN_BODY_SHARE = 0.01
# It is surer of itself than it should be, above all of shirts that hang like jackets.
_PARSER_SAY = 0.7
_MARGIN, _MIN_ASPECT = 1.16, 0.75


def read_wearer(
    picture: Image.Image, *, features: Features, namer: Namer, aim: Aim, watch: Stopwatch
) -> Reading | None:
    """None if there is nobody after all. The reading is of the subject, and lists every piece."""
    models, small = namer.models, shrink_to_show(picture)
    with watch.measure("parse"):
        pixels = flatten(small)
        parse = parse_wearer(
            pixels,
            features=features,
            backbone=models.load_backbone(),
            parser=models.load_parser(),
        )
        garments = find_garments(parse) if parse else []
    if parse is None or not (len(garments) > 1 or _shows_body(parse)):
        return None
    subject, is_plain = _choose_subject(garments, aim=aim)
    if subject is None:
        return _keep_uncut(picture, namer=namer, watch=watch)
    with watch.measure("classify"):
        mask = subject.draw_mask(size=small.size)
        chances = _list_chances(subject, aim=aim, is_plain=is_plain)
        named = study_garment(pixels, mask=mask, chances=chances, namer=namer)
        own = _place(named.as_piece(Image.fromarray(mask)), subject, among=garments)
        others = [each for each in garments if not (each.region & subject.region).any()]
        pieces = {
            each: _glance(each, among=garments, namer=namer, size=small.size) for each in others
        }
        pieces[subject] = own
    with watch.measure("encode"):
        renditions = encode_renditions(picture, mask=own.mask)
    reasons = {
        ReviewReason.WORN: not is_plain,
        ReviewReason.PARTLY_HIDDEN: own.is_partly_hidden and not is_plain,
    }
    return replace(
        named.with_hem(own.hem).report(
            renditions=renditions, reasons=reasons, timings=watch.timings
        ),
        worn_as=own.worn_as,
        pieces=tuple(pieces[each] for each in sorted(pieces, key=lambda each: -each.area)),
    )


def read_piece(
    *, picture: bytes, mask: bytes | None, worn_as: WornAs, hem: Attribute | None, namer: Namer
) -> Reading:
    """A close look at a stored piece, whose files stay. Raises `ModelUnavailableError`."""
    watch = Stopwatch()
    with watch.measure("classify"):
        small = shrink_to_show(decode_picture(picture))
        pixels = flatten(small)
        own = np.asarray(decode_mask(mask).resize(small.size)) if mask else draw_centre(like=pixels)
        named = study_garment(pixels, mask=own, chances=_be_sure_of(worn_as), namer=namer)
    renditions = Renditions(picture=picture, thumbnail=b"")
    return named.with_hem(hem).report(renditions=renditions, reasons={}, timings=watch.timings)


def study_pieces(reading: Reading, *, namer: Namer) -> Reading:
    """The close look at every other piece, for callers with no queue."""
    pixels = flatten(shrink_to_show(decode_picture(reading.renditions.picture)))

    def study(piece: Piece) -> Piece:
        if piece.worn_as is None or piece.worn_as == reading.worn_as:
            return piece
        chances = _be_sure_of(piece.worn_as)
        named = study_garment(pixels, mask=np.asarray(piece.mask), chances=chances, namer=namer)
        seen = named.as_piece(piece.mask)
        return replace(
            piece,
            guess=seen.guess,
            colors=seen.colors,
            embedding=seen.embedding,
            meaning=seen.meaning,
        )

    return replace(reading, pieces=tuple(map(study, reading.pieces)))


def frame_garment(pixels: Pixels, *, mask: Pixels) -> tuple[Pixels, Pixels]:
    """Both, cropped as if the garment had been photographed alone."""
    x, y, width, height = cv2.boundingRect(mask) if mask.any() else (0, 0, *mask.shape[::-1])
    sides = np.maximum((width, height), _MIN_ASPECT * max(width, height)) * _MARGIN
    size = (int(sides[0]) + 1, int(sides[1]) + 1)
    shift = np.array(
        [[1, 0, (size[0] - width) // 2 - x], [0, 1, (size[1] - height) // 2 - y]], float
    )
    return cv2.warpAffine(pixels, shift, size, borderValue=BACKDROP), cv2.warpAffine(
        mask, shift, size
    )


def study_garment(
    pixels: Pixels, *, mask: Pixels, chances: Mapping[Part, float] | None, namer: Namer
) -> Named:
    """SigLIP names a garment best with its wearer in view. The embedding must be of it alone."""
    pixels, mask = frame_garment(pixels, mask=mask)
    where = mask / np.float32(255)
    alone = cv2.blendLinear(pixels, np.full_like(pixels, BACKDROP), where, 1 - where)
    features = extract_features(alone, session=namer.models.load_backbone())
    return namer.name(
        features,
        where=where,
        sample=take_sample(pixels, mask=mask),
        impression=namer.look(pixels, features=features, where=where),
        odds=choosing.give_odds(chances, vocabulary=namer.vocabulary) if chances else None,
    )


def _glance(
    garment: Garment, *, among: Sequence[Garment], namer: Namer, size: tuple[int, int]
) -> Piece:
    parse, odds = garment.parse, choosing.give_odds({garment.part: 1}, vocabulary=namer.vocabulary)
    seen = namer.glance(parse.features, pixels=parse.pixels, where=garment.region, odds=odds)
    piece = replace(seen, mask=Image.fromarray(garment.draw_mask(size=size)))
    return _place(piece, garment, among=among)


def _place(piece: Piece, garment: Garment, *, among: Sequence[Garment]) -> Piece:
    is_doubtful = choosing.is_doubtful(garment, among=among)
    return replace(
        piece,
        worn_as=WornAs[garment.part.name],
        is_partly_hidden=is_doubtful,
        hem=measure_hem(garment, among=among),
    )


def _choose_subject(garments: Sequence[Garment], *, aim: Aim) -> tuple[Garment | None, bool]:
    """Also whether it is the only one that is wanted."""
    if aim.kind:
        named = choosing.find_named(garments, kind=aim.kind)
        return named, not (named and aim.offers_others) or choosing.is_in_studio(named.parse)
    if not garments:
        return None, True
    first, leads = choosing.find_foremost(garments)
    return first, leads and (aim.is_one_piece or choosing.is_in_studio(first.parse))


def _list_chances(subject: Garment, *, aim: Aim, is_plain: bool) -> dict[Part, float]:
    """A piece that may go unreviewed keeps the parser's doubts, for SigLIP to settle."""
    if part := aim.kind and choosing.find_part(aim.kind):
        return {part: 1.0}
    if is_plain and subject.part in CLOTHES:
        return {each: float(subject.chances[each]) ** _PARSER_SAY for each in CLOTHES}
    return {subject.part: 1.0}


def _be_sure_of(worn_as: WornAs) -> dict[Part, float] | None:
    return None if worn_as == WornAs.UNKNOWN else {Part[worn_as.name]: 1.0}


def _shows_body(parse: Parse) -> bool:
    body = parse.chances[parse.person][:, [Part.SKIN, Part.HAIR]].sum(axis=1) > 0.5
    return bool(body.sum() > _MIN_BODY_SHARE * len(body))


def _keep_uncut(picture: Image.Image, *, namer: Namer, watch: Stopwatch) -> Reading:
    """It may be of a watch or of sunglasses, so it is still named, but nobody is cut out."""
    pixels = flatten(shrink_to_show(picture))
    with watch.measure("classify"):
        named = study_garment(
            pixels, mask=np.full(pixels.shape[:2], 255, np.uint8), chances=None, namer=namer
        )
    with watch.measure("encode"):
        renditions = encode_renditions(picture, mask=None)
    reading = named.report(
        renditions=renditions, reasons={ReviewReason.NO_GARMENT: True}, timings=watch.timings
    )
    # Colours and vectors would be of the person. An empty embedding would ask for another look.
    return replace(
        reading, worn_as=WornAs.UNKNOWN, colors=(), attributes={}, meaning=b"", embedding=bytes(2)
    )
