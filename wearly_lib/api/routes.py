"""Gives every collection the same two routes."""

from collections.abc import Mapping
from typing import Any

from rest_framework import routers, viewsets


def route_viewsets(by_prefix: Mapping[str, type[viewsets.ViewSetMixin]]) -> list[Any]:
    """List and detail routes for each viewset, with a UUID named `id` in the latter."""
    router = routers.SimpleRouter(use_regex_path=False)
    for prefix, viewset in by_prefix.items():
        viewset.lookup_url_kwarg = "id"  # type: ignore[attr-defined]
        viewset.lookup_value_converter = "uuid"  # type: ignore[attr-defined]
        router.register(prefix, viewset, basename=prefix)
    return list(router.urls)
