"""Static files under hashed names, so that browsers can keep them for ever."""

import re
from collections.abc import Callable
from typing import Any

from whitenoise.storage import CompressedManifestStaticFilesStorage

# These mention an `import "../htmx"` for type checkers, which names no file that they ship.
_LEFT_AS_WRITTEN = "django_htmx/"


class HashedStaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True

    def url_converter(self, name: str, *args: Any) -> Callable[[re.Match[str]], str]:
        if name.startswith(_LEFT_AS_WRITTEN):
            return lambda reference: reference[0]
        convert: Callable[[re.Match[str]], str] = super().url_converter(name, *args)
        return convert
