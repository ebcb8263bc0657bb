"""Bounds how many threads of a process wait for other people's servers.

Each kind of wait has threads of its own, on top of those that serve pages and run imports. So a
host that hangs can use up one account's share of them, and nothing else.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager


class CrowdedError(Exception):
    """Every thread that the account, or the whole process, may have waiting already is."""

    def __init__(self, *, is_own: bool) -> None:
        self.is_own = is_own


class Waits:
    def __init__(self, *, in_all: int, each: int) -> None:
        self.in_all, self.each = in_all, each
        self._accounts: list[int] = []
        self._lock = threading.Lock()

    def list_accounts(self) -> list[int]:
        return list(self._accounts)

    @contextmanager
    def enter(self, account: int) -> Iterator[None]:
        """Raises `CrowdedError` at once, since waiting for a turn would hold a thread too."""
        with self._lock:
            is_own = self._accounts.count(account) >= self.each
            if is_own or len(self._accounts) >= self.in_all:
                raise CrowdedError(is_own=is_own)
            self._accounts.append(account)
        try:
            yield
        finally:
            with self._lock:
                self._accounts.remove(account)


# In a web process. The page of a scouting shows eight shops' pictures at once.
LINK_WAITS = Waits(in_all=20, each=8)
# In a job worker.
CALENDAR_WAITS = Waits(in_all=4, each=1)
SCOUTING_WAITS = Waits(in_all=3, each=1)
NOTICE_WAITS = Waits(in_all=3, each=1)
