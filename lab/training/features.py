"""Caches the networks' features, one file per photo, outside the project."""

import hashlib
import os
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image
from platformdirs import user_cache_path

from lab.training.dataset import Photo
from wardrobe.vision.arrays import Floats, Pixels
from wardrobe.vision.backbone import PATCH_BUDGET, Features, extract_features
from wardrobe.vision.color import Impression, take_sample
from wardrobe.vision.cutting.quick import cut_out, score_cells
from wardrobe.vision.heads import Head, squash
from wardrobe.vision.meaning import extract_meaning
from wardrobe.vision.models.sessions import Models
from wardrobe.vision.models.weights import BACKBONE_FILE, SIGLIP_FILE
from wardrobe.vision.naming import Named, Namer
from wardrobe.vision.pictures.decoding import decode_picture
from wardrobe.vision.recognition import describe_cloth

MODELS_FOLDER = Path(os.environ.get("WEARLY_MODELS_DIR") or user_cache_path("wearly") / "models")
CACHE = user_cache_path("wearly-training") / f"{Path(BACKBONE_FILE).stem}-{PATCH_BUDGET}"


@cache
def open_models() -> Models:
    """The models that the site would use, on one thread."""
    return Models(folder=MODELS_FOLDER, threads=1)


def load_pixels(photo: Photo) -> Pixels:
    return np.asarray(decode_picture(photo.path.read_bytes()).convert("RGB"))


def load_features(photo: Photo) -> Features:
    """Every token is kept, so that a new head or another way of pooling needs no new pass."""
    return _load(CACHE / f"{photo.path.stem}.npz", draw=lambda: load_pixels(photo))


def load_features_of(pixels: Pixels) -> Features:
    """The same for a picture that was made here, which is known by its hash."""
    name = hashlib.sha256(np.ascontiguousarray(pixels).data).hexdigest()
    return _load(CACHE / f"{name}.npz", draw=lambda: pixels)


def load_meaning(photo: Photo) -> Floats:
    path = CACHE.parent / Path(SIGLIP_FILE).stem / f"{photo.path.stem}.npy"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        np.save(path, extract_meaning(load_pixels(photo), session=open_models().load_siglip()))
    meaning: Floats = np.load(path)
    return meaning


def load_mask(photo: Photo) -> Pixels:
    """The quick cut-out. Empty the cache's `masks` after refitting the heads that cut."""
    path = CACHE / "masks" / f"{photo.path.stem}.png"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        cut = cut_out(load_pixels(photo), scores=score_cells(load_features(photo)))
        Image.fromarray(np.asarray(cut.mask)).save(path)
    with Image.open(path) as mask:
        return np.asarray(mask)


def _load(path: Path, *, draw: Callable[[], Pixels]) -> Features:
    if not path.exists():
        _save(extract_features(draw(), session=open_models().load_backbone()), path)
    with np.load(path) as saved:
        return Features(
            summary=saved["summary"].astype(np.float32),
            patches=saved["patches"].astype(np.float32),
        )


def _save(features: Features, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(f".{os.getpid()}.npz")
    np.savez(
        partial,
        summary=features.summary.astype(np.float16),
        patches=features.patches.astype(np.float16),
    )
    partial.replace(path)


def locate_garment(features: Features, *, head: Head | None = None) -> Floats:
    return squash(score_cells(features, head=head))


def name_photo(photo: Photo, *, namer: Namer) -> Named:
    """As the quick pass names it, but from the cache."""
    features = load_features(photo)
    where = locate_garment(features)
    cloth = describe_cloth(features, likelihood=where)
    sample = take_sample(load_pixels(photo), mask=load_mask(photo))
    impression = Impression(cloth=cloth, meaning=load_meaning(photo))
    return namer.name(features, where=where, sample=sample, impression=impression)
