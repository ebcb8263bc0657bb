"""The views that the parser learns from, with the backbone's features cached."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from lab.training.features import CACHE, open_models
from lab.training.worn.dataset import WornPhoto
from lab.training.worn.views import Framing, draw_view
from wardrobe.vision.arrays import Floats, Pixels
from wardrobe.vision.backbone import PATCH_BUDGET, extract_features
from wardrobe.vision.wearer.parsing import CLOSE_BUDGET, PIXELS_PER_PATCH

# The framing, whether in a studio, and whether close. The others are as the first look sees them.
_VIEWS = (
    *[(Framing.WHOLE, False, True)] * 4,
    (Framing.WHOLE, True, True),
    (Framing.UPPER, False, True),
    (Framing.UPPER, True, True),
    (Framing.WHOLE, False, False),
    (Framing.UPPER, True, False),
    (Framing.LOWER, True, False),
)


@dataclass(frozen=True, kw_only=True, eq=False)
class Lesson:
    summary: Floats
    patches: Floats  # in half precision
    pixels: Pixels  # these two are at the size of the parser's answer
    values: Pixels
    is_close: bool


def list_lessons(photo: WornPhoto) -> Iterator[Lesson]:
    for number, (_, _, is_close) in enumerate(_VIEWS):
        path = CACHE.parent / "worn" / f"{photo.path.stem}-{number}.npz"
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            np.savez(path, allow_pickle=False, **_study(photo, number=number))
        with np.load(path) as saved:
            yield Lesson(**saved, is_close=is_close)


def _study(photo: WornPhoto, *, number: int) -> dict[str, Floats]:
    framing, in_studio, is_close = _VIEWS[number]
    chance = np.random.default_rng([int(photo.path.stem), number])
    view = draw_view(photo, framing=framing, in_studio=in_studio, is_close=is_close, chance=chance)
    budget = CLOSE_BUDGET if is_close else PATCH_BUDGET
    features = extract_features(view.pixels, session=open_models().load_backbone(), budget=budget)
    rows, columns, _ = features.patches.shape
    size = (columns * PIXELS_PER_PATCH, rows * PIXELS_PER_PATCH)
    return {
        "summary": features.summary,
        "patches": features.patches.astype(np.float16),
        "pixels": cv2.resize(view.pixels, size, interpolation=cv2.INTER_AREA),
        "values": cv2.resize(view.values, size, interpolation=cv2.INTER_NEAREST_EXACT),
    }
