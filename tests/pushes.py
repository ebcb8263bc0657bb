"""A browser with its push service, and an ntfy server, on a loopback `Server`.

The signature is checked from RFC 8292 and the message opened from RFC 8291, with neither of the
libraries that Wearly sends with.
"""

import base64
import hmac
import json
import os
import re

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from django.utils import timezone

from tests.servers import Answer


def encode(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def decode(text):
    return base64.urlsafe_b64decode(text + "==")


def _read_point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


def _write_point(private):
    form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    return private.public_key().public_bytes(*form)


def _derive(*, salt, secret, info, length):
    """HKDF, for no more than one block."""
    return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\x01", "sha256")[:length]


def open_message(body, *, private, auth):
    salt, record_size, key_length = body[:16], int.from_bytes(body[16:20]), body[20]
    sender, record = body[21 : 21 + key_length], body[21 + key_length :]
    assert len(record) < record_size, "A push message is one record."
    shared = private.exchange(ec.ECDH(), _read_point(sender))
    info = b"WebPush: info\0" + _write_point(private) + sender
    secret = _derive(salt=auth, secret=shared, info=info, length=32)
    key = _derive(salt=salt, secret=secret, info=b"Content-Encoding: aes128gcm\0", length=16)
    nonce = _derive(salt=salt, secret=secret, info=b"Content-Encoding: nonce\0", length=12)
    padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
    assert padded.endswith(b"\x02")
    return padded[:-1]


def check_signature(header, *, public_key, audience):
    head, claims, signature, key = re.fullmatch(
        r"vapid t=([\w-]+)\.([\w-]+)\.([\w-]+), ?k=([\w-]+)", header
    ).groups()
    assert (key, json.loads(decode(head))["alg"]) == (public_key, "ES256")
    r, s = (int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:]))
    signed = f"{head}.{claims}".encode()
    _read_point(decode(key)).verify(encode_dss_signature(r, s), signed, ec.ECDSA(hashes.SHA256()))
    claims = json.loads(decode(claims))
    assert claims["aud"] == audience
    assert 0 < claims["exp"] - timezone.now().timestamp() <= 24 * 3600
    assert claims["sub"].startswith(("mailto:", "https://"))


class Browser:
    """`shown` is what it has decrypted. Anything amiss closes the connection with no answer."""

    def __init__(self, server, *, public_key):
        self.server, self.public_key = server, public_key
        self.private, self.auth = ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.path = f"/push/{os.urandom(12).hex()}"
        self.endpoint = server.url + self.path
        self.keys = {"p256dh": encode(_write_point(self.private)), "auth": encode(self.auth)}
        self.shown, self.status = [], 201
        server.answers[self.path] = self._take

    def _take(self, received):
        headers = received.headers
        check_signature(
            headers["Authorization"], public_key=self.public_key, audience=self.server.url
        )
        assert headers["Content-Encoding"] == "aes128gcm"
        assert headers["TTL"].isdigit()
        assert len(received.body) <= 4096
        if self.status == 201:
            message = open_message(received.body, private=self.private, auth=self.auth)
            self.shown.append(json.loads(message))
        return Answer(status=self.status)


def serve_ntfy(server, *, token, folder="/"):
    """Return the list to which what is published with that token is added."""
    published = []

    def take(received):
        if received.headers.get("Authorization") != f"Bearer {token}":
            return Answer(status=403)
        published.append(json.loads(received.body))
        return Answer({"event": "message"})

    server.answers[folder] = take
    return published
