"""Finds up to three colours among a garment's pixels, and names them as a person would."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wardrobe.vision.arrays import Floats
from wardrobe.vision.color.lighting import correct_light, estimate_gains
from wardrobe.vision.color.naming import name_color
from wardrobe.vision.color.oklab import convert_to_oklab, format_hex
from wardrobe.vision.color.sampling import Sample
from wardrobe.vision.color.shades import group_shades, measure_band
from wardrobe.vision.findings import FoundColor
from wardrobe.vision.heads import load_head, softmax
from wardrobe.vocabulary.entries import Color
from wardrobe.vocabulary.terms import BasicColor

MAX_COLORS = 3
MIN_CONFIDENCE = 0.6
_MIN_WEIGHT = 0.12
_WHOLE_SAY, _PIXELS_SAY = 0.75, 0.13


@dataclass(frozen=True, kw_only=True)
class Palette:
    colors: tuple[FoundColor, ...] = ()  # strongest first
    confidence: float = 0.0

    @property
    def is_doubtful(self) -> bool:
        return self.confidence < MIN_CONFIDENCE


def find_palette(sample: Sample, *, colors: Sequence[Color], cloth: Floats | None) -> Palette:
    """`cloth`, the backbone's view of the garment, helps with the main colour if it is at hand."""
    if not len(sample.cloth) or not colors:
        return Palette()
    groups = group_shades(convert_to_oklab(sample.cloth))
    head = load_head("color")
    chances = softmax(head.score(np.array([sample.describe(group) for group in groups])))
    if cloth is not None:
        chances[0] = _judge_whole(sample, cloth=cloth, by_pixels=chances[0])
    basics = chances.argmax(axis=1)
    shares = np.bincount(basics, [len(group) for group in groups]) / len(sample.cloth)
    first, *others = np.argsort(-shares, kind="stable")[:MAX_COLORS]
    kept = [first, *(basic for basic in others if shares[basic] >= _MIN_WEIGHT)]
    gains = estimate_gains(sample.scene) if sample.is_photographed else np.ones(3)
    found = []
    for number in kept:
        lit = correct_light(measure_band(groups[basics.tolist().index(number)]), gains=gains)
        color = name_color(lit, basic=BasicColor(head.labels[number]), colors=colors)
        weight = round(float(shares[number] / shares[kept].sum()), 3)
        found.append(
            FoundColor(name=color.name, basic=color.basic, hex=format_hex(lit), weight=weight)
        )
    return Palette(colors=tuple(found), confidence=float(chances[basics == first][0, first]))


def _judge_whole(sample: Sample, *, cloth: Floats, by_pixels: Floats) -> Floats:
    """The whole garment speaks for its largest cloth, but cannot call a red one green."""
    scores = load_head("main-color").score(np.concatenate([*sample.sign(), cloth]))
    return softmax(_WHOLE_SAY * scores + _PIXELS_SAY * np.log(by_pixels + 1e-9))
