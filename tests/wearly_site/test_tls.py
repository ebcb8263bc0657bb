"""Each service is pointed at a loopback TLS server, which notes whether it was spoken to."""

import socket
import ssl
import threading
from contextlib import suppress

import pytest
import trustme
from celery import Celery
from django.core import mail
from django.core.cache.backends.redis import RedisCache
from storages.backends.s3 import S3Storage

from wearly_site import configuring, rate_limits
from wearly_site.celery import configure_celery


def use_broker(address, *, trusted, settings, patch):
    settings.BROKER_URL = f"rediss://{address}/0" + (f"?ssl_ca_certs={trusted}" if trusted else "")
    patch.setenv("CELERY_BROKER_URL", settings.BROKER_URL)
    with Celery(set_as_current=False, fixups=[], changes=configure_celery()) as app:
        app.connection_for_write().ensure_connection(max_retries=0)


def use_cache(address, *, trusted, settings, patch):
    url = f"rediss://{address}/0" + (f"?ssl_ca_certs={trusted}" if trusted else "")
    caches = rate_limits.configure_caches(data_dir=settings.DATA_DIR, broker_url=url, database="")
    RedisCache(caches["valkey"]["LOCATION"], caches["valkey"]).get("count")


def use_mail(address, *, trusted, settings, patch):
    patch.setenv("WEARLY_EMAIL_URL", f"smtp+ssl://{address}")
    if trusted:
        patch.setenv("SSL_CERT_FILE", trusted)
    for name, value in configuring.configure_mail().items():
        setattr(settings, name, value)
    mail.send_mail("Hello", "", None, ["ada@example.com"])


def use_bucket(address, *, trusted, settings, patch):
    for name in ("BUCKET", "ACCESS_KEY", "SECRET_KEY"):
        patch.setenv(f"WEARLY_S3_{name}", "wearly")
    patch.setenv("WEARLY_S3_ENDPOINT_URL", f"https://{address}")
    patch.setenv("NO_PROXY", "127.0.0.1")
    if trusted:
        patch.setenv("AWS_CA_BUNDLE", trusted)
    S3Storage(**configuring.configure_picture_store(settings.DATA_DIR)["OPTIONS"]).exists("picture")


@pytest.mark.parametrize("use", [use_broker, use_cache, use_mail, use_bucket])
@pytest.mark.parametrize(
    ("name", "is_trusted", "is_spoken_to"),
    [("127.0.0.1", True, True), ("127.0.0.1", False, False), ("other.test", True, False)],
)
def test_a_service_is_used_only_with_a_trusted_certificate_in_its_name(
    settings, monkeypatch, tmp_path, use, name, is_trusted, is_spoken_to
):
    authority, tls, heard = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), []
    authority.issue_cert(name).configure_cert(tls)
    authority.cert_pem.write_to_path(trusted := str(tmp_path / "ca.pem"))
    listener = socket.create_server(("127.0.0.1", 0))
    listener.settimeout(30)

    def listen():
        with listener, suppress(OSError), tls.wrap_socket(listener.accept()[0], True) as stream:
            # A mail client waits to be greeted.
            stream.sendall(b"220 ready\r\n" if use is use_mail else b"")
            heard.append(stream.recv(100))

    address = f"127.0.0.1:{listener.getsockname()[1]}"
    (server := threading.Thread(target=listen)).start()
    # The server hangs up in any case, and each library has its own error for that.
    with suppress(Exception):
        use(address, trusted=is_trusted and trusted, settings=settings, patch=monkeypatch)
    server.join()

    assert any(heard) == is_spoken_to
