"""Lists every route of the site, each with a plausible request."""

import json
import re
from contextlib import contextmanager
from dataclasses import dataclass, field

from django.db import transaction
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import URLResolver, get_resolver, is_valid_path
from django.utils.http import urlencode

from tests.days import MONDAY
from tests.routes.furnishing import ID, NTFY_TOPIC, WORDING_ID
from tests.routes.inventing import invent, list_body_shapes, load_schema
from tests.wardrobe.photos.pictures import as_file

API = "api/v1/"
_NOT_IN_SCHEMA = {f"{API}schema/", f"{API}<path:rest>"}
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
    "lesson_id": "layers",
    "pack_id": "weather-rules",
    "pieces": f"upper.{ID.hex}",
}
_QUERY_FIELDS = ("item_id", "pin", "q")
# What pages read an id from.
_PAGE_FIELDS = dict.fromkeys(
    ("item", "for", "partner", "piece", "wish", "pin", "event", "find"), str(ID)
)
# What a route needs that its schema cannot call required.
_FURTHER_FIELDS = {
    "POST appraisals/": {"wish_id": str(ID)},
    "POST notifications/subscriptions/": NTFY_TOPIC,
    "POST trips/<uuid:trip_id>/entries/": {"item_id": str(ID)},
}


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
        if "/wordings/" in route:
            values |= dict.fromkeys(("id", "uid"), WORDING_ID)
        path = "/" + _PARAMETER.sub(lambda part, v=values: str(v.get(part[2], ID)), route)
        assert getattr(is_valid_path(path), "route", "") == route, (
            f"{path} does not lead to /{route}."
        )
        if is_in_schema(route):
            calls += _list_api_calls(route=route, path=path)
        else:
            calls += [
                Call(route=route, method="GET", path=path, query=_PAGE_FIELDS),
                Call(route=route, method="POST", path=path, body=_PAGE_FIELDS),
            ]
    return calls


def is_in_schema(route):
    return route.startswith(API) and route not in _NOT_IN_SCHEMA


def list_operations(route):
    operations = load_schema()["paths"].get(write_as_in_schema(route))
    assert operations, f"/{route} is not in the schema."
    return operations


def write_as_in_schema(route):
    return "/" + _PARAMETER.sub(r"{\2}", route)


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
            if each["in"] == "query" and (each.get("required") or each["name"] in _QUERY_FIELDS)
        }
        type, shape = next(iter(list_body_shapes(operation).items()), ("application/json", {}))
        yield Call(
            route=route,
            method=method.upper(),
            path=path,
            query=query,
            body=invent(shape) | _FURTHER_FIELDS.get(f"{method.upper()} {route[len(API) :]}", {}),
            is_json=type == "application/json",
        )
