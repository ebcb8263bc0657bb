"""Lays cleanly cut garments on other people's floors, which gives photos with exact masks."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

import cv2
import numpy as np
from numpy.random import Generator

from lab.training.dataset import Photo
from lab.training.props import Garment, Props
from wardrobe.vision.arrays import Floats, Pixels
from wardrobe.vocabulary.terms import ItemType

# Where a garment goes: its centre across and down, then its width and height, in frames.
Place = tuple[float, float, float, float]

_UPRIGHT, _WIDE = (533, 400), (400, 533)
_UPPER = (ItemType.TOP, ItemType.OUTERWEAR)
_LOW_CONTRAST_SHARE = 0.3


class Layout(StrEnum):
    SINGLE = "single"
    LAID_OUT = "laid out"  # side by side, and apart
    OUTFIT = "outfit"  # overlapping from head to foot, as if worn


@dataclass(frozen=True, kw_only=True, eq=False)
class Scene:
    pixels: Pixels
    numbers: Pixels  # 0 on the floor, then 1 for the first of `photos`, and so on
    photos: tuple[Photo, ...]


def compose_scene(props: Props, *, layout: Layout, seed: int, may_dye: bool = True) -> Scene:
    chance = np.random.default_rng(seed)
    shape = _WIDE if layout != Layout.OUTFIT and chance.random() < 0.25 else _UPRIGHT
    canvas = _lay_floor(props, shape=shape, chance=chance)
    numbers = np.zeros(shape, np.uint8)
    placed = _arrange(props.garments, layout=layout, chance=chance)
    for number, (garment, place) in enumerate(placed, start=1):
        sideways = layout == Layout.SINGLE and chance.random() < 0.08
        cloth, alpha = _warp(garment, place=place, shape=shape, sideways=sideways, chance=chance)
        if may_dye and layout == Layout.SINGLE and chance.random() < _LOW_CONTRAST_SHARE:
            cloth = _dye(cloth, alpha=alpha, like=canvas, chance=chance)
        canvas = _cast_shadow(canvas, alpha=alpha, chance=chance)
        canvas += alpha[..., None] * (cloth - canvas)
        numbers[alpha > 0.5] = number
    photos = tuple(garment.photo for garment, _ in placed)
    return Scene(pixels=_photograph(canvas, chance=chance), numbers=numbers, photos=photos)


def _arrange(
    garments: Sequence[Garment], *, layout: Layout, chance: Generator
) -> list[tuple[Garment, Place]]:
    def pick(*types: ItemType) -> Garment:
        fitting = [each for each in garments if not types or each.photo.type in types]
        return fitting[chance.integers(len(fitting))]

    if layout == Layout.SINGLE:
        across, down = chance.normal(0.5, 0.03, 2)
        size = chance.uniform(0.6, 1.05)
        # Shoes and hats are few, and have the most awkward outlines.
        small = (ItemType.SHOES, ItemType.ACCESSORY) if chance.random() < 0.12 else ()
        return [(pick(*small), (across, down, size, size))]
    if layout == Layout.LAID_OUT:
        corners = chance.permutation([(0.26, 0.26), (0.74, 0.26), (0.26, 0.74), (0.74, 0.74)])
        size = chance.uniform(0.38, 0.46)
        return [(pick(), (x, y, size, size)) for x, y in corners[: chance.integers(2, 5)]]
    across = chance.normal(0.5, 0.04)
    outfit = [
        (pick(ItemType.BOTTOM), (across, chance.uniform(0.56, 0.62), 0.42, 0.48)),
        (pick(*_UPPER), (across, chance.uniform(0.23, 0.28), 0.75, 0.4)),
        (pick(ItemType.SHOES), (across, 0.9, 0.34, 0.16)),
    ]
    return outfit[: chance.integers(2, 4)]


def _lay_floor(props: Props, *, shape: tuple[int, int], chance: Generator) -> Floats:
    """Often two surfaces meet behind a garment: a bed and a wall, or a rug and the boards."""

    def tile() -> Floats:
        floor = props.floors[chance.integers(len(props.floors))]
        floor = np.rot90(floor, int(chance.integers(4)))
        zoom = chance.uniform(0.8, 2)
        matrix = np.array([[zoom, 0, -chance.uniform(0, 200)], [0, zoom, -chance.uniform(0, 200)]])
        tiled = cv2.warpAffine(floor, matrix, shape[::-1], borderMode=cv2.BORDER_REFLECT)
        return tiled.astype(np.float32)

    canvas = tile()
    for _ in range(chance.choice(3, p=(0.55, 0.3, 0.15))):
        beyond = _draw_slope(shape, chance=chance) > chance.uniform(0.1, 0.9)
        canvas[beyond] = tile()[beyond]
    return canvas


def _warp(
    garment: Garment, *, place: Place, shape: tuple[int, int], sideways: bool, chance: Generator
) -> tuple[Floats, Floats]:
    region = garment.region.astype(np.uint8)
    x, y, width, height = cv2.boundingRect(region)
    centre = (x + width / 2, y + height / 2)
    if sideways:
        width, height = height, width
    zoom = min(place[2] * shape[1] / width, place[3] * shape[0] / height)
    angle = chance.normal(0, 5) + sideways * chance.choice((-90, 90))
    matrix = cv2.getRotationMatrix2D(centre, angle, zoom)
    matrix[:, 2] += np.array([place[0] * shape[1], place[1] * shape[0]]) - centre
    # Pulling the edge in keeps the old floor from outlining the garment.
    alpha = (cv2.GaussianBlur(region.astype(np.float32), (0, 0), 1.2) * 2 - 1).clip(0, 1)
    layers = cv2.warpAffine(np.dstack([garment.pixels, alpha]), matrix, shape[::-1])
    return layers[..., :3], layers[..., 3]


def _dye(cloth: Floats, *, alpha: Floats, like: Floats, chance: Generator) -> Floats:
    """Move towards the floor's colour, since clean cuts come from floors that contrast."""
    shift = like.mean(axis=(0, 1)) - cloth[alpha > 0.5].mean(axis=0)
    dyed: Floats = (cloth + shift * chance.uniform(0.5, 0.95)).clip(0, 255)
    return dyed


