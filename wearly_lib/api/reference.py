"""The page on which people browse the API's schema."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.http import require_safe
from drf_spectacular.generators import SchemaGenerator

_Json = Mapping[str, Any]
_BOUNDS = {
    "minimum": "from {}",
    "maximum": "up to {}",
    "maxLength": "up to {} characters",
    "maxItems": "up to {} entries",
    "default": "by default {}",
}


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A field, a parameter, a body or an answer. `shapes` are the named ones that it holds."""

    name: str
    type: str
    shapes: list[str]
    notes: list[str]
    description: str


@dataclass(frozen=True, kw_only=True)
class Route:
    method: str
    path: str
    description: str
    parameters: list[Entry]
    bodies: list[Entry]
    answers: list[Entry]


def _list_shapes(schema: _Json, *, routes: list[Route]) -> dict[str, list[Entry]]:
    """The fields of every shape that these routes lead to, in order of first mention."""
    entries = [each for r in routes for each in (*r.parameters, *r.bodies, *r.answers)]
    shapes: dict[str, list[Entry]] = {}
    while entries:
        for name in entries.pop(0).shapes:
            if name not in shapes:
                shape = schema["components"]["schemas"][name]
                shapes[name] = list(_list_fields(shape)) or [_describe(name, shape)]
                entries += shapes[name]
    return shapes


def _describe_route(method: str, path: str, operation: _Json) -> Route:
    bodies = operation.get("requestBody", {}).get("content", {})
    return Route(
        method=method,
        path=path,
        description=_mark_code(operation.get("description", "")),
        parameters=[
            _describe(each["name"], each | each["schema"], is_required=each.get("required", False))
            for each in operation.get("parameters", ())
        ],
        bodies=[_describe(media, each["schema"]) for media, each in bodies.items()],
        answers=[_describe_answer(*each) for each in operation["responses"].items()],
    )


def _describe_answer(status: str, answer: _Json) -> Entry:
    body: _Json = next(iter(answer.get("content", {}).values()), {})
    shape = body.get("schema", {"type": ""})
    return _describe(status, shape | {"description": answer.get("description", "")})


def _list_fields(shape: _Json) -> Iterator[Entry]:
    for name, field in shape.get("properties", {}).items():
        is_required = name in shape.get("required", ()) and not field.get("readOnly")
        yield _describe(name, field, is_required=is_required)


def _describe(name: str, shape: _Json, *, is_required: bool = False) -> Entry:
    flags = {
        "required": is_required,
        "may be null": shape.get("nullable"),
        "read-only": shape.get("readOnly"),
    }
    notes = [flag for flag, is_set in flags.items() if is_set]
    notes += [text.format(json.dumps(shape[key])) for key, text in _BOUNDS.items() if key in shape]
    description = shape.get("description", "")
    if words := [
        str(word) for word in shape.get("items", shape).get("enum", ()) if word or word == 0
    ]:
        notes.append(f"one of {', '.join(words)}")
        # The schema repeats the choices there, as a list in Markdown.
        description = description.partition("* `")[0].strip()
    return Entry(
        name=name,
        type=_name_type(shape),
        shapes=list(dict.fromkeys(_find_names(shape))),
        notes=notes,
        description=_mark_code(description),
    )


def _mark_code(markdown: str) -> SafeString:
    return mark_safe(re.sub("`(.+?)`", r"<code>\1</code>", escape(markdown)))


def _name_type(shape: _Json) -> str:
    if "items" in shape:
        return f"list of {_name_type(shape['items'])}".strip()
    if any(_find_names(shape)):
        return ""
    if others := shape.get("oneOf"):
        return " or ".join(map(_name_type, others))
    name: str = shape.get("format") or shape.get("type", "any")
    return {"binary": "file", "double": "number", "int64": "integer"}.get(name, name)


def _find_names(part: object) -> Iterator[str]:
    if isinstance(part, Mapping):
        if "$ref" in part:
            yield part["$ref"].rpartition("/")[2]
        part = list(part.values())
    if isinstance(part, list):
        for each in part:
            yield from _find_names(each)


@require_safe
def show_reference(request: HttpRequest) -> HttpResponse:
    schema = _load_schema()
    by_topic = defaultdict(list)
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            for tag in operation["tags"]:
                by_topic[tag].append((method.upper(), path, operation))
    topic = request.GET.get("topic", "items")
    if topic not in by_topic:
        raise Http404("The API has no such topic.")
    routes = [_describe_route(*each) for each in by_topic[topic]]
    context = {
        "topic": topic,
        "topics": sorted(by_topic),
        "routes": routes,
        "shapes": _list_shapes(schema, routes=routes).items(),
    }
    return render(request, "api/reference.html", context)


@cache
def _load_schema() -> Any:
    """Anyone may ask for it, and making it is slow."""
    return SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
