"""Pages a list as `{results, next}`."""

from typing import Any

from rest_framework import pagination
from rest_framework.response import Response


class Pagination(pagination.CursorPagination):
    """A cursor, so that rows added meanwhile never shift a page."""

    page_size = 50
    ordering = "-id"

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
