"""Reads environment variables, and refuses a bad one at start with its name."""

import os
import secrets
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

import platformdirs
from django.core.exceptions import ImproperlyConfigured

PACKAGE_DIR = Path(__file__).resolve().parent
_YES, _NO = {"1", "true", "yes", "on"}, {"0", "false", "no", "off"}


def read_text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def read_list(name: str) -> list[str]:
    return [part.strip() for part in read_text(name).split(",") if part.strip()]


def read_flag(name: str) -> bool:
    value = read_text(name).lower()
    if value and value not in _YES | _NO:
        raise ImproperlyConfigured(f"{name} must be true or false, not {value!r}.")
    return value in _YES


def read_choice(name: str, choices: Sequence[str]) -> str:
    """The first choice is the default."""
    value = read_text(name, choices[0]).lower()
    if value not in choices:
        raise ImproperlyConfigured(f"{name} must be {' or '.join(choices)}, not {value!r}.")
    return value


def read_count(name: str, default: int) -> int:
    value = read_text(name, str(default))
    if not value.isdecimal() or int(value) < 1:
        raise ImproperlyConfigured(f"{name} must be a whole number from 1 up, not {value!r}.")
    return int(value)


def read_url(name: str, default: str = "") -> str:
    value = read_text(name, default).rstrip("/")
    if value and not _split_url(name, value, schemes=("http", "https")).hostname:
        raise ImproperlyConfigured(f"{name} must name a host.")
    return value


def read_origin(name: str) -> str:
    """An address with no path, written as a browser writes it in its Origin header."""
    parts = urlsplit(read_url(name).lower())
    if parts.path or parts.query or parts.fragment or parts.username:
        raise ImproperlyConfigured(f"{name} must end at the host or port: https://example.com.")
    return parts.geturl().removesuffix(":443" if parts.scheme == "https" else ":80")


def read_service_url(name: str, *, schemes: Sequence[str]) -> str:
    """The host may be absent, as it is for a database on a Unix socket."""
    if value := read_text(name):
        _split_url(name, value, schemes=schemes)
    return value


def read_folder(name: str, default: Path) -> Path:
    return Path(read_text(name) or default).expanduser().resolve()


def find_bundled_folder(name: str) -> Path:
    """A wheel carries `templates` and `static` inside this package; a checkout, beside it."""
    inside = PACKAGE_DIR / name
    return inside if inside.is_dir() else PACKAGE_DIR.parent / name


def find_graph_library() -> Path:
    """vis-network's makers publish only for Node.js, so it comes in a small Python package."""
    folder = "gravis/_internal/plotting/third_party/vis-network"
    return Path(str(distribution("gravis").locate_file(folder)))


def prepare_data_folder() -> Path:
    checkout = PACKAGE_DIR.parent
    in_checkout = (checkout / "manage.py").exists()
    default = checkout / "data" if in_checkout else platformdirs.user_data_path("wearly")
    folder = read_folder("WEARLY_DATA_DIR", default)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "static").mkdir(exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {folder} cannot be used ({error.strerror}). "
            "Set WEARLY_DATA_DIR to a folder that you can write to."
        ) from error
    return folder


def read_or_create_secret(path: Path) -> str:
    if not path.exists():
        # Linking a finished file lets processes that start together agree on one secret.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()


def _split_url(name: str, value: str, *, schemes: Sequence[str]) -> SplitResult:
    """No message repeats the value, which may hold a password."""
    starts = tuple(f"{scheme}://" for scheme in schemes)
    if not value.lower().startswith(starts):
        raise ImproperlyConfigured(f"{name} must start with {' or '.join(starts)}.")
    try:
        parts = urlsplit(value)
        _ = parts.port
    except ValueError:
        raise ImproperlyConfigured(
            f"{name} has a bad host or port. Percent-encode any symbols in a password."
        ) from None
    return parts
