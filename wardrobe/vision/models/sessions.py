"""Opens each network when a process first needs it, and remembers a failure for a while."""

import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Generic, TypeVar

import cv2

from wardrobe.vision.heads import DATA
from wardrobe.vision.models import weights
from wardrobe.vision.models.remover import Remover
from wardrobe.vision.runtime import InferenceSession, SessionOptions

logger = logging.getLogger(__name__)

RETRY_SECONDS = 60.0

_Session = TypeVar("_Session")


class Models:
    """Cheap to make and safe to share between threads. A forked child opens its own sessions."""

    def __init__(self, *, folder: Path, threads: int, heads: Path = DATA) -> None:
        self.heads = heads  # the folder of the heads that recognise a garment
        self._folder = folder
        self._threads = threads
        self._backbone = _Lazy(
            lambda: self._open_graph(weights.obtain_backbone(folder)),
            [folder / weights.BACKBONE_FILE],
        )
        self._siglip = _Lazy(
            lambda: self._open_graph(weights.obtain_siglip(folder)), [folder / weights.SIGLIP_FILE]
        )
        self._parser = _Lazy(lambda: self._open_graph(DATA / "parser.onnx"), [])
        self._remover = _Lazy(self._open_remover, weights.list_u2net_places(folder))

    def load_backbone(self) -> InferenceSession:
        """Raises `ModelUnavailableError`."""
        return self._backbone.load()

    def load_siglip(self) -> InferenceSession:
        """Raises `ModelUnavailableError`."""
        return self._siglip.load()

    def find_siglip(self) -> InferenceSession | None:
        """Never downloads, since a photo is waiting and can be read without it."""
        with suppress(weights.ModelUnavailableError):
            if self._siglip.is_open or weights.has_siglip(self._folder):
                return self._siglip.load()
        return None

    def load_parser(self) -> InferenceSession:
        """It ships with Wearly, as the heads do."""
        return self._parser.load()

    def load_remover(self) -> Remover:
        """Raises `ModelUnavailableError`."""
        return self._remover.load()

    def _open_graph(self, graph: Path) -> InferenceSession:
        return InferenceSession(graph, self._bound_threads(), providers=["CPUExecutionProvider"])

    def _open_remover(self) -> Remover:
        options = self._bound_threads()
        # The arena would keep u2net's peak memory for the life of the worker.
        options.enable_cpu_mem_arena = False
        return Remover(weights=weights.obtain_u2net(self._folder), options=options)

    def _bound_threads(self) -> SessionOptions:
        cv2.setNumThreads(self._threads)
        options = SessionOptions()
        options.intra_op_num_threads = self._threads
        options.inter_op_num_threads = 1
        # Idle threads that spin would take the cores that other workers need.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        return options


class _Lazy(Generic[_Session]):
    def __init__(self, open_session: Callable[[], _Session], places: list[Path]) -> None:
        self._open_session = open_session
        self._places = places
        # Keyed by process, since neither a thread pool nor a held lock survives a fork.
        self._sessions: dict[int, _Session] = {}
        self._locks: dict[int, Lock] = {}
        self._failure: str | None = None
        self._retry_at = 0.0
        self._files_at_failure: list[float] = []

    @property
    def is_open(self) -> bool:
        return os.getpid() in self._sessions

    def load(self) -> _Session:
        process = os.getpid()
        with self._locks.setdefault(process, Lock()):
            if process not in self._sessions:
                self._sessions[process] = self._open_unless_waiting()
            return self._sessions[process]

    def _open_unless_waiting(self) -> _Session:
        """After a failure, try again once the pause is over or as soon as a file turns up."""
        files = [place.stat().st_mtime for place in self._places if os.access(place, os.R_OK)]
        if self._failure and time.monotonic() < self._retry_at and files == self._files_at_failure:
            raise weights.ModelUnavailableError(self._failure)
        try:
            return self._open_session()
        except weights.ModelUnavailableError as error:
            if self._failure is None:
                logger.warning("%s Carrying on without it, and trying again later.", error)
            self._failure = str(error)
            self._retry_at = time.monotonic() + RETRY_SECONDS
            self._files_at_failure = files
            raise
