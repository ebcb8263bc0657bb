import gzip
import logging
import socket
import ssl
import tracemalloc

import pytest
import trustme

from tests.servers import serve
from wearly_lib import outbound
from wearly_lib.outbound import Failure, FetchError, fetch


@pytest.fixture
def site(settings):
    with serve() as server:
        settings.FETCH_ALLOWED_HOSTS = [server.host]
        yield server


@pytest.fixture
def unlisted():
    with serve() as server:
        server.answer("/", "private")
        yield server


def get(url, **options):
    return fetch(url, **{"max_bytes": 1000, "seconds": 10} | options)


def fail(url, **options):
    with pytest.raises(FetchError) as caught:
        get(url, **options)
    return caught.value.failure


def resolve_names_with(monkeypatch, resolver):
    real = socket.getaddrinfo

    def look_up(host, port, *args, **kwargs):
        return real(host if host == "127.0.0.1" else resolver(host), port, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)


def test_redirects_are_followed_to_the_body(site):
    final = site.answer("/final", "hello", headers={"Content-Type": "text/plain"})
    download = get(site.answer("/start", status=302, headers={"Location": "final"}))
    assert (download.url, download.content_type, download.body) == (final, "text/plain", b"hello")


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"])
def test_loopback_is_refused_however_it_is_spelt(unlisted, host):
    assert fail(f"http://{host}:{unlisted.server_port}/") == Failure.PRIVATE
    assert unlisted.received == []


def test_a_redirect_to_a_private_address_is_refused(site, unlisted):
    assert fail(site.answer("/", status=301, headers={"Location": unlisted.url})) == Failure.PRIVATE
    assert unlisted.received == []


def test_a_configured_link_may_be_private_but_may_not_lead_to_another_private_host(unlisted):
    assert get(unlisted.url, is_configured=True).body == b"private"
    elsewhere = {"Location": f"http://localhost:{unlisted.server_port}/"}
    link = unlisted.answer("/away", status=302, headers=elsewhere)
    assert fail(link, is_configured=True) == Failure.PRIVATE


def test_a_name_is_looked_up_once_and_kept_in_the_host_header(site, settings, monkeypatch):
    asked = []
    resolve_names_with(monkeypatch, lambda host: asked.append(host) or "127.0.0.1")
    settings.FETCH_ALLOWED_HOSTS = ["nas.test"]
    site.answer("/", "hello")
    assert get(f"http://nas.test:{site.server_port}/").body == b"hello"
    assert asked == ["nas.test"]
    assert site.received[0].headers["Host"] == f"nas.test:{site.server_port}"


def test_a_certificate_is_checked_against_the_name_and_not_the_address(settings, monkeypatch):
    authority = trustme.CA()
    tls, trust = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    authority.issue_cert("nas.test").configure_cert(tls)
    authority.configure_trust(trust)
    monkeypatch.setattr(outbound, "_load_trust", lambda: trust)
    resolve_names_with(monkeypatch, lambda host: "127.0.0.1")
    settings.FETCH_ALLOWED_HOSTS = ["nas.test", "other.test"]
    with serve(tls=tls) as server:
        server.answer("/", "hello")
        assert get(f"https://nas.test:{server.server_port}/").body == b"hello"
        assert fail(f"https://other.test:{server.server_port}/") == Failure.UNTRUSTED


def test_a_stalled_look_up_meets_the_deadline(site, monkeypatch):
    resolve_names_with(monkeypatch, lambda host: site.closing.wait() and "127.0.0.1")
    assert fail("http://slow.test/", seconds=0.05) == Failure.TOO_SLOW


def test_an_unknown_name_is_told_apart(monkeypatch):
    def deny(host):
        raise socket.gaierror

    resolve_names_with(monkeypatch, deny)
    assert fail("http://missing.test/") == Failure.UNKNOWN_HOST


@pytest.mark.parametrize(
    "manner",
    [
        {"stalls": True},
        {"body": b"x" * 900, "drips": True},
        {"body": b"HTTP/1.1 200 OK\r\nX-Long: " + b"x" * 900, "drips": True, "raw": True},
    ],
    ids=["silent", "dripping body", "dripping headers"],
)
def test_a_slow_answer_meets_the_deadline(site, manner):
    assert fail(site.answer("/", **manner), seconds=0.08) == Failure.TOO_SLOW


def test_the_size_cap_is_exact_with_or_without_compression(site):
    packed = {"headers": {"Content-Encoding": "gzip"}}
    assert get(site.answer("/", b"x" * 1000)).body == b"x" * 1000
    assert get(site.answer("/", gzip.compress(b"x" * 1000), **packed)).body == b"x" * 1000
    assert fail(site.answer("/", b"x" * 1001)) == Failure.TOO_LARGE
    assert fail(site.answer("/", gzip.compress(b"x" * 1001), **packed)) == Failure.TOO_LARGE


def test_a_body_that_inflates_hugely_is_never_held_in_memory(site):
    link = site.answer("/", gzip.compress(bytes(16 << 20)), headers={"Content-Encoding": "gzip"})
    tracemalloc.start()
    failure = fail(link, max_bytes=1 << 20)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert failure == Failure.TOO_LARGE
    assert peak < 4 << 20


@pytest.mark.parametrize(
    ("answer", "failure"),
    [
        ({"status": 403}, Failure.DENIED),
        ({"status": 404}, Failure.GONE),
        ({"status": 429}, Failure.BUSY),
        ({"status": 503}, Failure.BROKEN),
        ({"status": 302, "headers": {"Location": "/"}}, Failure.REDIRECTS),
        ({"status": 302, "headers": {"Location": "mailto:a@example.com"}}, Failure.BAD_LINK),
        ({"body": "not http", "raw": True}, Failure.GARBLED),
        ({"body": "half", "headers": {"Content-Length": 99}}, Failure.GARBLED),
        (
            {"body": gzip.compress(b"half")[:-6], "headers": {"Content-Encoding": "gzip"}},
            Failure.GARBLED,
        ),
    ],
)
def test_each_bad_answer_has_its_own_failure(site, answer, failure):
    assert fail(site.answer("/", **answer)) == failure


@pytest.mark.parametrize(
    "link",
    ["", "calendar", "ftp://127.0.0.1/", "http://", "http://127.0.0.1:99999/", "http://[::1"],
)
def test_only_web_links_are_fetched(link):
    assert fail(link) == Failure.BAD_LINK


def test_a_password_in_a_link_does_not_follow_a_redirect_elsewhere(site, unlisted, settings):
    settings.FETCH_ALLOWED_HOSTS = [site.host, unlisted.host]
    site.answer("/", status=302, headers={"Location": unlisted.url})
    get(f"http://me:secret@{site.host}/")
    assert site.received[0].headers["Authorization"] == "Basic bWU6c2VjcmV0"
    assert "Authorization" not in unlisted.received[0].headers


def test_a_link_reaches_neither_the_log_nor_the_error(site, caplog):
    caplog.set_level(logging.DEBUG)
    with pytest.raises(FetchError) as caught:
        get(f"{site.url}/private-key")
    assert "nothing at that link" in str(caught.value)
    assert "private-key" not in f"{caplog.text} {caught.value} {caught.value!r}"
