"""`selfies/`: a photo of what was worn, and the owned pieces in it."""

import uuid
from typing import Any

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import parsers, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import get_closet
from styling.planning.models import Selfie
from styling.planning.pages.selfies import send_picture
from styling.planning.queries.selfies import explain_nothing, list_matches
from styling.planning.services import selfies
from wardrobe.api.wears import MAX_PIECES, RemarksSerializer, WearSerializer, read_remarks
from wardrobe.queries.items import find_items
from wardrobe.services.uploads import read_upload
from wardrobe.vision.pictures.renditions import CONTENT_TYPE
from wardrobe.vocabulary.terms import ItemType
from wearly_lib.api.fields import SetField, TermField
from wearly_lib.api.input import JSONParser, StrictSerializer, read_valid
from wearly_lib.api.routes import answer_added
from wearly_lib.jobs import JobStatus


class MatchSerializer(serializers.Serializer[Any]):
    type = TermField(ItemType)
    kind = serializers.CharField()
    candidates = serializers.ListField(child=serializers.UUIDField(), help_text="Best first.")
    is_likely = serializers.BooleanField(help_text="Whether the first is alike enough to propose.")


class SelfieSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    status = serializers.ChoiceField(JobStatus.values)
    date = serializers.DateField()
    pieces = MatchSerializer(many=True)
    problem = serializers.CharField(allow_null=True, help_text="Why there are no pieces.")
    is_confirmed = serializers.BooleanField()
    has_photo = serializers.BooleanField()

    def to_representation(self, instance: Selfie) -> dict[str, Any]:
        return {
            "id": str(instance.uid),
            "status": instance.status,
            "date": instance.date.isoformat(),
            "pieces": [
                {
                    "type": match.type,
                    "kind": match.kind,
                    "candidates": [str(each.item.uid) for each in match.candidates],
                    "is_likely": match.proposed is not None,
                }
                for match in list_matches(instance)
            ],
            "problem": explain_nothing(instance) or None,
            "is_confirmed": instance.is_confirmed,
            "has_photo": instance.has_photo,
        }


class NewSelfieSerializer(StrictSerializer):
    photo = serializers.FileField(allow_empty_file=True)
    date = serializers.DateField(required=False, help_text="Today, if absent.")


class SelfieAnswerSerializer(RemarksSerializer):
    item_ids = SetField(
        child=serializers.UUIDField(),
        max_length=MAX_PIECES,
        required=False,
        help_text="Each piece's likely first candidate, if absent.",
    )
    keep_photo = serializers.BooleanField(required=False, help_text="False, if absent.")


class SelfieViewSet(viewsets.GenericViewSet[Selfie]):
    queryset = Selfie.objects.none()
    serializer_class = SelfieSerializer
    parser_classes = [JSONParser, parsers.MultiPartParser]

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """`Accept: image/webp` is right for the photo, although errors are JSON."""
        return super().perform_content_negotiation(request, force=force or self.action == "photo")

    @extend_schema(request={"multipart/form-data": NewSelfieSerializer})
    def create(self, request: Request) -> Response:
        """Ask again until `status` is `done` or `failed`. No wear is recorded yet."""
        sent = read_valid(NewSelfieSerializer, request.data)
        data = read_upload(sent["photo"])
        selfie = selfies.add_selfie(closet=get_closet(request), data=data, on=sent.get("date"))
        return answer_added(SelfieSerializer(selfie).data, is_new=True)

    def retrieve(self, request: Request, id: uuid.UUID) -> Response:
        return Response(SelfieSerializer(self._find(id)).data)

    def destroy(self, request: Request, id: uuid.UUID) -> Response:
        """Delete its photo. A wear that it recorded stays."""
        selfies.set_removed(selfie=self._find(id), is_removed=True)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses={(200, CONTENT_TYPE): OpenApiTypes.BINARY})
    @action(detail=True)
    def photo(self, request: Request, id: uuid.UUID) -> HttpResponse:
        """The photo itself. No signed link leads to it."""
        return send_picture(self._find(id))

    @extend_schema(
        request=SelfieAnswerSerializer, responses={200: WearSerializer, 201: WearSerializer}
    )
    @action(detail=True, methods=["post"])
    def confirm(self, request: Request, id: uuid.UUID) -> Response:
        """Record the wear. One of that day that has all these pieces answers 200."""
        selfie, sent = self._find(id), read_valid(SelfieAnswerSerializer, request.data)
        proposed = (each.proposed.item.uid for each in list_matches(selfie) if each.proposed)
        items = find_items(selfie.closet, sent.get("item_ids", proposed))
        wear, is_new = selfies.confirm_selfie(
            selfie=selfie,
            items=items,
            keeps_photo=sent.get("keep_photo", False),
            **read_remarks(sent),
        )
        return answer_added(WearSerializer(wear).data, is_new=is_new)

    def _find(self, id: uuid.UUID) -> Selfie:
        return Selfie.objects.find(get_closet(self.request), id)
