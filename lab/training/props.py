"""Gathers what scenes are made of: garments that colour alone cuts cleanly, and bare floors."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from lab.training.dataset import Photo
from lab.training.features import load_features, load_pixels, locate_garment
from lab.training.grabcut import snap_outline
from wardrobe.vision.arrays import Flags, Floats, Pixels
from wardrobe.vision.cutting.shapes import dilate, erode, measure_overlap, stretch, tidy
from wardrobe.vision.heads import Head

_LEVELS = 12
_MARGIN = 12
# The share of pixels, well inside or well outside, whose colour belongs to the other side.
_MAX_CONFUSION = 0.02
_MIN_OVERLAP = 0.86
_MIN_FLOOR_SIDE = 90


@dataclass(frozen=True, kw_only=True, eq=False)
class Garment:
    photo: Photo
    pixels: Pixels
    region: Flags


@dataclass(frozen=True, kw_only=True, eq=False)
class Props:
    garments: list[Garment]
    floors: list[Pixels]


def gather_props(photos: Sequence[Photo], *, locator: Head) -> Props:
    props = Props(garments=[], floors=[])
    for photo in photos:
        pixels = load_pixels(photo)
        likelihood = stretch(locate_garment(load_features(photo), head=locator), like=pixels)
        located = tidy(likelihood > 0.5)
        if (region := _cut_cleanly(pixels, located=located)) is not None:
            props.garments.append(Garment(photo=photo, pixels=pixels, region=region))
        if (floor := _find_floor(pixels, taken=likelihood > 0.2)) is not None:
            props.floors.append(floor)
    return props


def _cut_cleanly(pixels: Pixels, *, located: Flags) -> Flags | None:
    inside, outside = erode(located, by=_MARGIN), ~dilate(located, by=_MARGIN)
    if min(inside.mean(), outside.mean()) < 0.05:
        return None
    evidence = _weigh_colors(pixels, inside=inside, outside=outside)
    if max((evidence[inside] < 0).mean(), (evidence[outside] > 0).mean()) > _MAX_CONFUSION:
        return None
    # Starting from colour opens the narrow gaps, between legs and under arms, that a head misses.
    by_color = tidy((cv2.GaussianBlur(evidence, (0, 0), 1) > 0) & ~outside)
    region = snap_outline(pixels, region=by_color, band=4)
    return region if measure_overlap(region, located) > _MIN_OVERLAP else None


def _weigh_colors(pixels: Pixels, *, inside: Flags, outside: Flags) -> Floats:
    """For each pixel, the log of how much commoner its colour is on the garment than off it."""
    bins = (pixels.astype(int) * _LEVELS // 256) @ np.array([_LEVELS**2, _LEVELS, 1])
    on, off = (np.bincount(bins[side], minlength=_LEVELS**3) + 1 for side in (inside, outside))
    evidence: Floats = np.log((on / on.sum()) / (off / off.sum())).clip(-3, 3)[bins]
    return evidence


def _find_floor(pixels: Pixels, *, taken: Flags) -> Pixels | None:
    """The deepest strip along one side of the frame that no garment reaches."""
    strips = []
    for turns in range(4):
        rows = np.rot90(taken, turns).any(axis=1)
        strips.append(np.rot90(pixels, turns)[: max(0, rows.argmax() - _MARGIN)])
    strip = max(strips, key=len)
    return np.ascontiguousarray(strip) if len(strip) >= _MIN_FLOOR_SIDE else None
