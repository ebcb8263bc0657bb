"""Finds up to three colours among a garment's pixels, and names them as a person would."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations

import cv2
import numpy as np

from wardrobe.vision.arrays import Floats, Pixels
from wardrobe.vision.cutting.shapes import erode
from wardrobe.vision.findings import FoundColor
from wardrobe.vision.heads import load_head, softmax
from wardrobe.vocabulary.lookup import Color
from wardrobe.vocabulary.terms import BasicColor


@dataclass(frozen=True, kw_only=True, eq=False)
class Impression:
    cloth: Floats  # the backbone's mean over the garment
    meaning: Floats | None  # SigLIP's view of the whole picture, if it is on this machine


_LIGHT_TO_CONES = np.array(
    [
        [0.4122214708, 0.5363325363, 0.0514459929],
        [0.2119034982, 0.6806995451, 0.1073969566],
        [0.0883024619, 0.2817188376, 0.6299787005],
    ]
).T
_CONES_TO_OKLAB = np.array(
    [
        [0.2104542553, 0.7936177850, -0.0040720468],
        [1.9779984951, -2.4285922050, 0.4505937099],
        [0.0259040371, 0.7827717662, -0.8086757660],
    ]
).T
_CHROMA_KNEE = 0.03
_LEVELS = np.arange(256) / 255
_LIGHT_BY_LEVEL = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)


def convert_to_light(pixels: Pixels) -> Floats:
    light: Floats = _LIGHT_BY_LEVEL[pixels]
    return light


def convert_to_oklab(light: Floats) -> Floats:
    oklab: Floats = np.cbrt(light @ _LIGHT_TO_CONES) @ _CONES_TO_OKLAB
    return oklab


def stress_tint(oklab: Floats) -> Floats:
    """A faint tint, which parts navy from black, is noticed more than a change in a strong one."""
    chroma = np.linalg.norm(oklab[..., 1:], axis=-1, keepdims=True) + 1e-6
    tint: Floats = oklab[..., 1:] * np.log1p(chroma / _CHROMA_KNEE) / chroma
    return tint


def parse_hex(code: str) -> Floats:
    channels = np.frombuffer(bytes.fromhex(code.removeprefix("#")), np.uint8)
    return convert_to_oklab(convert_to_light(channels))


def convert_from_oklab(oklab: Floats) -> Floats:
    cones = (oklab @ np.linalg.inv(_CONES_TO_OKLAB)) ** 3
    light: Floats = np.clip(cones @ np.linalg.inv(_LIGHT_TO_CONES), 0, 1)
    return light


def format_hex(oklab: Floats) -> str:
    light = convert_from_oklab(oklab)
    level = np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)
    return "#" + np.round(level * 255).astype(np.uint8).tobytes().hex()


_HIGHLIGHT_PERCENTILE = 97
# The palest thing in a room is seldom pure white.
_WHITE = 0.7
# A scene with nothing pale in it looks the same as a dim one, so brightening has a limit.
_MAX_GAIN = 1.6
# Pale, nearly grey pixels are probably white things, and their tint the lamp's.
_PALE_SHARE_OF_HIGHLIGHT = 0.6
_MAX_TINT = 0.035
_MIN_PALE_SHARE = 0.03
# They might truly be cream, so only part of the tint is removed.
_BALANCE_STRENGTH = 0.6


def estimate_gains(scene: Floats) -> Floats:
    """What to multiply red, green and blue by. `scene` is a list of pixels in linear light."""
    brightness = scene.max(axis=1)
    highlight = max(float(np.percentile(brightness, _HIGHLIGHT_PERCENTILE)), 1e-3)
    gains = np.full(3, np.clip(_WHITE / highlight, 1, _MAX_GAIN))
    tint = np.linalg.norm(convert_to_oklab(scene)[:, 1:], axis=1)
    is_pale = (brightness > _PALE_SHARE_OF_HIGHLIGHT * _WHITE / _MAX_GAIN) & (tint < _MAX_TINT)
    if is_pale.mean() >= _MIN_PALE_SHARE:
        lamp = scene[is_pale].mean(axis=0)
        gains *= (lamp.mean() / lamp) ** _BALANCE_STRENGTH
    return gains


def correct_light(oklab: Floats, *, gains: Floats) -> Floats:
    return convert_to_oklab(np.minimum(convert_from_oklab(oklab) * gains, 1))


# A camera exposes towards mid grey, so dark cloth comes out lighter than it is.
_SEEN_LIGHTNESS = (0.0, 0.37, 0.60, 1.0)
_TRUE_LIGHTNESS = (0.0, 0.32, 0.60, 1.0)
_LIGHTNESS_WEIGHT = 7
# These differ from grey and yellow by their shine, which a colour does not show.
_METALS = frozenset({"silver", "gold"})


def name_color(oklab: Floats, *, basic: BasicColor, colors: Sequence[Color]) -> Color:
    """The nearest shade of the basic colour, or of any if staff have left it none."""
    colors = [each for each in colors if each.basic == basic and each.name not in _METALS] or colors
    swatches = _measure_swatches(tuple(color.hex for color in colors))
    lightness = np.interp(oklab[0], _SEEN_LIGHTNESS, _TRUE_LIGHTNESS)
    tint_gaps = np.linalg.norm(stress_tint(swatches) - stress_tint(oklab), axis=1)
    gaps = np.hypot(_LIGHTNESS_WEIGHT * (swatches[:, 0] - lightness), tint_gaps)
    return colors[int(gaps.argmin())]


@lru_cache(maxsize=32)
def _measure_swatches(codes: tuple[str, ...]) -> Floats:
    return np.array([parse_hex(code) for code in codes])


_CLUSTERS = 6
# Shade scales lightness and chroma together, so colours are compared by their ratios.
_SHADE_FLOOR = 0.15
_SHADE_LIGHTNESS_WEIGHT = 0.15
_SAME_CLOTH = 0.075
# Cloth shows its colour where the light falls on it, not in its folds.
_LIT_PERCENTILES = (40, 85)


def group_shades(oklab: Floats) -> list[Floats]:
    """The largest group comes first."""
    if len(oklab) <= _CLUSTERS:
        return [oklab]
    cv2.setRNGSeed(0)
    stop = (cv2.TERM_CRITERIA_MAX_ITER, 10, 0.0)
    points, numbers = _discount_shade(oklab), np.zeros((len(oklab), 1), np.int32)
    found = cv2.kmeans(points, _CLUSTERS, numbers, stop, 1, cv2.KMEANS_PP_CENTERS)[1].ravel()
    groups = [oklab[found == number] for number in np.unique(found)]
    while len(groups) > 1:
        centres = _discount_shade(np.array([group.mean(axis=0) for group in groups]))
        gap, first, second = min(
            (float(np.linalg.norm(centres[i] - centres[j])), i, j)
            for i, j in combinations(range(len(groups)), 2)
        )
        if gap > _SAME_CLOTH:
            break
        groups[first] = np.concatenate([groups[first], groups.pop(second)])
    return sorted(groups, key=len, reverse=True)


def measure_band(oklab: Floats, *, percentiles: tuple[int, int] = _LIT_PERCENTILES) -> Floats:
    """The typical colour of the pixels between two percentiles of lightness."""
    order = oklab[:, 0].argsort()
    start, end = (len(order) * percentile // 100 for percentile in percentiles)
    typical: Floats = np.median(oklab[order[start : end + 1]], axis=0)
    return typical


def _discount_shade(oklab: Floats) -> Floats:
    lightness = oklab[:, :1] + _SHADE_FLOOR
    points = np.hstack([_SHADE_LIGHTNESS_WEIGHT * np.log(lightness), oklab[:, 1:] / lightness])
    return points.astype(np.float32)


_SAMPLES = 400
_LIGHTNESS_RANGE = (0.15, 0.95)
_MAX_SIGNATURE_TINT = 2.0
_BLUR = 0.6  # of a step between bins
_STEPS = (7, 9)
SIGNATURE_SIZE = _STEPS[0] * _STEPS[1] ** 2


def sign_colors(light: Floats, *, steps: tuple[int, int] = _STEPS) -> Floats:
    """A unit vector: the square roots of a soft histogram, in `steps` of lightness and of tint."""
    if not len(light):
        light = np.full((1, 3), 0.5)
    oklab = convert_to_oklab(light[:: max(1, len(light) // _SAMPLES)])
    tints = np.linspace(-_MAX_SIGNATURE_TINT, _MAX_SIGNATURE_TINT, steps[1])
    by_lightness = _share_out(oklab[:, 0], bins=np.linspace(*_LIGHTNESS_RANGE, steps[0]))
    by_a, by_b = (_share_out(axis, bins=tints) for axis in stress_tint(oklab).T)
    counts = by_lightness.T @ (by_a[:, :, None] * by_b[:, None]).reshape(len(oklab), -1)
    signature: Floats = np.sqrt(counts.ravel() / counts.sum())
    return signature


def _share_out(values: Floats, *, bins: Floats) -> Floats:
    shares: Floats = np.exp(-(((values[:, None] - bins) / (_BLUR * (bins[1] - bins[0]))) ** 2) / 2)
    return shares


_SAMPLES_ACROSS = 112
_SOLID = 127
_CLOTH_BANDS = ((5, 35), (40, 85), (88, 98))
_FLOOR_BANDS = ((25, 75), (90, 99))
_FLOOR_STEPS = (4, 5)


@dataclass(frozen=True, kw_only=True, eq=False)
class Sample:
    """Lists of pixels in linear light."""

    cloth: Floats
    floor: Floats
    is_photographed: bool = True  # a picture that arrives cut out has no lamp to allow for

    @property
    def scene(self) -> Floats:
        return np.concatenate([self.cloth, self.floor])

    def describe(self, group: Floats) -> Floats:
        """One cloth's shades beside the floor's, from which the head judges lamp and exposure."""
        shades = [measure_band(group, percentiles=band) for band in _CLOTH_BANDS]
        return np.concatenate([_describe_shade(each) for each in (*shades, *self._surroundings)])

    def sign(self) -> tuple[Floats, Floats]:
        """The garment's colours as a whole, and the floor's."""
        return sign_colors(self.cloth), sign_colors(self.floor, steps=_FLOOR_STEPS)

    @cached_property
    def _surroundings(self) -> list[Floats]:
        floor = convert_to_oklab(self.floor if len(self.floor) else self.cloth)
        return [measure_band(floor, percentiles=band) for band in _FLOOR_BANDS]


def take_sample(pixels: Pixels, *, mask: Pixels, is_photographed: bool = True) -> Sample:
    # Sampling, unlike shrinking, does not blend stripes into a colour that is not there.
    step = max(1, max(mask.shape) // _SAMPLES_ACROSS)
    scene, solid = convert_to_light(pixels[::step, ::step]), mask[::step, ::step] > _SOLID
    inner = erode(solid, by=1)
    return Sample(
        cloth=scene[inner if inner.any() else solid],
        floor=scene[~solid],
        is_photographed=is_photographed,
    )


def _describe_shade(oklab: Floats) -> Floats:
    tint = stress_tint(oklab)
    return np.array([(oklab[0] - 0.55) * 5, *tint, np.linalg.norm(tint)])


MAX_COLORS = 3
MIN_CONFIDENCE = 0.6
_MIN_WEIGHT = 0.12
_WHOLE_SAY, _PIXELS_SAY = 0.85, 0.13


@dataclass(frozen=True, kw_only=True)
class Palette:
    colors: tuple[FoundColor, ...] = ()  # strongest first
    confidence: float = 0.0

    @property
    def is_doubtful(self) -> bool:
        return self.confidence < MIN_CONFIDENCE


def find_palette(
    sample: Sample, *, colors: Sequence[Color], impression: Impression | None
) -> Palette:
    """The networks' impression, if it is at hand, decides the main colour."""
    if not len(sample.cloth) or not colors:
        return Palette()
    groups = group_shades(convert_to_oklab(sample.cloth))
    head, sizes = load_head("color"), np.array([len(group) for group in groups]) / len(sample.cloth)
    chances = softmax(head.score(np.array([sample.describe(group) for group in groups])))
    basics = chances.argmax(axis=1)
    if impression:
        verdict = _judge_whole(sample, impression=impression, by_pixels=sizes @ chances)
        first = verdict.argmax()
        # Usually the largest cloth, but a sandal's insole shows more than its straps.
        basics[(sizes * np.sqrt(chances[:, first])).argmax()] = first
    else:
        first = np.bincount(basics, sizes).argmax()
        verdict = chances[basics == first][0]
    shares = np.bincount(basics, sizes)
    others = [n for n in np.argsort(-shares, kind="stable") if n != first]
    kept = [first, *(basic for basic in others if shares[basic] >= _MIN_WEIGHT)][:MAX_COLORS]
    # The main colour counts for most, however much of another shows.
    weights = np.sort(shares[kept] / shares[kept].sum())[::-1].round(3).tolist()
    gains = estimate_gains(sample.scene) if sample.is_photographed else np.ones(3)
    found = []
    for number, weight in zip(kept, weights, strict=True):
        lit = correct_light(measure_band(groups[basics.tolist().index(number)]), gains=gains)
        color = name_color(lit, basic=BasicColor(head.labels[number]), colors=colors)
        found.append(
            FoundColor(name=color.name, basic=color.basic, hex=format_hex(lit), weight=weight)
        )
    return Palette(colors=tuple(found), confidence=float(verdict[first]))


def _judge_whole(sample: Sample, *, impression: Impression, by_pixels: Floats) -> Floats:
    """The pixels have a small say, so that a red garment is never called green."""
    inputs = np.concatenate([*sample.sign(), impression.cloth])
    if impression.meaning is None:
        scores = load_head("main-color").score(inputs)
    else:
        scores = load_head("siglip/main-color").score(np.concatenate([inputs, impression.meaning]))
    return softmax(_WHOLE_SAY * scores + _PIXELS_SAY * np.log(by_pixels + 1e-9))
