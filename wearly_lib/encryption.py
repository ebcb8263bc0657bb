"""Encrypts what must be stored and read back, under a key derived from the site's secret."""

import base64
from collections.abc import Sequence
from typing import Any

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESSIV
from django.core.signing import JSONSerializer
from django.db import models
from django.utils.crypto import salted_hmac


class Unreadable(str):
    """Text that another secret encrypted. It is stored again as it is, for that secret's return."""


def encrypt(text: str) -> str:
    """The same text gives the same result, so that a query can look for it."""
    return base64.b64encode(_make_cipher(None).encrypt(text.encode(), None)).decode()


def decrypt(stored: str, *, secret: str | None = None) -> str:
    try:
        return _make_cipher(secret).decrypt(base64.b64decode(stored), None).decode()
    except (InvalidTag, ValueError):
        return Unreadable(stored)


def _make_cipher(secret: str | None) -> AESSIV:
    return AESSIV(salted_hmac("wearly.encryption", "", secret, algorithm="sha512").digest())


class EncryptedField(models.TextField[str, str]):
    """Blank stays blank. Only exact look-ups work."""

    def get_prep_value(self, value: str) -> str:
        return encrypt(value) if value and not isinstance(value, Unreadable) else value

    def from_db_value(self, value: str, *_: object) -> str:
        return value and decrypt(value)

    def deconstruct(self) -> tuple[str, str, Sequence[Any], dict[str, Any]]:
        """Backups read the tables that migrations describe, and must get what is stored."""
        name, _, args, kwargs = super().deconstruct()
        return name, "django.db.models.TextField", args, kwargs


class SessionSerializer(JSONSerializer):
    """A session can hold a two-factor key that is being set up, or a provider's tokens."""

    def dumps(self, obj: Any) -> bytes:
        return encrypt(super().dumps(obj).decode()).encode()

    def loads(self, data: bytes) -> Any:
        return super().loads(decrypt(data.decode()).encode())
