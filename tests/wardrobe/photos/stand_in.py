"""Stands in for the networks. Decoding, colours and encoding stay real."""

import math
import struct
from dataclasses import replace

from PIL import Image, ImageChops

from tests.wardrobe.photos.pictures import FLOOR, encode
from wardrobe.services import worker
from wardrobe.vision import pipeline
from wardrobe.vision.findings import Guess, Reading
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


class StandIn:
    """A test sets `sees` and `refines` to the fields of the next findings."""

    def __init__(self):
        self.has_backbone, self.has_remover = True, False
        self.sees, self.refines = {}, {}
        self.examples = None
        self.meanwhile = lambda: None

    def load_backbone(self):
        if not self.has_backbone:
            raise ModelUnavailableError("No backbone.")

    def load_siglip(self):
        raise ModelUnavailableError("No SigLIP.")

    def load_remover(self):
        if not self.has_remover:
            raise ModelUnavailableError("No remover.")

    def read_photo(self, data, *, models, vocabulary, examples):
        self._let_others_act()
        if not self.has_backbone:
            return pipeline.read_photo(data, models=self, vocabulary=vocabulary)
        self.examples = examples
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
    return models


def _cut(**arguments):
    return replace(pipeline.apply_mask(**arguments), doubtful_fields=())
