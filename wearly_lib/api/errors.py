"""Turns a service's errors into answers."""

from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from rest_framework import serializers
from rest_framework.response import Response
from rest_framework.views import exception_handler

from wearly_lib.errors import Unavailable


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """Services raise Django's `ValidationError`, which pages and the API both understand."""
    if isinstance(error, ValidationError):
        problems = serializers.as_serializer_error(error)
        if NON_FIELD_ERRORS in problems:
            problems["non_field_errors"] = problems.pop(NON_FIELD_ERRORS)
        return Response(problems, status=400)
    if isinstance(error, Unavailable):
        return Response({"detail": str(error)}, status=503, headers={"Retry-After": "10"})
    return exception_handler(error, context)
