"""Reframes and relights a street photo, to stand for a selfie or a shop's picture."""

from dataclasses import dataclass
from enum import StrEnum

import cv2
import numpy as np
from numpy.random import Generator

from lab.training.worn.dataset import WornPhoto, list_parts
from wardrobe.vision.arrays import Flags, Pixels
from wardrobe.vision.wearer.parsing import MARGIN, Part

_UPPER = (Part.TOP, Part.MID_LAYER, Part.OUTERWEAR, Part.DRESS)


class Framing(StrEnum):
    WHOLE = "whole"
    UPPER = "upper"  # from about the head to the hips
    LOWER = "lower"  # from about the waist down


@dataclass(frozen=True, kw_only=True, eq=False)
class View:
    pixels: Pixels
    values: Pixels  # each pixel's label

    def crop(self, left: float, top: float, right: float, bottom: float) -> "View":
        at = np.s_[max(int(top), 0) : int(bottom), max(int(left), 0) : int(right)]
        return View(pixels=self.pixels[at], values=self.values[at])


def draw_view(
    photo: WornPhoto, *, framing: Framing, in_studio: bool, is_close: bool, chance: Generator
) -> View:
    """A close view is cropped as the pipeline's second look is."""
    pixels, values = _tilt(*photo.load(), by=0 if in_studio else 7, chance=chance)
    if in_studio:
        pixels = stand_in_studio(pixels, subject=values > 0, chance=chance)
    else:
        pixels = relight(pixels, chance=chance)
    view = _frame(View(pixels=pixels, values=values), photo=photo, framing=framing, chance=chance)
    if not is_close:
        return view
    x, y, width, height = cv2.boundingRect(view.values)
    left, top, right, bottom = chance.uniform(0.3, 2, 4) * MARGIN * max(width, height)
    return view.crop(x - left, y - top, x + width + right, y + height + bottom)


def select_parts(values: Pixels, *parts: Part, photo: WornPhoto) -> Flags:
    is_wanted = np.array([list_parts(label)[0] in parts for label in photo.labels])
    selected: Flags = is_wanted[values]
    return selected


def _tilt(pixels: Pixels, values: Pixels, *, by: float, chance: Generator) -> tuple[Pixels, Pixels]:
    if chance.random() < 0.5:
        pixels, values = cv2.flip(pixels, 1), cv2.flip(values, 1)
    size = values.shape[::-1]
    turn = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), chance.normal(0, by / 2), 1)
    return (
        cv2.warpAffine(pixels, turn, size, borderMode=cv2.BORDER_REFLECT),
        cv2.warpAffine(values, turn, size, flags=cv2.INTER_NEAREST),
    )


def relight(pixels: Pixels, *, chance: Generator) -> Pixels:
    """Lamps, dim rooms and smeared mirrors."""
    gains = chance.uniform(0.6, 1.15) * chance.uniform(0.88, 1.12, 3)
    curve = (np.arange(256)[:, None] / 255) ** chance.uniform(0.7, 1.3) * gains * 255
    lit = cv2.LUT(pixels, curve.clip(0, 255).astype(np.uint8)[:, None])
    return cv2.GaussianBlur(lit, (0, 0), chance.uniform(0.1, 1.6))


def stand_in_studio(pixels: Pixels, *, subject: Flags, chance: Generator) -> Pixels:
    wall = np.full(3, 255.0) if chance.random() < 0.6 else chance.uniform(200, 245, 1)
    soft = cv2.GaussianBlur(subject.astype(np.float32), (0, 0), 1.5)
    alpha = ((soft - 0.6) * 3).clip(0, 1)[..., None]
    placed: Pixels = (pixels * alpha + wall * (1 - alpha)).astype(np.uint8)
    return placed


def _frame(view: View, *, photo: WornPhoto, framing: Framing, chance: Generator) -> View:
    if framing == Framing.WHOLE:
        return view
    _, crown, _, stature = cv2.boundingRect(view.values)
    parts = _UPPER if framing == Framing.UPPER else (Part.BOTTOM,)
    subject = select_parts(view.values, *parts, photo=photo)
    if not subject.any():
        subject = view.values > 0
        subject[: crown + stature // 2] = False
    x, y, width, height = cv2.boundingRect(subject.astype(np.uint8))
    if framing == Framing.UPPER:
        top = y - stature * chance.choice([0.17, 0.17, 0.06])
        bottom = y + height + stature * chance.uniform(-0.01, 0.13)
    else:
        top = y - stature * chance.uniform(0.02, 0.12)
        bottom = y + height + stature * chance.uniform(0.06, 0.25)
    reach = max(width * 0.55, (bottom - top) * 0.375)
    return view.crop(x + width / 2 - reach, top, x + width / 2 + reach, bottom)
