"""Writes a fitted head where the pipeline loads it from."""

from pathlib import Path
from typing import Any

import numpy as np

from lab.training.dataset import CREDIT
from wardrobe.vision.heads import DATA, Head


def save_head(head: Head, *, name: str, folder: Path = DATA, credit: str = CREDIT) -> None:
    arrays: dict[str, Any] = {"labels": np.array(head.labels, str), "credit": np.array(credit)}
    for number, (weights, bias) in enumerate(head.layers):
        arrays[f"weights{number}"] = weights.astype(np.float16)
        arrays[f"bias{number}"] = bias.astype(np.float32)
    path = folder / f"{name}.npz"
    path.parent.mkdir(exist_ok=True)
    np.savez_compressed(path, **arrays)
    if folder == DATA:
        print(f"Wrote {name}, {path.stat().st_size // 1024} KB")
