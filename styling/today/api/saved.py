"""`outfits/` and `lookbooks/`: saved outfits, help in making them, and their collections."""

import math
import uuid
from collections.abc import Iterable, Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import get_closet
from styling.today.flatlay import SMALLEST_SPOT
from styling.today.models import MAX_NAME_LENGTH, Lookbook, SavedOutfit
from styling.today.queries.composing import list_comments, shuffle_outfit
from styling.today.queries.saved import describe_saved, list_saved_outfits, sign_saved
from styling.today.services.saved import (
    add_lookbook,
    delete_lookbook,
    delete_outfit,
    keep_places,
    revise_lookbook,
    revise_outfit,
    save_outfit,
)
from wardrobe.api.wears import MAX_PIECES
from wardrobe.queries.items import find_items
from wardrobe.vocabulary.terms import Occasion
from wearly_lib.api.fields import SetField, TermField
from wearly_lib.api.input import StrictSerializer, read_changes, read_valid
from wearly_lib.api.routes import answer_added

MAX_MEMBERSHIPS = 900


class _ShareField(serializers.FloatField):
    """The text `NaN` would pass any test of its range."""

    def __init__(self, least: float = 0, **options: Any) -> None:
        super().__init__(min_value=least, max_value=1, **options)

    def to_internal_value(self, data: Any) -> float:
        if math.isnan(share := super().to_internal_value(data)):
            self.fail("invalid")
        return share


class LayoutEntrySerializer(StrictSerializer):
    item_id = serializers.UUIDField()
    x = _ShareField(help_text="Its centre, as a share of the frame from the left.")
    y = _ShareField(help_text="Its centre, as a share of the frame from the top.")
    size = _ShareField(SMALLEST_SPOT, help_text="It fits this share of the width and the height.")

    def validate_item_id(self, id: uuid.UUID) -> str:
        return str(id)

    def validate(self, entry: dict[str, Any]) -> dict[str, Any]:
        """A PATCH would let a part of an entry through."""
        if missing := self.fields.keys() - entry.keys():
            raise serializers.ValidationError(dict.fromkeys(missing, "This field is required."))
        return entry


class SavedOutfitSerializer(StrictSerializer):
    id = serializers.UUIDField(required=False)
    name = serializers.CharField(
        required=False, allow_null=True, allow_blank=True, max_length=MAX_NAME_LENGTH
    )
    item_ids = SetField(child=serializers.UUIDField(), max_length=MAX_PIECES)
    occasion = TermField(Occasion, required=False, allow_null=True)
    layout = serializers.ListField(
        child=LayoutEntrySerializer(),
        required=False,
        max_length=MAX_PIECES,
        help_text="Lowest first. A piece that is left out gets its automatic place.",
    )
    lookbook_ids = SetField(
        child=serializers.UUIDField(), required=False, max_length=MAX_MEMBERSHIPS
    )
    title = serializers.CharField(read_only=True, help_text="Its name, or its main pieces.")
    image_url = serializers.URLField(read_only=True, help_text="A flat-lay.")


class OutfitDraftSerializer(StrictSerializer):
    item_ids = SetField(child=serializers.UUIDField(), required=False, max_length=MAX_PIECES)
    occasion = TermField(Occasion, required=False, allow_null=True)


class OutfitShuffleSerializer(OutfitDraftSerializer):
    held_ids = SetField(child=serializers.UUIDField(), required=False, max_length=MAX_PIECES)


class OutfitCommentSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    rule = serializers.CharField()
    item_ids = serializers.ListField(child=serializers.UUIDField())
    is_praise = serializers.BooleanField()


