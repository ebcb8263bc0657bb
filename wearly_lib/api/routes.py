"""What every collection has in common: its two routes, and its answers."""

from collections.abc import Mapping
from typing import Any

from drf_spectacular.utils import inline_serializer
from rest_framework import routers, serializers, status, viewsets
from rest_framework.response import Response


def route_viewsets(by_prefix: Mapping[str, type[viewsets.ViewSetMixin]]) -> list[Any]:
    """List and detail routes for each viewset, with a UUID named `id` in the latter."""
    router = routers.SimpleRouter(use_regex_path=False)
    for prefix, viewset in by_prefix.items():
        viewset.lookup_url_kwarg = "id"  # type: ignore[attr-defined]
        viewset.lookup_value_converter = "uuid"  # type: ignore[attr-defined]
        router.register(prefix, viewset, basename=prefix)
    return list(router.urls)


def answer_added(data: Any, *, is_new: bool) -> Response:
    """What was there already answers 200, so a retry is harmless and can be told apart."""
    return Response(data, status=status.HTTP_201_CREATED if is_new else status.HTTP_200_OK)


def answer_whole_list(results: Any) -> Response:
    """A list that never needs a second page still has the shape of one that does."""
    return Response({"results": results, "next": None})


def describe_whole_list(name: str, shape: type[serializers.Serializer[Any]]) -> Any:
    never = serializers.URLField(allow_null=True, help_text="Always null.")
    return inline_serializer(name, {"results": shape(many=True), "next": never})
