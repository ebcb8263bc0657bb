"""Sockets that reach only checked addresses, and that all share one deadline."""

import socket
import ssl
import threading
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import Future
from typing import Any

import httpcore

from wearly_lib.outbound.addresses import is_listed, is_public
from wearly_lib.outbound.errors import Failure, FetchError

# Enough to get past a dead IPv6 route, while leaving each attempt a useful share of the time.
_MOST_ADDRESSES_TRIED = 3


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._ends = time.monotonic() + seconds

    def require_time(self) -> float:
        """Return the seconds that are left, or fail if there are none."""
        left = self._ends - time.monotonic()
        if left <= 0:
            raise FetchError(Failure.TOO_SLOW)
        return left


class GuardedNetwork(httpcore.NetworkBackend):
    """Every connection is opened here, so a redirect is checked like the first request.

    A name is looked up once and the socket goes to that very address. TLS and the `Host` header
    still use the name.
    """

    def __init__(self, *, deadline: Deadline, allowed: Sequence[str]) -> None:
        self._deadline = deadline
        self._allowed = allowed

    def connect_tcp(
        self,
        host: str,
        port: int,
        timeout: float | None = None,
        local_address: str | None = None,
        socket_options: Iterable[Any] | None = None,
    ) -> httpcore.NetworkStream:
        addresses = _look_up(host=host, port=port, deadline=self._deadline)
        if not is_listed(host=host, port=port, allowed=self._allowed):
            addresses = [address for address in addresses if is_public(address)]
        if not addresses:
            raise FetchError(Failure.PRIVATE)
        *earlier, last = addresses[:_MOST_ADDRESSES_TRIED]
        for address in earlier:
            try:
                return self._open(address=address, port=port, share=1 / (len(earlier) + 1))
            except (httpcore.ConnectError, httpcore.ConnectTimeout):
                continue
        return self._open(address=last, port=port, share=1)

    def _open(self, *, address: str, port: int, share: float) -> httpcore.NetworkStream:
        seconds = self._deadline.require_time() * share
        stream = httpcore.SyncBackend().connect_tcp(address, port, seconds)
        return _HurriedStream(stream, self._deadline)


class _HurriedStream(httpcore.NetworkStream):
    """An ordinary time-out starts afresh with each byte, so a dripping answer never meets it."""

    def __init__(self, stream: httpcore.NetworkStream, deadline: Deadline) -> None:
        self._stream = stream
        self._deadline = deadline

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, self._deadline.require_time())

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, self._deadline.require_time())

    def start_tls(
        self,
        ssl_context: ssl.SSLContext,
        server_hostname: str | None = None,
        timeout: float | None = None,
    ) -> httpcore.NetworkStream:
        seconds = self._deadline.require_time()
        self._stream = self._stream.start_tls(ssl_context, server_hostname, seconds)
        return self

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)

    def close(self) -> None:
        self._stream.close()


def _look_up(*, host: str, port: int, deadline: Deadline) -> list[str]:
    """The system's resolver takes no time-out, so it runs in a thread that can be left behind."""
    answer: Future[list[str]] = Future()

    def resolve() -> None:
        try:
            found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
        except (OSError, UnicodeError):
            answer.set_exception(FetchError(Failure.UNKNOWN_HOST))
        else:
            answer.set_result(list(dict.fromkeys(str(entry[4][0]) for entry in found)))

    threading.Thread(target=resolve, name="look-up", daemon=True).start()
    try:
        return answer.result(deadline.require_time())
    except TimeoutError:
        raise FetchError(Failure.TOO_SLOW) from None
