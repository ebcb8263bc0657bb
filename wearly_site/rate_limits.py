"""The settings for rate limits: how much is allowed, and where it is counted."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from django.core.exceptions import ImproperlyConfigured

from wearly_site.environment import read_text

_RATE = re.compile(r"([1-9][0-9]{0,8})/([1-9][0-9]{0,3})?([smhd])")
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
# A household or an office signs in from one address.
_PEOPLE_PER_ADDRESS = 10
_VALKEY_SECONDS = 1


class Rate(NamedTuple):
    most: int
    seconds: int


def read_rates() -> dict[str, Rate | None]:
    """Keyed by `wearly_lib.limits.rates.Activity`."""
    return {
        "sign_in": _read_rate("WEARLY_RATE_SIGN_IN", "10/5m"),
        "uploads": _read_rate("WEARLY_RATE_UPLOADS", "3000/10m"),
        "links": _read_rate("WEARLY_RATE_LINKS", "600/10m"),
        "test_notices": _read_rate("WEARLY_RATE_TEST_NOTICES", "10/10m"),
        "api": _read_rate("WEARLY_RATE_API", "10000/m"),
    }


def configure_sign_in_limits(rate: Rate | None) -> dict[str, str] | bool:
    """Every one of allauth's limits has the same window, so one Retry-After is true of all."""
    if rate is None:
        return False
    each = f"{rate.most}/{rate.seconds}s"
    address = f"{rate.most * _PEOPLE_PER_ADDRESS}/{rate.seconds}s/ip"
    return {
        **dict.fromkeys(["login_failed", "reset_password"], f"{address},{each}/key"),
        **dict.fromkeys(["change_password", "manage_email", "reauthenticate"], f"{each}/user"),
        **dict.fromkeys(["reset_password_from_key", "signup"], address),
        # Signing in rightly is never counted.
        "login": "",
    }


def configure_caches(*, data_dir: Path, broker_url: str, database: str) -> dict[str, Any]:
    stores: dict[str, Any] = {
        "default": {"BACKEND": "wearly_lib.limits.counts.Counts", "LOCATION": data_dir / "counts"},
        "memory": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"},
    }
    if broker_url:
        stores["valkey"] = {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            # In a list, or Django would split it at a comma in the password.
            "LOCATION": [broker_url],
            # As the broker does, so that sites that share a server keep apart.
            "KEY_FUNCTION": lambda key, *_: f"{database}:cache:{key}".replace(" ", "+"),
            "OPTIONS": {
                "socket_connect_timeout": _VALKEY_SECONDS,
                "socket_timeout": _VALKEY_SECONDS,
            },
        }
    return stores


def _read_rate(name: str, default: str) -> Rate | None:
    value = read_text(name, default).lower()
    if value == "off":
        return None
    if not (parts := _RATE.fullmatch(value)):
        raise ImproperlyConfigured(
            f"{name} must be off, or a count per period in s, m, h or d, such as {default}; "
            f"not {value!r}."
        )
    return Rate(most=int(parts[1]), seconds=int(parts[2] or 1) * _SECONDS[parts[3]])
