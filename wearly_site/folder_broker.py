"""A Celery broker that needs no service: a folder for each queue, and a file for each message.

kombu's own `filesystem://` creates a message's file and then writes it, so a worker can read an
empty one, and dies of it. Here a message gets its name only once it is whole.
"""

import logging
import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils import json

logger = logging.getLogger(__name__)

_WAITING = ".message"


class Channel(virtual.Channel):
    def _put(self, queue: str, message: dict[str, Any], **_: Any) -> None:
        folder = self._find_folder(queue)
        folder.mkdir(parents=True, exist_ok=True)
        draft = folder / f"{time.time_ns()}-{uuid.uuid4().hex}.draft"
        try:
            draft.write_text(json.dumps(message))
            draft.rename(draft.with_suffix(_WAITING))
        finally:
            draft.unlink(missing_ok=True)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in self._list_messages(queue):
            try:
                # Of the readers that saw this message, only one can rename it.
                taken = path.rename(path.with_suffix(".taken"))
            except FileNotFoundError:
                continue
            try:
                return json.loads(taken.read_bytes())
            except ValueError:
                logger.warning("Dropped %s, which a power cut may have damaged.", path)
            finally:
                taken.unlink()
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._list_messages(queue))

    def _purge(self, queue: str) -> int:
        messages = self._list_messages(queue)
        for path in messages:
            path.unlink(missing_ok=True)
        return len(messages)

    def _list_messages(self, queue: str) -> list[Path]:
        return sorted(self._find_folder(queue).glob(f"*{_WAITING}"))

    def _find_folder(self, queue: str) -> Path:
        client: Any = self.connection.client
        return Path(client.transport_options["folder"], queue)


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "folder"
    polling_interval = 0.1
    connection_errors = (*virtual.Transport.connection_errors, OSError)
