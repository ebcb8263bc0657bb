"""Proposes a box for each garment in a photo that shows several laid out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

import cv2
import numpy as np

from wardrobe.vision.arrays import Flags, Floats
from wardrobe.vision.backbone import Features
from wardrobe.vision.cutting.shapes import dilate, split_pieces, stretch, tidy
from wardrobe.vision.heads import load_head, softmax
from wardrobe.vision.pictures.renditions import Box

_MIN_SHARE_OF_FRAME = 0.012
_MIN_SHARE_OF_LARGEST = 0.15
# Shoes at the foot of an outfit are rightly small; anything else that small is a trimming.
_MIN_SHOE_SHARE_OF_LARGEST = 0.04
# Part of something at the frame's edge is more often clutter than a subject.
_MIN_SHARE_AT_RIM = 0.45
_SURE_ZONE = 0.8
_PAIR_GAP = 4  # cells
_MARGIN = 0.025


class Zone(StrEnum):
    """Where on the body a patch of cloth is worn."""

    HEAD = "head"
    UPPER = "upper"
    LOWER = "lower"
    ONE_PIECE = "one_piece"
    FEET = "feet"


@dataclass(frozen=True, kw_only=True, eq=False)
class _Piece:
    cells: Flags
    zone: Zone


def find_several(features: Features, *, likelihood: Floats) -> list[Flags]:
    """The cells of each, largest first, if there are several. Zones part those that touch."""
    head = load_head("zones")
    chances = stretch(softmax(head.score(features.patches)), like=likelihood)
    zones = {Zone(label): chances[..., number] for number, label in enumerate(head.labels)}
    numbers, areas = split_pieces(likelihood > 0.5)
    pieces = [
        piece
        for number in np.flatnonzero(areas > _MIN_SHARE_OF_FRAME / 2 * numbers.size)
        for piece in _split_by_zone(numbers == number, zones=zones)
    ]
    largest = max((piece.cells.sum() for piece in pieces), default=0)
    kept = [piece for piece in _pair_shoes(pieces) if _is_subject(piece, largest=largest)]
    kept.sort(key=lambda piece: -piece.cells.sum())
    return [piece.cells for piece in kept] if len(kept) > 1 else []


def propose_boxes(garments: Iterable[Flags], *, size: tuple[int, int]) -> tuple[Box, ...]:
    """In reading order."""
    boxes = [_draw_box(cells, size=size) for cells in garments]
    return tuple(sorted(boxes, key=lambda box: (box.top, box.left)))


def _split_by_zone(cells: Flags, *, zones: dict[Zone, Floats]) -> Iterator[_Piece]:
    sure = {zone: (chances[cells] > _SURE_ZONE).sum() for zone, chances in zones.items()}
    main = max(zones, key=lambda zone: zones[zone][cells].sum())
    present = [zone for zone in zones if sure[zone] > _find_min_share(zone) * cells.sum()]
    # A dress has a bodice and a skirt, and is still one garment.
    if Zone.ONE_PIECE in present:
        present = [zone for zone in present if zone not in {Zone.UPPER, Zone.LOWER}]
    if len(present) <= 1:
        yield _Piece(cells=cells, zone=main)
        return
    winners = np.argmax([zones[zone] for zone in present], axis=0)
    for number, zone in enumerate(present):
        yield _Piece(cells=tidy(cells & (winners == number)), zone=zone)


def _pair_shoes(pieces: list[_Piece]) -> list[_Piece]:
    """Two shoes are one item, wherever they stand. More are grouped by nearness."""
    shoes = [piece.cells for piece in pieces if piece.zone == Zone.FEET]
    groups = [np.logical_or.reduce(shoes)] if shoes else []
    if len(shoes) > 2:
        numbers, areas = split_pieces(dilate(groups[0], by=_PAIR_GAP // 2))
        groups = [groups[0] & (numbers == number) for number in np.flatnonzero(areas)]
    others = [piece for piece in pieces if piece.zone != Zone.FEET]
    return others + [_Piece(cells=group, zone=Zone.FEET) for group in groups]


def _is_subject(piece: _Piece, *, largest: int) -> bool:
    area = piece.cells.sum()
    is_at_rim = piece.cells[1:-1, 1:-1].sum() < area and piece.zone != Zone.FEET
    least = _MIN_SHARE_AT_RIM if is_at_rim else _find_min_share(piece.zone)
    return bool(area > least * largest and piece.cells.mean() > _MIN_SHARE_OF_FRAME / 2)


def _find_min_share(zone: Zone) -> float:
    return _MIN_SHOE_SHARE_OF_LARGEST if zone == Zone.FEET else _MIN_SHARE_OF_LARGEST


def _draw_box(cells: Flags, *, size: tuple[int, int]) -> Box:
    """With a margin, since the crop is cut out in its turn and needs some floor to go by."""
    x, y, width, height = cv2.boundingRect(cells.astype(np.uint8))
    edges = np.array([[x, y], [x + width, y + height]]) / cells.shape[::-1]
    widened = (edges + np.array([[-_MARGIN], [_MARGIN]])).clip(0, 1)
    return Box(*(widened * size).round().astype(int).ravel().tolist())
