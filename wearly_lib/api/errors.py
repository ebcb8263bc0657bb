"""Turns errors into answers, and adds those that routes share to the OpenAPI schema."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.core.exceptions import (
    NON_FIELD_ERRORS,
    ImproperlyConfigured,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
    ValidationError,
)
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect, JsonResponse
from django.urls import resolve
from django.views.decorators.csrf import csrf_exempt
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


_Json = dict[str, Any]
_SHAPES: _Json = {
    "ErrorDetail": {
        "type": "object",
        "required": ["detail"],
        "properties": {"detail": {"type": "string", "description": "What went wrong."}},
    },
    "InputErrors": {
        "type": "object",
        "description": (
            "Sentences by field, or under `non_field_errors`, nested as the fields are. "
            "A body that cannot be read at all has one under `detail`."
        ),
        "minProperties": 1,
        "properties": {"detail": {}},
        "additionalProperties": {"oneOf": [{"type": "array", "items": {}}, {"type": "object"}]},
    },
}


def _describe(description: str, *, shape: str = "ErrorDetail", **more: Any) -> _Json:
    body = {"schema": {"$ref": f"#/components/schemas/{shape}"}}
    return {"description": description, "content": {"application/json": body}, **more}


_CHALLENGE = {"WWW-Authenticate": {"required": True, "schema": {"type": "string"}}}
_WAIT = {"Retry-After": {"required": True, "schema": {"type": "integer", "minimum": 1}}}
_ANSWERS = {
    "400": _describe("Bad input, or more than the plan allows.", shape="InputErrors"),
    "401": _describe("There is no valid token or session.", headers=_CHALLENGE),
    "403": _describe("The token can only read, or the session sent no CSRF token."),
    "404": _describe("This closet has no such thing."),
    "406": _describe("`Accept` rules out what this route answers."),
    "413": _describe("The body is larger than the site takes in one request."),
    "415": _describe("The route does not take this `Content-Type`."),
    "429": _describe("Too many requests. Wait for `Retry-After` seconds.", headers=_WAIT),
    "503": _describe("The picture store or another service is away.", headers=_WAIT),
}


def add_error_answers(result: _Json, **_: Any) -> _Json:
    """A post-processing hook of drf-spectacular. What a route says for itself stands."""
    shapes = result["components"].setdefault("schemas", {})
    if taken := shapes.keys() & _SHAPES.keys():
        raise ImproperlyConfigured(f"A serializer has the name of an error's shape: {taken}.")
    shapes.update(_SHAPES)
    for methods in result["paths"].values():
        for method, operation in methods.items():
            errors = {code: _ANSWERS[code] for code in _list_codes(operation, method=method)}
            operation["responses"] = dict(sorted((errors | operation["responses"]).items()))
    return result


def _list_codes(operation: Mapping[str, Any], *, method: str) -> list[str]:
    places = {each["in"] for each in operation.get("parameters", ())}
    writes, has_body = method != "get", "requestBody" in operation
    applies = {
        "400": writes or "query" in places,
        "403": writes,
        "404": "path" in places,
        "413": has_body,
        "415": has_body,
    }
    return [code for code in _ANSWERS if applies.get(code, True)]


@csrf_exempt
def answer_unknown_route(request: HttpRequest, rest: str) -> HttpResponse:
    """Django's own redirect for a missing slash turns a POST into a GET, which seems to succeed."""
    if resolve(f"{request.path_info}/").func is not answer_unknown_route:
        target = request.get_full_path(force_append_slash=True)
        return HttpResponsePermanentRedirect(target, preserve_request=True)
    detail = "There is no such route. Ids are UUIDs, and `schema/` lists the routes."
    return JsonResponse({"detail": detail}, status=404)
