"""Chooses the log's format and level from the environment."""

import os
import re
from typing import Any
from urllib.parse import unquote

from wearly_site.environment import read_choice

_SECRET_NAME = re.compile(r"WEARLY_\w*(KEY|SECRET|TOKEN)")
_PASSWORD_IN_URL = re.compile(r"://[^/:]*:([^/]+)@")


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
