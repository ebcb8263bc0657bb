"""Turns a service's errors into answers."""

from typing import Any

from django.conf import settings
from django.core.exceptions import (
    NON_FIELD_ERRORS,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
    ValidationError,
)
from rest_framework import exceptions, serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from wearly_lib.errors import RETRY_HEADERS, Unavailable
from wearly_lib.limits.rates import RateLimitError


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """Services raise Django's `ValidationError`, which pages and the API both understand."""
    if isinstance(error, ValidationError):
        problems = serializers.as_serializer_error(error)
        if NON_FIELD_ERRORS in problems:
            problems["non_field_errors"] = problems.pop(NON_FIELD_ERRORS)
        return Response(problems, status=400)
    if isinstance(error, Unavailable):
        return Response({"detail": str(error)}, status=503, headers=RETRY_HEADERS)
    if isinstance(error, RateLimitError):
        return Response({"detail": str(error)}, status=429, headers=error.headers)
    if isinstance(error, exceptions.UnsupportedMediaType):
        accepted = " or ".join(parser.media_type for parser in context["request"].parsers)
        return Response({"detail": f"Send the body with the Content-Type {accepted}."}, status=415)
    if isinstance(error, RequestDataTooBig):
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE >> 20
        return Response(
            {"detail": f"A body can be {limit} MB at most, apart from files."}, status=400
        )
    if isinstance(error, TooManyFieldsSent | TooManyFilesSent):
        return Response({"detail": "This form has too many fields."}, status=400)
    return exception_handler(error, context)
