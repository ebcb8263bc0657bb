"""Pages a list as `{results, next}`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, TypeVar

from rest_framework import exceptions, pagination
from rest_framework.request import Request
from rest_framework.response import Response

_Value = TypeVar("_Value")
_POSITION = re.compile(r"[0-9]{1,18}")


class Pagination(pagination.CursorPagination):
    """A cursor, so that rows added meanwhile never shift a page."""

    page_size = 50
    ordering = "-id"
    _next_link: str | None = None

    def decode_cursor(self, request: Request) -> pagination.Cursor | None:
        with suppress(exceptions.NotFound):
            cursor = super().decode_cursor(request)
            if cursor is None or _POSITION.fullmatch(str(cursor.position or 0)):
                return cursor
        raise exceptions.ValidationError({"cursor": ["Follow `next` as it was given."]})

    def paginate_list(self, values: Sequence[_Value], request: Request) -> Sequence[_Value]:
        """For what is ranked or sorted outside the database. Its cursor is only a count."""
        self.base_url, cursor = request.build_absolute_uri(), self.decode_cursor(request)
        start = int(cursor.position or 0) if cursor else 0
        end = start + (self.get_page_size(request) or 0)
        following = pagination.Cursor(offset=0, reverse=False, position=end)
        self._next_link = self.encode_cursor(following) if end < len(values) else ""
        return values[start:end]

    def get_next_link(self) -> str | None:
        return super().get_next_link() if self._next_link is None else self._next_link or None

    def get_paginated_response(self, data: Any) -> Response:
        return Response({"results": data, "next": self.get_next_link()})

    def get_paginated_response_schema(self, schema: dict[str, Any]) -> dict[str, Any]:
        return {
            "type": "object",
            "required": ["results", "next"],
            "properties": {
                "results": schema,
                "next": {"type": "string", "format": "uri", "nullable": True},
            },
        }
