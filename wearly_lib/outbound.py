"""The one way out to the web: public addresses only, with caps on size and time."""

import base64
import socket
import ssl
import threading
import time
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from http import HTTPStatus
from ipaddress import IPv4Address, IPv6Address, IPv6Network, ip_address, ip_network
from typing import Any

import httpcore
import httpx
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from wearly_lib.limits.rates import admit_link

# Enough to get past a dead IPv6 route, while leaving each attempt a useful share of the time.
_MOST_ADDRESSES_TRIED = 3
_MOST_REDIRECTS = 5
_USUAL_PORTS = {"http": 80, "https": 443}
_HIGHEST_PORT = 65_535
_HEADERS = {"User-Agent": "Wearly", "Accept": "*/*", "Accept-Encoding": "gzip"}
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32
_INFLATED_CHUNK_BYTES = 256 * 1024

_GLOBAL_UNICAST = IPv6Network("2000::/3")
_NAT64 = IPv6Network("64:ff9b::/96")
# Ranges that some or all versions of Python call global.
_NEVER_PUBLIC = (
    ip_network("192.0.0.0/24"),  # protocol assignments
    ip_network("168.63.129.16/32"),  # Azure's host services
    ip_network("2002::/16"),  # 6to4, which can wrap a private address
)


def is_public(address: str) -> bool:
    parsed = ip_address(address)
    if isinstance(parsed, IPv6Address):
        if parsed.ipv4_mapped or parsed in _NAT64:
            return is_public(str(IPv4Address(parsed.packed[-4:])))
        if parsed not in _GLOBAL_UNICAST:
            return False
    is_special = parsed.is_multicast or any(parsed in network for network in _NEVER_PUBLIC)
    return parsed.is_global and not is_special


def is_listed(*, host: str, port: int, allowed: Iterable[str]) -> bool:
    """An entry is `host` or `host:port`. Another name for the same machine does not match."""
    host = host.lower().removesuffix(".")
    written = f"[{host}]" if ":" in host else host
    return any(entry.lower() in {host, written, f"{written}:{port}"} for entry in allowed)


class Failure(StrEnum):
    BAD_LINK = "bad_link"
    PRIVATE = "private"
    UNKNOWN_HOST = "unknown_host"
    UNREACHABLE = "unreachable"
    UNTRUSTED = "untrusted"
    TOO_SLOW = "too_slow"
    TOO_LARGE = "too_large"
    GARBLED = "garbled"
    REDIRECTS = "redirects"
    DENIED = "denied"
    GONE = "gone"
    BUSY = "busy"
    BROKEN = "broken"


_SENTENCES = {
    Failure.BAD_LINK: _("That is not a web link. It should start with https://."),
    Failure.PRIVATE: _(
        "That link leads to a private address. Whoever runs this site can allow its host "
        "with WEARLY_FETCH_ALLOWED_HOSTS."
    ),
    Failure.UNKNOWN_HOST: _("No site of that name was found. Check the link."),
    Failure.UNREACHABLE: _("The site could not be reached. Try again later."),
    Failure.UNTRUSTED: _("The site’s security certificate is not valid."),
    Failure.TOO_SLOW: _("The site took too long to answer. Try again later."),
    Failure.TOO_LARGE: _("The site sent more than Wearly can take."),
    Failure.GARBLED: _("The site’s answer was cut short or garbled. Try again later."),
    Failure.REDIRECTS: _("The link keeps redirecting. Check that it works without signing in."),
    Failure.DENIED: _("The site refused access. Check that the link works without signing in."),
    Failure.GONE: _("There is nothing at that link. It may have been reset, so copy it again."),
    Failure.BUSY: _("The site is getting too many requests. Try again later."),
    Failure.BROKEN: _("The site answered with an error. Try again later."),
}
_FAILURES_BY_STATUS: dict[int, Failure] = {
    HTTPStatus.UNAUTHORIZED: Failure.DENIED,
    HTTPStatus.FORBIDDEN: Failure.DENIED,
    HTTPStatus.NOT_FOUND: Failure.GONE,
    HTTPStatus.GONE: Failure.GONE,
    HTTPStatus.TOO_MANY_REQUESTS: Failure.BUSY,
}