class CommentedOutfitSerializer(serializers.Serializer[Any]):
    item_ids = serializers.ListField(child=serializers.UUIDField())
    comments = OutfitCommentSerializer(many=True)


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

    @extend_schema(request=OutfitDraftSerializer, responses=CommentedOutfitSerializer)
    @action(detail=False, methods=["post"])
    def comments(self, request: Request) -> Response:
        """What the engine makes of any pieces. Nothing is saved."""
        sent = _blank_nulls(read_valid(OutfitDraftSerializer, request.data))
        return self._comment(self._find_ids(sent, "item_ids"), occasion=sent.get("occasion", ""))

    @extend_schema(request=OutfitShuffleSerializer, responses=CommentedOutfitSerializer)
    @action(detail=False, methods=["post"])
    def shuffle(self, request: Request) -> Response:
        """Keep `held_ids`, and turn the rest of `item_ids`. Nothing is saved."""
        sent = _blank_nulls(read_valid(OutfitShuffleSerializer, request.data))
        occasion = sent.get("occasion", "")
        item_ids = shuffle_outfit(
            get_closet(request),
            item_ids=self._find_ids(sent, "item_ids"),
            held_ids=self._find_ids(sent, "held_ids"),
            occasion=occasion,
        )
        return self._comment(item_ids, occasion=occasion)

    def _find_ids(self, sent: dict[str, Any], field: str) -> Sequence[str]:
        items = find_items(get_closet(self.request), sent.get(field, ()), field=field)
        return [str(item.uid) for item in items]

    def _comment(self, item_ids: Sequence[str], *, occasion: str) -> Response:
        comments = [
            {
                "text": line.text,
                "rule": line.rule_id,
                "item_ids": line.item_ids,
                "is_praise": line.verdict.points > 0,
            }
            for line in list_comments(get_closet(self.request), item_ids, occasion=occasion)
        ]
        return Response({"item_ids": item_ids, "comments": comments})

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
                "layout": keep_places(each.outfit.layout, item_ids=each.look.item_ids),
                "lookbook_ids": sorted(str(book.uid) for book in each.outfit.lookbooks.all()),
                "title": each.title,
                "image_url": self.request.build_absolute_uri(sign_saved(closet, each)),
            }
            for each in describe_saved(closet, outfits)
        ]


class LookbookSerializer(StrictSerializer):
    id = serializers.UUIDField(required=False)
    name = serializers.CharField(max_length=MAX_NAME_LENGTH)
    outfit_ids = SetField(child=serializers.UUIDField(), required=False, max_length=MAX_MEMBERSHIPS)


class LookbookViewSet(viewsets.GenericViewSet[Lookbook]):
    queryset = Lookbook.objects.none()
    serializer_class = LookbookSerializer

    def list(self, request: Request) -> Response:
        lookbooks = Lookbook.objects.of(get_closet(request)).prefetch_related("outfits")
        page = self.paginate_queryset(lookbooks.order_by("-id"))
        return self.get_paginated_response([_write_lookbook(each) for each in page or []])

    @extend_schema(responses={200: LookbookSerializer, 201: LookbookSerializer})
    def create(self, request: Request) -> Response:
        sent = read_valid(LookbookSerializer, request.data)
        uid = sent.pop("id", None)
        lookbook, is_new = add_lookbook(closet=get_closet(request), uid=uid, **sent)
        return answer_added(_write_lookbook(lookbook), is_new=is_new)

    def retrieve(self, request: Request, id: uuid.UUID) -> Response:
        return Response(_write_lookbook(self._find(id)))

    def partial_update(self, request: Request, id: uuid.UUID) -> Response:
        lookbook = self._find(id)
        sent = read_changes(LookbookSerializer, request.data)
        return Response(_write_lookbook(revise_lookbook(lookbook=lookbook, **sent)))

    def destroy(self, request: Request, id: uuid.UUID) -> Response:
        """Its outfits stay saved."""
        delete_lookbook(lookbook=self._find(id))
        return Response(status=status.HTTP_204_NO_CONTENT)

    def _find(self, id: uuid.UUID) -> Lookbook:
        return Lookbook.objects.find(get_closet(self.request), id)


def _write_lookbook(lookbook: Lookbook) -> dict[str, Any]:
    outfit_ids = sorted(str(each.uid) for each in lookbook.outfits.all())
    return {"id": str(lookbook.uid), "name": lookbook.name, "outfit_ids": outfit_ids}


def _blank_nulls(sent: dict[str, Any]) -> dict[str, Any]:
    return {name: "" if value is None else value for name, value in sent.items()}