def _cast_shadow(canvas: Floats, *, alpha: Floats, chance: Generator) -> Floats:
    for reach, depth in ((chance.uniform(3, 14), 0.55), (1.5, 0.5)):
        matrix = np.column_stack([np.eye(2), chance.normal(0, reach * 0.7, 2)])
        shadow = cv2.GaussianBlur(
            cv2.warpAffine(alpha, matrix, alpha.shape[::-1]), (0, 0), reach / 2
        )
        canvas = canvas * (1 - chance.uniform(0, depth) * shadow[..., None])
    return canvas


def _photograph(canvas: Floats, *, chance: Generator) -> Pixels:
    """Uneven light, the photographer's shadow, a tint and JPEG fall on floor and garment alike."""
    shape = (canvas.shape[0], canvas.shape[1])
    light = 1 + chance.uniform(0, 0.25) * _draw_slope(shape, chance=chance)
    if chance.random() < 0.25:
        beyond = (_draw_slope(shape, chance=chance) - chance.uniform(0, 0.7)) * chance.uniform(
            4, 20
        )
        light *= 1 - chance.uniform(0.2, 0.55) * beyond.clip(0, 1)
    lit = (canvas * light[..., None] * chance.normal(1, 0.03, 3)).clip(0, 255).astype(np.uint8)
    _, file = cv2.imencode(".jpg", lit[..., ::-1], [cv2.IMWRITE_JPEG_QUALITY, 80])
    return np.asarray(cv2.imdecode(file, cv2.IMREAD_COLOR_RGB))


def _draw_slope(shape: tuple[int, int], *, chance: Generator) -> Floats:
    """Rises from about -1 to 1 across the frame, most often nearly along one of its sides."""
    angle = chance.integers(4) * np.pi / 2 + chance.normal(0, 0.25)
    down, across = np.linspace(-1, 1, shape[0]), np.linspace(-1, 1, shape[1])
    slope: Floats = down[:, None] * np.sin(angle) + across * np.cos(angle)
    return slope
