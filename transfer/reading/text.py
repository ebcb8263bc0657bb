"""Decodes a text file, whichever program and system saved it, and the JSON in it."""

import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import charset_normalizer
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from transfer.entries import FileError
from transfer.reading.sheets.grid import clean_cell

# What spreadsheets save text as. Of equally likely ones, the first is the guess.
ENCODINGS = {
    "utf_8": "Unicode (UTF-8)",
    "utf_16": "Unicode (UTF-16)",
    "utf_16_le": "Unicode (UTF-16 LE)",
    "utf_16_be": "Unicode (UTF-16 BE)",
    "utf_32": "Unicode (UTF-32)",
    "cp1252": gettext_lazy("Western European (Windows)"),
    "mac_roman": gettext_lazy("Western European (Mac)"),
    "cp850": gettext_lazy("Western European (DOS)"),
    "cp1250": gettext_lazy("Central European"),
    "cp1254": gettext_lazy("Turkish"),
    "cp1257": gettext_lazy("Baltic"),
    "cp1251": gettext_lazy("Cyrillic"),
    "cp1253": gettext_lazy("Greek"),
    "cp1255": gettext_lazy("Hebrew"),
    "cp1256": gettext_lazy("Arabic"),
    "cp1258": gettext_lazy("Vietnamese"),
    "cp874": gettext_lazy("Thai"),
    "cp932": gettext_lazy("Japanese"),
    "gb18030": gettext_lazy("Chinese (simplified)"),
    "cp950": gettext_lazy("Chinese (traditional)"),
    "cp949": gettext_lazy("Korean"),
}
# No detector can tell Hermès from Hermčs. These few signs are seldom anything else.
_DOUBTFUL = re.compile(r"[^\0-\x7féÉäöüÄÖÜßáíóúç€£’“”–…\xa0]")
_EXAMPLE = re.compile(r'(?:[^\n\r\t,;|"]|,(?=\d)){0,25}[^\0-\x7f][^\n\r\t,;|"]{0,25}')
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_NOT_SPACE = re.compile(r"[^\s\ufeff]")
_SAMPLE = 4096
_MAX_CONTROL_SHARE = 0.02


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str

    @property
    def is_doubtful(self) -> bool:
        if self.encoding == "cp1252":
            return bool(_DOUBTFUL.search(self.text))
        return not self.encoding.startswith("utf")

    @property
    def example(self) -> str:
        """Some words by which a person can tell whether the encoding is right."""
        sign = _DOUBTFUL.search(self.text) or re.search(r"[^\0-\x7f]", self.text)
        found = sign and _EXAMPLE.search(self.text, max(0, sign.start() - 25))
        return found[0].strip() if found else ""


def decode_text(data: bytes, *, encoding: str | None = None) -> Decoded:
    names = [encoding] if encoding else list(ENCODINGS)
    matches = charset_normalizer.from_bytes(
        data, cp_isolation=names, threshold=99, preemptive_behaviour=False, enable_fallback=False
    )
    # Text is hardly ever valid UTF-8 by chance, however odd it looks. UTF-16 can be, with NULs.
    fitting = {
        name: match
        for match in matches
        for name in match.could_be_from_charset
        if match.chaos < 1 or (name == "utf_8" and b"\0" not in data[:_SAMPLE].rstrip(b"\0"))
    }
    if encoding and not fitting:
        raise FileError(_("This file's text is not %s. Choose another.") % ENCODINGS[encoding])
    likely = sorted(
        filter(fitting.__contains__, names), key=lambda n: (n != "utf_8", fitting[n].chaos)
    )
    text = str(fitting[likely[0]]).strip("\ufeff\x1a\0") if likely else "\0"
    if len(_CONTROL.findall(text[:_SAMPLE])) > _MAX_CONTROL_SHARE * len(text[:_SAMPLE]):
        raise FileError(_("Wearly cannot read this kind of file. Use a spreadsheet, JSON or ZIP."))
    # UTF-8 that was opened as Windows-1252 and saved again, which turns é into Ã©.
    with suppress(UnicodeError):
        text = text.encode("cp1252").decode().lstrip("\ufeff")
    return Decoded(unicodedata.normalize("NFC", text), likely[0])


def parse_json(text: str | bytes, *, name: str) -> Any:
    with _explain_json(name):
        return json.loads(text)


def parse_documents(text: str, *, name: str) -> list[Any]:
    """One, or several in a row, as when each of an API's pages is appended to one file."""
    decoder, documents, end = json.JSONDecoder(), [], 0
    with _explain_json(name):
        while start := _NOT_SPACE.search(text, end):
            document, end = decoder.raw_decode(text, start.start())
            documents.append(document)
    return documents


@contextmanager
def _explain_json(name: str) -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        problem = _("“%(name)s” is not valid JSON at line %(line)d: %(cause)s.")
        raise FileError(
            problem % {"name": name, "line": error.lineno, "cause": error.msg}
        ) from error
    except (ValueError, RecursionError) as error:
        raise FileError(_("“%s” is not valid JSON.") % name) from error


def as_object(value: Any) -> dict[str, Any]:
    return dict(value) if isinstance(value, dict) else {}


def as_text(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    if isinstance(value, float):
        return f"{value:.2f}".removesuffix(".00")
    return "" if value is None else clean_cell(str(value))
