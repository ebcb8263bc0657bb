"""Reads the JSON document that a command is given, however an editor saved it."""

import json
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

UNREADABLE = 2


def load_document(path: str) -> Any:
    """`-` is standard input."""
    try:
        content = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
        return json.loads(_decode(content))
    except OSError as error:
        problem = error.strerror
    except json.JSONDecodeError as error:
        problem = f"not JSON at line {error.lineno}, column {error.colno} ({error.msg})"
    except (ValueError, RecursionError):
        problem = "not JSON text"
    raise CommandError(f"Cannot read {path}: {problem}.", returncode=UNREADABLE)


def _decode(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content))
    except UnicodeDecodeError:
        # What Notepad and Excel call ANSI.
        return content.decode("cp1252")
