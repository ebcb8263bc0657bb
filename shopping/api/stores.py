"""`stores/`: favourite stores over REST."""

import uuid
from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import get_closet
from shopping.models import Store
from shopping.queries.stores import list_favorites
from shopping.services.stores import add_store, remove_store, restore_store, update_store
from wardrobe.models.item import MAX_NOTES
from wearly_lib.api.answers import answer_added
from wearly_lib.api.fields import (
    OPTIONAL_TEXT,
)
from wearly_lib.api.input import StrictSerializer, read_changes, read_valid


class StoreSerializer(StrictSerializer):
    id = serializers.UUIDField(required=False, help_text="A client may choose it when adding.")
    name = serializers.CharField(max_length=100)
    url = serializers.CharField(**OPTIONAL_TEXT)
    search_url = serializers.CharField(help_text="With `{query}` for the words.", **OPTIONAL_TEXT)
    notes = serializers.CharField(max_length=MAX_NOTES, **OPTIONAL_TEXT)
    times_chosen = serializers.IntegerField(read_only=True, help_text="Wishes that name it.")


class StoreViewSet(viewsets.GenericViewSet[Store]):
    queryset = Store.objects.none()
    serializer_class = StoreSerializer

    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(Store.objects.of(get_closet(request)).kept()) or []
        return self.get_paginated_response(self._write(page))

    @extend_schema(responses={200: StoreSerializer, 201: StoreSerializer})
    def create(self, request: Request) -> Response:
        """The same `id` or name again answers 200 with the store that has it."""
        changes = read_valid(StoreSerializer, request.data)
        uid = changes.pop("id", None)
        store, is_new = add_store(closet=get_closet(request), changes=changes, uid=uid)
        return answer_added(self._write([store])[0], is_new=is_new)

    def retrieve(self, request: Request, id: uuid.UUID) -> Response:
        return Response(self._write([self._find(id)])[0])

    def partial_update(self, request: Request, id: uuid.UUID) -> Response:
        store, changes = self._find(id), read_changes(StoreSerializer, request.data)
        return Response(self._write([update_store(store=store, changes=changes)])[0])

    def destroy(self, request: Request, id: uuid.UUID) -> Response:
        """It can be restored for 30 days."""
        remove_store(store=self._find(id))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, id: uuid.UUID) -> Response:
        restore_store(store=Store.objects.find(get_closet(request), id))
        return self.retrieve(request, id)

    def _find(self, id: uuid.UUID) -> Store:
        return Store.objects.kept().find(get_closet(self.request), id)

    def _write(self, stores: Sequence[Store]) -> Sequence[dict[str, Any]]:
        counts = {
            each.store: each.times_chosen for each in list_favorites(get_closet(self.request))
        }
        return [
            {
                "id": str(store.uid),
                **{
                    key: getattr(store, key) or None
                    for key in ("name", "url", "search_url", "notes")
                },
                "times_chosen": counts.get(store, 0),
            }
            for store in stores
        ]
