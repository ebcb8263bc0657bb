"""Chooses the database, broker, picture store and mail server from the environment."""

from pathlib import Path
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

from wearly_site.environment import read_service_url, read_text, read_url


def configure_database(data_dir: Path) -> dict[str, Any]:
    url = read_service_url("DATABASE_URL", schemes=("postgres", "postgresql"))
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
    database = environ.Env.db_url_config(url)
    # psycopg would wait over two minutes for a server that does not answer.
    options = {"connect_timeout": 10, **database.get("OPTIONS", {})}
    return {**database, "OPTIONS": options, "CONN_MAX_AGE": 60, "CONN_HEALTH_CHECKS": True}


def read_broker_url() -> str:
    return read_service_url("CELERY_BROKER_URL", schemes=("redis", "rediss"))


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
    url = read_service_url("WEARLY_EMAIL_URL", schemes=("smtp", "smtp+tls", "smtp+ssl"))
    if not url:
        return {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
    return {**environ.Env.email_url_config(url), "EMAIL_TIMEOUT": 15}


def _require_for_s3(name: str) -> str:
    """Without explicit keys, boto would go looking for some on the network."""
    if value := read_text(name):
        return value
    raise ImproperlyConfigured(f"WEARLY_S3_BUCKET is set, so {name} is needed too.")
