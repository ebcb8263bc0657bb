"""Stands in for the networks. Decoding, colours and encoding stay real."""

import math
import struct
from dataclasses import replace

from PIL import Image, ImageChops

from tests.wardrobe.photos.pictures import FLOOR, GARMENT, decode, draw_mask, encode
from wardrobe.services import worker
from wardrobe.vision import pipeline
from wardrobe.vision.findings import ANY, Guess, Piece, Reading, ReviewReason, WornAs
from wardrobe.vision.models.weights import ModelUnavailableError
from wardrobe.vision.pictures.decoding import decode_picture
from wardrobe.vision.pictures.renditions import encode_picture


def guess(*kinds, type="top"):
    return tuple(
        Guess(kind=kind, type=type, probability=0.8 / 4**rank) for rank, kind in enumerate(kinds)
    )


def embed(degrees):
    """Photos are alike when their angles are close."""
    angle = math.radians(degrees)
    return struct.pack("<2e", math.cos(angle), math.sin(angle))


WORN_KINDS = {
    WornAs.TOP: ("t-shirt", "top"),
    WornAs.BOTTOM: ("skirt", "bottom"),
    WornAs.SHOES: ("boots", "shoes"),
    WornAs.UNKNOWN: ("watch", "accessory"),
}
_PLACES = {WornAs.TOP: GARMENT, WornAs.BOTTOM: (20, 95, 100, 120), WornAs.SHOES: (30, 130, 90, 155)}


def wear(*parts, hidden=()):
    """The findings in a photo of someone in a top and these, for `StandIn.sees`."""
    pieces = [
        Piece(
            mask=decode(draw_mask(_PLACES[part])),
            guess=guess(WORN_KINDS[part][0], type=WORN_KINDS[part][1])[0],
            colors=(),
            embedding=b"",
            worn_as=part,
            is_partly_hidden=part in hidden,
        )
        for part in (WornAs.TOP, *parts)
    ]
    return {
        "worn_as": WornAs.TOP,
        "pieces": tuple(pieces),
        "review_reasons": (ReviewReason.WORN,),
        "can_be_refined": False,
    }


class StandIn:
    """A test sets `sees` and `refines` to the fields of the next findings."""

    def __init__(self):
        self.has_backbone, self.has_remover = True, False
        self.sees, self.refines = {}, {}
        self.examples, self.aim = None, None
        self.sees_closely = {}
        self.meanwhile = lambda: None

    def load_backbone(self):
        if not self.has_backbone:
            raise ModelUnavailableError("No backbone.")

    def load_siglip(self):
        raise ModelUnavailableError("No SigLIP.")

    def load_remover(self):
        if not self.has_remover:
            raise ModelUnavailableError("No remover.")

    def read_photo(self, data, *, models, vocabulary, examples=(), aim=ANY):
        self._let_others_act()
        if not self.has_backbone:
            return pipeline.read_photo(data, models=self, vocabulary=vocabulary)
        self.examples, self.aim = examples, aim
        picture = decode_picture(data).convert("RGB")
        contrast = ImageChops.difference(picture, Image.new("RGB", picture.size, FLOOR))
        mask = encode(contrast.convert("L").point(lambda level: 255 * (level > 60)))
        usual = {
            "guesses": guess("t-shirt", "polo", "shirt"),
            "can_be_refined": True,
            # No two of these are alike, not even two of the same.
            "embedding": struct.pack("<2e", 0, 0),
        }
        cutout = _cut(picture=encode_picture(picture), mask=mask, vocabulary=vocabulary)
        return replace(Reading(**vars(cutout)), **usual | self.sees)

    def read_piece(self, *, picture, mask, worn_as, hem, namer):
        """`sees_closely` has the fields of the findings for each part."""
        self._let_others_act()
        cutout = _cut(picture=picture, mask=mask, vocabulary=namer.vocabulary)
        kind, type = WORN_KINDS[worn_as]
        usual = {"guesses": guess(kind, type=type), "embedding": struct.pack("<2e", 0, 0)}
        return replace(Reading(**vars(cutout)), **usual | self.sees_closely.get(worn_as, {}))

    def refine_cutout(self, *, picture, mask, models, vocabulary):
        self._let_others_act()
        cutout = _cut(picture=picture, mask=mask, vocabulary=vocabulary)
        return replace(cutout, **self.refines)

    def _let_others_act(self):
        act, self.meanwhile = self.meanwhile, lambda: None
        act()


def use_stand_in(patch):
    """Have the worker read photos with a new stand-in, and return it."""
    models = StandIn()
    patch.setattr(worker, "get_models", lambda: models)
    patch.setattr(worker, "read_photo", models.read_photo)
    patch.setattr(worker, "read_piece", models.read_piece)
    return models


def _cut(**arguments):
    return replace(pipeline.apply_mask(**arguments), doubtful_fields=())
