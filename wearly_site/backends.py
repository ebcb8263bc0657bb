"""Chooses the database, broker, picture store and mail server from the environment."""

from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from wearly_site.environment import read_text, read_url


def configure_database(data_dir: Path) -> dict[str, Any]:
    url = read_text("DATABASE_URL")
    if not url:
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": data_dir / "wearly.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # A deferred transaction that turns into a write fails at once instead of waiting.
                "transaction_mode": "IMMEDIATE",
                "timeout": 30,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    if not url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(
            "DATABASE_URL must start with postgres://. Leave it unset to use SQLite."
        )
    return {**environ.Env.db_url_config(url), "CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True}


def read_broker_url() -> str:
    url = read_text("CELERY_BROKER_URL")
    if url and not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured(
            "CELERY_BROKER_URL must start with redis:// or rediss://, for Valkey too. "
            "Leave it unset to keep the queue in the data folder."
        )
    return url


def configure_picture_store(data_dir: Path) -> dict[str, Any]:
    bucket = read_text("WEARLY_S3_BUCKET")
    if not bucket:
        return {
            "BACKEND": "django.core.files.storage.FileSystemStorage",
            "OPTIONS": {"location": data_dir / "pictures"},
        }
    # Imported here because boto is slow to load and the embedded size never needs it.
    from botocore.config import Config

    endpoint = read_url("WEARLY_S3_ENDPOINT_URL") or None
    return {
        "BACKEND": "storages.backends.s3.S3Storage",
        "OPTIONS": {
            "bucket_name": bucket,
            "endpoint_url": endpoint,
            "region_name": read_text("WEARLY_S3_REGION", "us-east-1"),
            "access_key": _require_for_s3("WEARLY_S3_ACCESS_KEY"),
            "secret_key": _require_for_s3("WEARLY_S3_SECRET_KEY"),
            "client_config": Config(
                signature_version="s3v4",
                s3={"addressing_style": "path" if endpoint else "auto"},
                # Some S3-compatible servers reject boto's default checksums.
                request_checksum_calculation="when_required",
                response_checksum_validation="when_required",
                connect_timeout=3,
                read_timeout=15,
                retries={"total_max_attempts": 2},
            ),
        },
    }


def configure_mail() -> dict[str, Any]:
    url = read_text("WEARLY_EMAIL_URL")
    if not url:
        return {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
    if not url.startswith(("smtp://", "smtp+tls://", "smtp+ssl://")):
        raise ImproperlyConfigured(
            "WEARLY_EMAIL_URL must start with smtp://, smtp+tls:// or smtp+ssl://."
        )
    return {**environ.Env.email_url_config(url), "EMAIL_TIMEOUT": 15}


def _require_for_s3(name: str) -> str:
    """Without explicit keys, boto would go looking for some on the network."""
    if value := read_text(name):
        return value
    raise ImproperlyConfigured(f"WEARLY_S3_BUCKET is set, so {name} is needed too.")
