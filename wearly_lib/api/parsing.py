"""Parses a JSON body."""

import json
from collections.abc import Mapping
from typing import IO, Any

from rest_framework import exceptions, parsers


class JSONParser(parsers.JSONParser):
    """Bounds the depth of a body, and lets a byte-order mark pass. Django bounds its size."""

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        try:
            value = json.load(stream)
            # Half a surrogate pair is valid JSON, but no database or page can hold it.
            json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
        except (ValueError, RecursionError) as error:
            raise exceptions.ParseError(f"The body is not usable JSON: {error}") from error
        return value
