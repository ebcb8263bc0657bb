"""Puts a garment's kind, colours and embedding together, once it is known where it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from PIL import Image

from wardrobe.vision.arrays import Flags, Floats, Pixels
from wardrobe.vision.backbone import Features
from wardrobe.vision.color import (
    Impression,
    Palette,
    Sample,
    find_palette,
    sign_colors,
    take_sample,
)
from wardrobe.vision.cutting.shapes import draw_mask
from wardrobe.vision.findings import Attribute, Example, Field, Piece, Reading, ReviewReason
from wardrobe.vision.meaning import extract_meaning
from wardrobe.vision.models.sessions import Models
from wardrobe.vision.pictures.renditions import Renditions
from wardrobe.vision.recognition import (
    Recognition,
    classify,
    describe_cloth,
    describe_garment,
    pack_embedding,
)
from wardrobe.vision.sights import pack_meaning
from wardrobe.vocabulary.lookup import Kind, Vocabulary


@dataclass(frozen=True, kw_only=True, eq=False)
class Named:
    seen: Recognition
    palette: Palette
    embedding: bytes
    meaning: bytes

    def with_hem(self, hem: Attribute | None) -> "Named":
        """One that was measured on the wearer takes the place of a guess, if this kind has any."""
        if not (hem and Field.HEM in self.seen.attributes):
            return self
        attributes = {**self.seen.attributes, Field.HEM: hem}
        return replace(self, seen=replace(self.seen, attributes=attributes))

    def as_piece(self, mask: Image.Image) -> Piece:
        guess = next(iter(self.seen.guesses), None)
        return Piece(
            mask=mask,
            guess=guess,
            colors=self.palette.colors,
            embedding=self.embedding,
            meaning=self.meaning,
        )

    def report(
        self,
        *,
        renditions: Renditions,
        reasons: Mapping[ReviewReason, bool],
        timings: Mapping[str, float],
    ) -> Reading:
        """`reasons` are those that the cutting may have, each with whether it applies."""
        seen, palette = self.seen, self.palette
        return Reading(
            renditions=renditions,
            colors=palette.colors,
            color_confidence=palette.confidence,
            review_reasons=(*seen.review_reasons, *filter(reasons.__getitem__, reasons)),
            doubtful_fields=seen.doubtful_fields + (Field.COLOR,) * palette.is_doubtful,
            guesses=seen.guesses,
            type_confidence=seen.type_confidence,
            attributes=seen.attributes,
            embedding=self.embedding,
            meaning=self.meaning,
            timings=timings,
        )


@dataclass(frozen=True, kw_only=True)
class Namer:
    models: Models
    vocabulary: Vocabulary
    examples: Sequence[Example] = ()

    def look(self, pixels: Pixels, *, features: Features, where: Floats) -> Impression:
        session = self.models.find_siglip()
        return Impression(
            cloth=describe_cloth(features, likelihood=where),
            meaning=extract_meaning(pixels, session=session) if session else None,
        )

    def name(
        self,
        features: Features,
        *,
        where: Floats,
        sample: Sample,
        impression: Impression,
        odds: Mapping[Kind, float] | None = None,
    ) -> Named:
        seen = classify(
            describe_garment(features, likelihood=where),
            meaning=impression.meaning,
            heads=self.models.heads,
            vocabulary=self.vocabulary,
            examples=self.examples,
            odds=odds,
        )
        return Named(
            seen=seen,
            palette=find_palette(sample, colors=self.vocabulary.colors, impression=impression),
            embedding=pack_embedding(point=seen.point, signature=sign_colors(sample.cloth)),
            meaning=pack_meaning(impression.meaning),
        )

    def glance(
        self,
        features: Features,
        *,
        pixels: Pixels,
        where: Flags,
        odds: Mapping[Kind, float] | None = None,
    ) -> Piece:
        """One of several garments in `pixels`, named with no pass of its own through a network."""
        mask, likelihood = draw_mask(where, pixels=pixels), where.astype(np.float32)
        impression = Impression(cloth=describe_cloth(features, likelihood=likelihood), meaning=None)
        sample = take_sample(pixels, mask=mask)
        named = self.name(
            features, where=likelihood, sample=sample, impression=impression, odds=odds
        )
        return named.as_piece(Image.fromarray(mask))
