"""Runs rembg's u2net from a file that is already on this machine."""

import os
from pathlib import Path
from threading import Lock

from PIL import Image

from wardrobe.vision.runtime import SessionOptions


class Remover:
    def __init__(self, *, weights: Path, options: SessionOptions) -> None:
        # Otherwise importing rembg spends a minute compiling alpha matting, which is not used.
        os.environ.setdefault("NUMBA_DISABLE_JIT", "1")
        from rembg import remove
        from rembg.sessions.u2net import U2netSession

        class LocalSession(U2netSession):  # type: ignore[misc]
            @classmethod
            def download_models(cls, *args: object, **kwargs: object) -> str:
                return str(weights)

        self._remove = remove
        self.session = LocalSession("u2net", options, providers=["CPUExecutionProvider"])
        self._lock = Lock()

    def find_mask(self, picture: Image.Image) -> Image.Image:
        # One call at a time, because each needs several hundred megabytes.
        with self._lock:
            mask: Image.Image = self._remove(picture, session=self.session, only_mask=True)
        return mask
