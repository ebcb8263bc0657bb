"""Pages a list as `{results, next}`."""

import re
from contextlib import suppress
from typing import Any

from rest_framework import exceptions, pagination
from rest_framework.request import Request
from rest_framework.response import Response

_POSITION = re.compile(r"[0-9]{1,18}")


class Pagination(pagination.CursorPagination):
    """A cursor, so that rows added meanwhile never shift a page."""

    page_size = 50
    ordering = "-id"

    def decode_cursor(self, request: Request) -> pagination.Cursor | None:
        with suppress(exceptions.NotFound):
            cursor = super().decode_cursor(request)
            if cursor is None or _POSITION.fullmatch(str(cursor.position or 0)):
                return cursor
        raise exceptions.ValidationError({"cursor": ["Follow `next` as it was given."]})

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
