"""Decodes a text file, whichever program and system saved it."""

import codecs
import json
import re
import unicodedata
from contextlib import suppress
from typing import Any

import charset_normalizer
from django.utils.translation import gettext as _

from transfer.limits import FileError

# UTF-32's marks begin with UTF-16's, so they come first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What Excel means by "CSV" on Windows, on a Mac and for MS-DOS. The first wins a tie.
_WESTERN = ("cp1252", "mac_roman", "cp850")
_PLAUSIBLE = re.compile(
    r"[àáâäãåæçèéêëìíîïñòóôöõøùúûüßœ€£¥\xa0]|(?<![a-z])[ÀÁÂÄÅÆÇÈÉÊÍÑÓÖØÚÜ]"
    r"|(?<=\w)’|(?<!\w)[‘“]|[”…°®™](?!\w)|(?<![a-z])[–—×]"
)
_WORD_IN_ANOTHER_SCRIPT = re.compile(rb"[\x80-\xff]{4,}")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_SAMPLE = 4096
_MAX_CONTROL_SHARE = 0.02


def decode_text(data: bytes) -> str:
    try:
        text = data.decode(_detect_encoding(data))
    except UnicodeError as error:
        raise FileError(_("This file's text is damaged. Save it again as UTF-8.")) from error
    text = text.strip("\ufeff\x1a\0")
    if len(_CONTROL.findall(text[:_SAMPLE])) > _MAX_CONTROL_SHARE * len(text[:_SAMPLE]):
        raise FileError(_("Wearly cannot read this kind of file. Use CSV, XLSX, JSON or ZIP."))
    # UTF-8 that was opened as Windows-1252 and saved again, which turns é into Ã©.
    with suppress(UnicodeError):
        text = text.encode("cp1252").decode().lstrip("\ufeff")
    return unicodedata.normalize("NFC", text)


def parse_json(text: str | bytes, *, name: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        problem = _("“%(name)s” is not valid JSON at line %(line)d: %(cause)s.")
        raise FileError(
            problem % {"name": name, "line": error.lineno, "cause": error.msg}
        ) from error
    except (ValueError, RecursionError) as error:
        raise FileError(_("“%s” is not valid JSON.") % name) from error


def _detect_encoding(data: bytes) -> str:
    if marked := next((name for mark, name in _MARKS.items() if data.startswith(mark)), None):
        return marked
    start = data[:_SAMPLE]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4 > min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    with suppress(UnicodeError):
        data.decode()
        return "utf-8"
    # A general detector takes a Western sheet with one accent for anything at all.
    in_words = sum(map(len, _WORD_IN_ANOTHER_SCRIPT.findall(data)))
    is_western = 2 * in_words < len(data) - len(data.decode("ascii", errors="ignore"))
    if not is_western and (match := charset_normalizer.from_bytes(data).best()):
        return match.encoding
    return max(_WESTERN, key=lambda encoding: _rate(data, encoding=encoding))


def _rate(data: bytes, *, encoding: str) -> int:
    try:
        return len(_PLAUSIBLE.findall(data.decode(encoding)))
    except UnicodeError:
        return -1
