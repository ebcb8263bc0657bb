"""Fetches one link: follows its redirects and reads its body, within the caller's caps."""

import base64
import ssl
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cache

import httpcore
import httpx
from django.conf import settings

from wearly_lib.limits.rates import admit_link
from wearly_lib.outbound.errors import Failure, FetchError, explain_status
from wearly_lib.outbound.network import Deadline, GuardedNetwork

MAX_REDIRECTS = 5
_USUAL_PORTS = {"http": 80, "https": 443}
_HIGHEST_PORT = 65_535
_HEADERS = {"User-Agent": "Wearly", "Accept": "*/*", "Accept-Encoding": "gzip"}
_GZIP_OR_ZLIB = zlib.MAX_WBITS | 32
_INFLATED_CHUNK_BYTES = 256 * 1024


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
    target = _read_link(url)
    allowed = list(settings.FETCH_ALLOWED_HOSTS)
    if is_configured:
        allowed.append(target.raw_host.decode())
    network = GuardedNetwork(deadline=Deadline(seconds), allowed=allowed)
    try:
        with (
            nullcontext() if is_configured else admit_link(),
            httpcore.ConnectionPool(ssl_context=_load_trust(), network_backend=network) as pool,
        ):
            return _follow(pool=pool, target=target, headers=headers or {}, max_bytes=max_bytes)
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
    for _ in range(MAX_REDIRECTS + 1):
        address = httpcore.URL(
            scheme=target.raw_scheme,
            host=target.raw_host,
            port=target.port or _USUAL_PORTS[target.scheme],
            target=target.raw_path,
        )
        sent = list((_HEADERS | dict(headers) | _address_to(target)).items())
        with pool.stream("GET", address, headers=sent) as response:
            received = httpx.Headers(response.headers)
            if httpx.codes.is_redirect(response.status) and "Location" in received:
                target = _read_link(received["Location"], base=target)
                continue
            if not httpx.codes.is_success(response.status):
                raise explain_status(response.status)
            chunks = _cap(response.iter_stream(), max_bytes=max_bytes)
            if received.get("Content-Encoding", "").lower() in {"gzip", "x-gzip", "deflate"}:
                chunks = _cap(_inflate(chunks), max_bytes=max_bytes)
            return Download(
                url=str(target),
                content_type=received.get("Content-Type", ""),
                body=b"".join(chunks),
            )
    raise FetchError(Failure.REDIRECTS)


def _read_link(text: str, *, base: httpx.URL | None = None) -> httpx.URL:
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
