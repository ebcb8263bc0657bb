"""`capsules/`: named sets of pieces, their outfits, and Wearly's proposal."""

import uuid
from collections.abc import Iterable, Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import get_closet
from styling.capsules import queries, services
from wardrobe.models import MAX_CAPSULE_NAME, Capsule
from wardrobe.vocabulary.terms import Occasion
from wearly_lib.api.fields import SetField, TermField
from wearly_lib.api.input import StrictSerializer, read_changes, read_valid
from wearly_lib.api.routes import answer_added


class CapsuleSerializer(StrictSerializer):
    id = serializers.UUIDField(required=False, help_text="Choose one to make a retry harmless.")
    name = serializers.CharField(max_length=MAX_CAPSULE_NAME)
    item_ids = SetField(child=serializers.UUIDField(), max_length=services.MAX_CAPSULE_PIECES)
    is_in_use = serializers.BooleanField(
        required=False, help_text="Today and the week dress from it. At most one is."
    )


class CapsuleDaySerializer(serializers.Serializer[Any]):
    occasion = TermField(Occasion)
    weather = serializers.CharField(source="weather_name")
    outfit_count = serializers.IntegerField()


class CapsuleTallySerializer(serializers.Serializer[Any]):
    item_ids = serializers.ListField(child=serializers.UUIDField())
    outfit_count = serializers.IntegerField(help_text="Each outfit counts once.")
    is_beyond_counting = serializers.BooleanField(help_text="There may be more than were counted.")
    days = CapsuleDaySerializer(many=True)


class CapsuleViewSet(viewsets.GenericViewSet[Capsule]):
    queryset = Capsule.objects.none()
    serializer_class = CapsuleSerializer

    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(queries.list_capsules(get_closet(request)))
        return self.get_paginated_response(self._write(page or []))

    @extend_schema(responses={200: CapsuleSerializer, 201: CapsuleSerializer})
    def create(self, request: Request) -> Response:
        """Add a capsule. A retry with the same `id` answers 200."""
        sent = read_valid(CapsuleSerializer, request.data)
        uid = sent.pop("id", None)
        capsule, is_new = services.add_capsule(closet=get_closet(request), uid=uid, **sent)
        return answer_added(self._write([capsule])[0], is_new=is_new)

    def retrieve(self, request: Request, id: uuid.UUID) -> Response:
        return Response(self._write([self._find(id)])[0])

    def partial_update(self, request: Request, id: uuid.UUID) -> Response:
        capsule = self._find(id)
        changes = read_changes(CapsuleSerializer, request.data)
        return Response(self._write([services.revise_capsule(capsule=capsule, **changes)])[0])

    def destroy(self, request: Request, id: uuid.UUID) -> Response:
        """Its pieces stay in the closet, and its trips keep their plans."""
        services.delete_capsule(capsule=self._find(id))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses=CapsuleTallySerializer)
    @action(detail=True)
    def outfits(self, request: Request, id: uuid.UUID) -> Response:
        """How many outfits it makes this season."""
        item_ids = self._write([self._find(id)])[0]["item_ids"]
        tally = queries.count_outfits(queries.load_season(get_closet(request)), item_ids=item_ids)
        return Response(CapsuleTallySerializer(tally).data)

    @extend_schema(responses=CapsuleTallySerializer)
    @action(detail=False)
    def proposal(self, request: Request) -> Response:
        """Up to 12 pieces, chosen to make the most outfits this season. It stores nothing."""
        tally = queries.propose_capsule(queries.load_season(get_closet(request)))
        return Response(CapsuleTallySerializer(tally).data)

    def _find(self, id: uuid.UUID) -> Capsule:
        return Capsule.objects.find(get_closet(self.request), id)

    def _write(self, capsules: Iterable[Capsule]) -> Sequence[dict[str, Any]]:
        return [
            {
                "id": str(each.capsule.uid),
                "name": each.capsule.name,
                "item_ids": [str(piece.item.uid) for piece in each.pieces],
                "is_in_use": each.is_in_use,
            }
            for each in queries.describe_capsules(get_closet(self.request), capsules)
        ]
