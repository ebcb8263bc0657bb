"""`outfits/`: saved outfits."""

import uuid
from collections.abc import Iterable, Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import get_closet
from styling.today.models import MAX_NAME_LENGTH, SavedOutfit
from styling.today.queries.saved import describe_saved, list_saved_outfits
from styling.today.queries.showing import sign_flatlay
from styling.today.services.saved import delete_outfit, revise_outfit, save_outfit
from wardrobe.api.wears import MAX_PIECES
from wardrobe.vocabulary.terms import Occasion
from wearly_lib.api.fields import SetField, TermField
from wearly_lib.api.input import StrictSerializer, read_changes, read_valid
from wearly_lib.api.routes import answer_added


class SavedOutfitSerializer(StrictSerializer):
    id = serializers.UUIDField(required=False)
    name = serializers.CharField(
        required=False, allow_null=True, allow_blank=True, max_length=MAX_NAME_LENGTH
    )
    item_ids = SetField(child=serializers.UUIDField(), max_length=MAX_PIECES)
    occasion = TermField(Occasion, required=False, allow_null=True)
    title = serializers.CharField(read_only=True, help_text="Its name, or its main pieces.")
    image_url = serializers.URLField(read_only=True, help_text="A flat-lay.")


class SavedOutfitViewSet(viewsets.GenericViewSet[SavedOutfit]):
    queryset = SavedOutfit.objects.none()
    serializer_class = SavedOutfitSerializer

    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(list_saved_outfits(get_closet(request)))
        return self.get_paginated_response(self._write(page or []))

    @extend_schema(responses={200: SavedOutfitSerializer, 201: SavedOutfitSerializer})
    def create(self, request: Request) -> Response:
        """Save an outfit. The same pieces again answer 200."""
        sent = _blank_nulls(read_valid(SavedOutfitSerializer, request.data))
        uid = sent.pop("id", None)
        outfit, is_new = save_outfit(closet=get_closet(request), uid=uid, **sent)
        return answer_added(self._write([outfit])[0], is_new=is_new)

    def retrieve(self, request: Request, id: uuid.UUID) -> Response:
        return Response(self._write([self._find(id)])[0])

    def partial_update(self, request: Request, id: uuid.UUID) -> Response:
        outfit = self._find(id)
        sent = _blank_nulls(read_changes(SavedOutfitSerializer, request.data))
        return Response(self._write([revise_outfit(outfit=outfit, **sent)])[0])

    def destroy(self, request: Request, id: uuid.UUID) -> Response:
        delete_outfit(outfit=self._find(id))
        return Response(status=status.HTTP_204_NO_CONTENT)

    def _find(self, id: uuid.UUID) -> SavedOutfit:
        return SavedOutfit.objects.find(get_closet(self.request), id)

    def _write(self, outfits: Iterable[SavedOutfit]) -> Sequence[dict[str, Any]]:
        closet = get_closet(self.request)
        return [
            {
                "id": str(each.outfit.uid),
                "name": each.outfit.name or None,
                "item_ids": each.look.item_ids,
                "occasion": each.outfit.occasion or None,
                "title": each.title,
                "image_url": self.request.build_absolute_uri(
                    sign_flatlay(closet, each.look.outfit)
                ),
            }
            for each in describe_saved(closet, outfits)
        ]


def _blank_nulls(sent: dict[str, Any]) -> dict[str, Any]:
    return {name: "" if value is None else value for name, value in sent.items()}
