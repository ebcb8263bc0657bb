"""Works out the settings that depend on the environment in more than a value."""

import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import environ
from django.core.exceptions import ImproperlyConfigured

from wearly_site.environment import read_choice, read_list, read_service_url, read_text, read_url

_ORIGIN = re.compile(r"[a-z][a-z0-9+.-]*://([a-z0-9._-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?")
_SECRET_NAME = re.compile(r"WEARLY_\w*(KEY|SECRET|TOKEN)")
_PASSWORD_IN_URL = re.compile(r"://[^/:]*:([^/]+)@")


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


def configure_cors() -> dict[str, Any]:
    """Cookies are never allowed, so another origin's page can do only what its token can."""
    origins = [each.lower().rstrip("/") for each in read_list("WEARLY_CORS_ORIGINS")]
    named = [each for each in origins if each != "*"]
    for origin in named:
        if not _ORIGIN.fullmatch(origin):
            raise ImproperlyConfigured(
                "WEARLY_CORS_ORIGINS must list * or origins such as https://example.com, "
                f"not {origin!r}."
            )
    return {
        "CORS_ALLOWED_ORIGINS": named,
        "CORS_ALLOW_ALL_ORIGINS": "*" in origins,
        "CORS_URLS_REGEX": r"^/api/v1/",
        "CORS_EXPOSE_HEADERS": ["Content-Disposition", "Retry-After"],
    }


def configure_sign_in_provider() -> dict[str, Any]:
    issuer, client = read_url("WEARLY_OIDC_ISSUER"), read_text("WEARLY_OIDC_CLIENT_ID")
    if bool(issuer) != bool(client):
        raise ImproperlyConfigured("Set WEARLY_OIDC_ISSUER and WEARLY_OIDC_CLIENT_ID, or neither.")
    provider = {
        "provider_id": "sso",
        "name": read_text("WEARLY_OIDC_NAME", "single sign-on"),
        "client_id": client,
        "secret": read_text("WEARLY_OIDC_CLIENT_SECRET"),
        "settings": {"server_url": issuer, "oauth_pkce_enabled": True},
    }
    return {"openid_connect": {"APPS": [provider] if issuer else []}}


def configure_logging(*, secret_key: str) -> dict[str, Any]:
    level = read_choice("WEARLY_LOG_LEVEL", ("warning", "info", "error")).upper()
    formatter = {
        "()": "operations.logs.Formatter",
        "as_json": read_choice("WEARLY_LOG_FORMAT", ("plain", "json")) == "json",
        "secrets": [secret_key, *_list_secrets()],
    }
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {"chosen": formatter},
        "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "chosen"}},
        # Below a warning, libraries list every sweep and every address that they fetch.
        "root": {"handlers": ["console"], "level": "ERROR" if level == "ERROR" else "WARNING"},
        "loggers": {
            "django": {"handlers": [], "level": "NOTSET"},
            "django.request": {"level": "ERROR"},
            "operations": {"level": level},
            "wearly.requests": {"level": level},
        },
    }


def _list_secrets() -> list[str]:
    secrets = []
    for name, value in os.environ.items():
        if _SECRET_NAME.fullmatch(name):
            secrets.append(value.strip())
        elif name.endswith("_URL") and (password := _PASSWORD_IN_URL.search(value)):
            secrets += [password[1], unquote(password[1])]
    return secrets
