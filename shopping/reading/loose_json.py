"""Finds JSON where shops keep it, and walks it without trusting its shape."""

import json
import re
from collections.abc import Iterator
from typing import Any

Node = dict[str, Any]

_DECODER = json.JSONDecoder(strict=False)
_TRAILING_COMMA = re.compile(r",\s*+(?=[}\]])")
_STRAY_BACKSLASH = re.compile(r'\\(["\\/bfnrtu])?')
_MOST_VALUES = 200_000


def parse_json(text: str, *, start: int = 0) -> tuple[Any, int]:
    """The value that begins at `start` and where it ends, or None and where it went wrong."""
    try:
        return _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        return None, max(error.pos, start + 1)
    except (ValueError, RecursionError):
        return None, len(text)


def parse_first_json(text: str) -> Any:
    """Skips whatever wraps it, and mends trailing commas and stray backslashes."""
    opening = re.search(r'\{\s*+"|\[\s*+\{', text)
    if opening is None:
        return None
    text = text[opening.start() :]
    value, _ = parse_json(text)
    if value is None:
        mended = _STRAY_BACKSLASH.sub(lambda found: found[0] if found[1] else "", text)
        value, _ = parse_json(_TRAILING_COMMA.sub("", mended))
    return value


def walk_objects(root: Any) -> Iterator[Node]:
    """Every object inside a value, in the order written."""
    waiting = [root]
    for _ in range(_MOST_VALUES):
        if not waiting:
            return
        value = waiting.pop()
        if isinstance(value, dict):
            yield value
            value = list(value.values())
        if isinstance(value, list):
            waiting.extend(each for each in reversed(value) if isinstance(each, dict | list))


def list_values(value: Any) -> list[Any]:
    """One value, a list of them and nothing all read as a list."""
    return [each for each in (value if isinstance(value, list) else [value]) if each is not None]


def list_objects(value: Any) -> list[Node]:
    return [each for each in list_values(value) if isinstance(each, dict)]


def dig(value: Any, *keys: str) -> Any:
    """Follow keys through objects, taking the first of any list on the way."""
    for key in keys:
        value = next(iter(list_objects(value)), {}).get(key)
    return value


def dig_text(value: Any, *keys: str) -> str:
    texts = (each for each in list_values(dig(value, *keys)) if isinstance(each, str))
    return next(filter(str.strip, texts), "")
