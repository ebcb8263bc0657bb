"""Static files under hashed names, so that browsers can keep them for ever."""

import re
from collections.abc import Callable
from hashlib import sha256
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

# These name files that they do not ship: an `import "../htmx"` for type checkers, a source map.
_LEFT_AS_WRITTEN = ("django_htmx/", "vis-network/")
_RECEIPT = ".collected"


class HashedStaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    # A pass settles one more level of imports, and the device's modules go deeper than five.
    max_post_process_passes = 30

    def url_converter(self, name: str, *args: Any) -> Callable[[re.Match[str]], str]:
        if name.startswith(_LEFT_AS_WRITTEN):
            return lambda reference: reference[0]
        convert: Callable[[re.Match[str]], str] = super().url_converter(name, *args)
        return convert


def collect_if_changed() -> None:
    """Django hashes and compresses every file anew, which would be most of a restart's time.

    The receipt is written last, so a collection that was cut short is done again.
    """
    receipt = Path(settings.STATIC_ROOT) / _RECEIPT
    if not receipt.is_file() or receipt.read_bytes() != _fingerprint():
        call_command("collectstatic", interactive=False, verbosity=0)
        receipt.write_bytes(_fingerprint())


def _fingerprint() -> bytes:
    """Of how files are collected, of their sources, and of what was collected."""
    digest = sha256(Path(__file__).read_bytes())
    method = settings.STATIC_URL, settings.STORAGES["staticfiles"]
    digest.update(repr([method, version("django"), version("whitenoise")]).encode())
    sources = ((name, store.path(name)) for each in get_finders() for name, store in each.list([]))
    for name, source in sorted(sources):
        digest.update(name.encode() + Path(source).read_bytes())
    for path in sorted(Path(settings.STATIC_ROOT).rglob("*")):
        if path.name != _RECEIPT and path.is_file():
            digest.update(f"{path.name} {path.stat().st_size}".encode())
    return digest.digest()
