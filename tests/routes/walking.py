"""Lists every route of the site, each with a plausible request."""

import json
import re
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache

from django.db import transaction
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import URLResolver, get_resolver
from django.utils.http import urlencode
from drf_spectacular.generators import SchemaGenerator

from tests.days import MONDAY
from tests.routes.furnishing import ID
from tests.wardrobe.photos.pictures import as_file, draw_photo

API = "api/v1/"
NOT_IN_SCHEMA = {f"{API}schema/", f"{API}<path:rest>"}
_THEIR_OWN_TESTS = ("django.", "allauth.")
_PARAMETER = re.compile(r"<(\w+):(\w+)>")
_PATH_VALUES = {
    "on": MONDAY,
    "first": 1,
    "last": 1_000_000,
    "secret": "a",
    "token": "a",
    "rest": "a/",
    "rendition": "picture",
    "name": "shirt",
    "pack_id": "weather-rules",
    "pieces": f"upper.{ID.hex}",
}
# What pages read an id from.
_PAGE_FIELDS = dict.fromkeys(("item", "for", "partner", "piece", "wish", "pin", "event"), str(ID))
_BY_FORMAT = {"uuid": str(ID), "date": str(MONDAY), "time": "09:00", "decimal": "1.00"}
_BY_TYPE = {"string": "shirt", "integer": 1, "number": 1.0, "boolean": True}


@dataclass(frozen=True, kw_only=True)
class Call:
    route: str
    method: str
    path: str
    query: dict = field(default_factory=dict)
    body: object = None
    is_json: bool = False

    def __str__(self):
        return f"{self.method} /{self.route}"

    def send(self, client, **options):
        url = f"{self.path}?{urlencode(self.query, doseq=True)}"
        if self.method == "GET":
            return client.get(url, **options)
        if self.is_json:
            body, type = json.dumps(self.body), "application/json"
        else:
            parts = {
                name: as_file(value) if isinstance(value, bytes) else value
                for name, value in self.body.items()
            }
            body, type = encode_multipart(BOUNDARY, parts), MULTIPART_CONTENT
        return client.generic(self.method, url, body, type, **options)


@contextmanager
def undoing():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def list_calls(closet):
    """Every id in them is one of this closet's."""
    calls = []
    for route in _list_routes(get_resolver()):
        values = _PATH_VALUES | {"closet_id": closet.pk}
        for type, name in _PARAMETER.findall(route):
            assert type == "uuid" or name in values, f"Add a sample of <{name}> for /{route}."
        path = "/" + _PARAMETER.sub(lambda part, v=values: str(v.get(part[2], ID)), route)
        if route.startswith(API) and route not in NOT_IN_SCHEMA:
            calls += _list_api_calls(route=route, path=path)
        else:
            calls += [
                Call(route=route, method="GET", path=path, query=_PAGE_FIELDS),
                Call(route=route, method="POST", path=path, body=_PAGE_FIELDS),
            ]
    return calls


def list_operations(route):
    return load_schema()["paths"]["/" + _PARAMETER.sub(r"{\2}", route)]


@cache
def load_schema():
    return SchemaGenerator().get_schema(public=True)


def list_body_shapes(operation):
    return {
        type: resolve(each["schema"])
        for type, each in operation.get("requestBody", {}).get("content", {}).items()
    }


def resolve(shape):
    (shape,) = shape.get("allOf", [shape])
    name = shape.get("$ref", "").rpartition("/")[2]
    return load_schema()["components"]["schemas"][name] if name else shape


def invent(shape, name=""):
    """A value of that shape, with whatever is required and every field that takes an id."""
    shape = resolve(shape)
    if "enum" in shape:
        return shape["enum"][0]
    if shape.get("format") == "binary":
        return draw_photo(mark=1)
    if shape.get("type") == "array":
        return [invent(shape["items"], name)] * shape.get("minItems", 1)
    if shape.get("type", "object") == "object":
        return {
            name: invent(each, name)
            for name, each in shape.get("properties", {}).items()
            if name in shape.get("required", ()) or _takes_id(name)
        }
    if _takes_id(name):
        return str(ID)
    return _BY_FORMAT.get(shape.get("format")) or _BY_TYPE[shape["type"]]


def _takes_id(name):
    return name.endswith(("_id", "_ids")) or name == "pin"


def _list_routes(resolver, prefix=""):
    for each in resolver.url_patterns:
        if isinstance(each, URLResolver):
            if each.app_name != "admin":
                yield from _list_routes(each, prefix + str(each.pattern))
        elif not each.lookup_str.startswith(_THEIR_OWN_TESTS):
            yield prefix + str(each.pattern)


def _list_api_calls(*, route, path):
    for method, operation in list_operations(route).items():
        query = {
            each["name"]: invent(each["schema"], each["name"])
            for each in operation.get("parameters", ())
            if each["in"] == "query" and (each.get("required") or _takes_id(each["name"]))
        }
        type, shape = next(iter(list_body_shapes(operation).items()), ("application/json", {}))
        yield Call(
            route=route,
            method=method.upper(),
            path=path,
            query=query,
            body=invent(shape),
            is_json=type == "application/json",
        )
