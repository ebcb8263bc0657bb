"""The cache in which rate limits are counted, so that an outage lifts no limit."""

import functools
import logging
import sqlite3
import time
from pathlib import Path
from typing import Any, ClassVar

import diskcache
from django.core.cache import caches
from django.core.cache.backends.base import BaseCache
from redis import RedisError

logger = logging.getLogger(__name__)

# Without a rest, every request would wait for a server that does not answer.
_REST_SECONDS = 10

# Django's file and database caches lose counts in a race. diskcache's Django back end would retry
# a failed write for ever, where this plain one raises.
_open_folder = functools.cache(functools.partial(diskcache.Cache, timeout=5))


class Counts(BaseCache):
    """Uses the first that works of Valkey, a folder that the machine's processes share, and memory.

    Its location is that folder.
    """

    _resting_until: ClassVar[dict[str, float]] = {}

    def __init__(self, folder: Path, params: dict[str, Any]) -> None:
        super().__init__(params)
        self._folder = folder

    def get(self, key: str, default: Any = None, version: int | None = None) -> Any:
        return self._call("get", key, default)

    def set(self, key: str, value: Any, timeout: Any = 300, version: int | None = None) -> None:
        self._call("set", key, value, timeout)

    def add(self, key: str, value: Any, timeout: Any = 300, version: int | None = None) -> bool:
        return bool(self._call("add", key, value, timeout))

    def incr(self, key: str, delta: int = 1, version: int | None = None) -> int:
        return int(self._call("incr", key, delta))

    def delete(self, key: str, version: int | None = None) -> bool:
        return bool(self._call("delete", key))

    def clear(self) -> None:
        """Valkey is left to expire: clearing it would take the broker's messages too."""
        _open_folder(self._folder).clear()
        caches["memory"].clear()

    def _call(self, method: str, *arguments: Any) -> Any:
        for name in ("valkey", "file") if "valkey" in caches.settings else ("file",):
            if self._resting_until.get(name, 0) > time.monotonic():
                continue
            try:
                store = _open_folder(self._folder) if name == "file" else caches[name]
                return getattr(store, method)(*arguments)
            except (OSError, RedisError, diskcache.Timeout, sqlite3.Error) as error:
                logger.warning("Rate limits cannot use the %s cache just now: %s", name, error)
                self._resting_until[name] = time.monotonic() + _REST_SECONDS
        return getattr(caches["memory"], method)(*arguments)
