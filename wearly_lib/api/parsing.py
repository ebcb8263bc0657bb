"""Parses a JSON body."""

import json
from collections.abc import Mapping
from typing import IO, Any

from rest_framework import exceptions, parsers

MAX_JSON_BYTES = 8 * 1024 * 1024


class JSONParser(parsers.JSONParser):
    """Bounds the size and depth of a body, and lets a byte-order mark pass."""

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        body = stream.read(MAX_JSON_BYTES + 1)
        if len(body) > MAX_JSON_BYTES:
            raise exceptions.ParseError(f"A JSON body can be {MAX_JSON_BYTES >> 20} MB at most.")
        try:
            value = json.loads(body)
            # Half a surrogate pair is valid JSON, but no database or page can hold it.
            json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
        except (ValueError, RecursionError) as error:
            raise exceptions.ParseError(f"The body is not usable JSON: {error}") from error
        return value
