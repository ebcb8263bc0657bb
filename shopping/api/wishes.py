"""`wishes/`: the wishlist over REST."""

import uuid
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import parsers, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import get_closet
from shopping.api.wish_shape import (
    PurchaseSerializer,
    WishPhotoSerializer,
    WishSerializer,
    write_wish,
)
from shopping.models import Wish
from shopping.queries.previews import fetch_picture
from shopping.services import wishes
from shopping.services.buying import buy_wish, undo_purchase
from wardrobe.api.item_shape import ItemSerializer, write_item
from wardrobe.queries.items import describe_item
from wardrobe.services.uploads import read_upload
from wearly_lib.api.answers import answer_added
from wearly_lib.api.input import read_changes, read_valid
from wearly_lib.api.parsing import JSONParser

_BODIES = {"application/json": WishSerializer, "multipart/form-data": WishPhotoSerializer}


class WishFilterSerializer(serializers.Serializer[Any]):
    bought = serializers.BooleanField(default=False, help_text="List what has been bought instead.")


class WishViewSet(viewsets.GenericViewSet[Wish]):
    queryset = Wish.objects.none()
    serializer_class = WishSerializer
    parser_classes = [JSONParser, parsers.MultiPartParser]

    @extend_schema(parameters=[WishFilterSerializer])
    def list(self, request: Request) -> Response:
        bought = read_valid(WishFilterSerializer, request.query_params.dict())["bought"]
        rows = Wish.objects.of(get_closet(request)).kept().filter(bought_on__isnull=not bought)
        page = self.paginate_queryset(rows.select_related("item")) or []
        return self.get_paginated_response([write_wish(each, request=request) for each in page])

    @extend_schema(request=_BODIES, responses={200: WishSerializer, 201: WishSerializer})
    def create(self, request: Request) -> Response:
        """Only `name` is needed. The same `id` again answers 200."""
        changes = read_valid(WishPhotoSerializer, request.data)
        uid, picture = changes.pop("id", None), _take_picture(changes)
        wish, is_new = wishes.add_wish(
            closet=get_closet(request), changes=changes, picture=picture, uid=uid
        )
        return answer_added(write_wish(wish, request=request), is_new=is_new)

    def retrieve(self, request: Request, id: uuid.UUID) -> Response:
        return self._answer(self._find(id))

    @extend_schema(request=_BODIES)
    def partial_update(self, request: Request, id: uuid.UUID) -> Response:
        wish, changes = self._find(id), read_changes(WishPhotoSerializer, request.data)
        is_cleared = changes.get("photo_url", "") is None and "photo" not in changes
        picture = _take_picture(changes)
        wish = wishes.update_wish(wish=wish, changes=changes, picture=picture)
        return self._answer(wishes.remove_wish_picture(wish=wish) if is_cleared else wish)

    def destroy(self, request: Request, id: uuid.UUID) -> Response:
        """It can be restored for 30 days."""
        wishes.remove_wish(wish=self._find(id))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, id: uuid.UUID) -> Response:
        wish = Wish.objects.find(get_closet(request), id)
        wishes.restore_wish(wish=wish)
        return self._answer(wish)

    @extend_schema(request=PurchaseSerializer, responses=ItemSerializer)
    @action(detail=True, methods=["post"])
    def purchase(self, request: Request, id: uuid.UUID) -> Response:
        """Move the wish into the closet, and answer the item that it became."""
        item = buy_wish(wish=self._find(id), changes=read_valid(PurchaseSerializer, request.data))
        return Response(write_item(describe_item(item), request=request))

    @extend_schema(request=None, responses={200: WishSerializer})
    @purchase.mapping.delete
    def take_back(self, request: Request, id: uuid.UUID) -> Response:
        """Undo the purchase: the wish returns, and its item goes to the bin."""
        return self._answer(undo_purchase(wish=self._find(id)))

    def _find(self, id: uuid.UUID) -> Wish:
        return Wish.objects.kept().find(get_closet(self.request), id)

    def _answer(self, wish: Wish) -> Response:
        return Response(write_wish(wish, request=self.request))


def _take_picture(changes: dict[str, Any]) -> bytes | None:
    upload, link = changes.pop("photo", None), changes.pop("photo_url", None)
    if upload is not None:
        return read_upload(upload)
    picture = fetch_picture(link) if link else None
    if link and picture is None:
        raise serializers.ValidationError({"photo_url": [_("No picture came from that link.")]})
    return picture