class FetchError(Exception):
    """Its text is a sentence for the person."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure

    def __str__(self) -> str:
        return str(_SENTENCES[self.failure])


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


@dataclass(frozen=True, kw_only=True)
class Download:
    """`url` is where the last redirect led."""

    url: str = field(repr=False)
    content_type: str
    body: bytes = field(repr=False)


def fetch(
    url: str,
    *,
    max_bytes: int,
    seconds: float,
    headers: Mapping[str, str] | None = None,
    is_configured: bool = False,
) -> Download:
    """GET a link, or raise `FetchError`.

    `max_bytes` caps the body once decompressed, and `seconds` everything from the first look-up
    to the last byte. A link that `is_configured` comes from the site's settings and not from a
    person, so its own host may be private, and it counts towards nobody's rate limit.
    """
    target = read_link(url)
    with _connect(target, seconds=seconds, is_configured=is_configured) as pool:
        return _follow(pool=pool, target=target, headers=headers or {}, max_bytes=max_bytes)


def post(url: str, *, body: bytes, headers: Mapping[str, str], seconds: float) -> None:
    """POST to a link that a person gave, or raise `FetchError`.

    A redirect is a failure, since the body and the headers are meant for that link alone.
    """
    target = read_link(url)
    with _connect(target, seconds=seconds, is_configured=False) as pool:
        _hand_over(pool=pool, target=target, headers=headers, body=body)


@contextmanager
def _connect(
    target: httpx.URL, *, seconds: float, is_configured: bool
) -> Iterator[httpcore.ConnectionPool]:
    allowed = list(settings.FETCH_ALLOWED_HOSTS)
    if is_configured:
        allowed.append(target.raw_host.decode())
    network = GuardedNetwork(deadline=Deadline(seconds), allowed=allowed)
    try:
        with (
            nullcontext() if is_configured else admit_link(),
            httpcore.ConnectionPool(ssl_context=_load_trust(), network_backend=network) as pool,
        ):
            yield pool
    except httpcore.TimeoutException as error:
        raise FetchError(Failure.TOO_SLOW) from error
    except httpcore.NetworkError as error:
        is_untrusted = any(isinstance(cause, ssl.SSLCertVerificationError) for cause in error.args)
        raise FetchError(Failure.UNTRUSTED if is_untrusted else Failure.UNREACHABLE) from error
    except (httpcore.ProtocolError, zlib.error) as error:
        raise FetchError(Failure.GARBLED) from error


def _follow(
    *, pool: httpcore.ConnectionPool, target: httpx.URL, headers: Mapping[str, str], max_bytes: int
) -> Download:
    for _hop in range(_MOST_REDIRECTS + 1):
        with _ask(pool=pool, target=target, headers=headers) as response:
            received = httpx.Headers(response.headers)
            if httpx.codes.is_redirect(response.status) and "Location" in received:
                target = read_link(received["Location"], base=target)
                continue
            _require_success(response)
            chunks = _cap(response.iter_stream(), max_bytes=max_bytes)
            if received.get("Content-Encoding", "").lower() in {"gzip", "x-gzip", "deflate"}:
                chunks = _cap(_inflate(chunks), max_bytes=max_bytes)
            return Download(
                url=str(target),
                content_type=received.get("Content-Type", ""),
                body=b"".join(chunks),
            )
    raise FetchError(Failure.REDIRECTS)


def _hand_over(
    *, pool: httpcore.ConnectionPool, target: httpx.URL, headers: Mapping[str, str], body: bytes
) -> None:
    with _ask(pool=pool, target=target, headers=headers, body=body) as response:
        if httpx.codes.is_redirect(response.status):
            raise FetchError(Failure.REDIRECTS)
        _require_success(response)


def _ask(
    *,
    pool: httpcore.ConnectionPool,
    target: httpx.URL,
    headers: Mapping[str, str],
    body: bytes | None = None,
) -> AbstractContextManager[httpcore.Response]:
    address = httpcore.URL(
        scheme=target.raw_scheme,
        host=target.raw_host,
        port=find_port(target),
        target=target.raw_path,
    )
    sent = list((_HEADERS | dict(headers) | _address_to(target)).items())
    return pool.stream("GET" if body is None else "POST", address, headers=sent, content=body)


def _require_success(response: httpcore.Response) -> None:
    if not httpx.codes.is_success(response.status):
        raise FetchError(_FAILURES_BY_STATUS.get(response.status, Failure.BROKEN))


def find_port(link: httpx.URL) -> int:
    return link.port or _USUAL_PORTS[link.scheme]


def read_link(text: str, *, base: httpx.URL | None = None) -> httpx.URL:
    try:
        link = httpx.URL(text.strip()) if base is None else base.join(text)
        is_web = link.scheme in _USUAL_PORTS and link.host
    except (httpx.InvalidURL, ValueError):
        raise FetchError(Failure.BAD_LINK) from None
    if not is_web or not 0 <= (link.port or 0) <= _HIGHEST_PORT:
        raise FetchError(Failure.BAD_LINK)
    return link


def _address_to(target: httpx.URL) -> dict[str, str]:
    """A password written in a link is sent for that link alone, and so never to another host."""
    headers = {"Host": target.netloc.decode()}
    if target.userinfo:
        pair = f"{target.username}:{target.password}".encode()
        headers["Authorization"] = f"Basic {base64.b64encode(pair).decode()}"
    return headers


def _cap(chunks: Iterable[bytes], *, max_bytes: int) -> Iterator[bytes]:
    size = 0
    for chunk in chunks:
        size += len(chunk)
        if size > max_bytes:
            raise FetchError(Failure.TOO_LARGE)
        yield chunk


def _inflate(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """A little at a time, since one small chunk can hold a thousand times its size."""
    inflater = zlib.decompressobj(_GZIP_OR_ZLIB)
    for chunk in chunks:
        while chunk and not inflater.eof:
            yield inflater.decompress(chunk, _INFLATED_CHUNK_BYTES)
            chunk = inflater.unconsumed_tail
    yield inflater.flush()
    if not inflater.eof:
        raise FetchError(Failure.GARBLED)


@cache
def _load_trust() -> ssl.SSLContext:
    return httpx.create_ssl_context()
