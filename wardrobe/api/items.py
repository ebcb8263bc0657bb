"""`items/`: the closet over REST."""

import uuid
from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import parsers, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import get_closet
from accounts.models import Closet
from wardrobe.api.item_shape import ItemSerializer, PhotoSerializer, write_item
from wardrobe.models import Item
from wardrobe.queries.items import describe_item, describe_items, find_item, find_items, list_items
from wardrobe.queries.search import Filters, search_items
from wardrobe.services.bin import bin_item
from wardrobe.services.gallery import restore_from_bin
from wardrobe.services.items import Changes, add_item, update_item
from wardrobe.services.review import confirm_item
from wardrobe.services.uploads import add_item_from_photo, read_upload
from wardrobe.vocabulary import terms
from wearly_lib.api.answers import answer_added
from wearly_lib.api.fields import TermField, WordField
from wearly_lib.api.input import StrictSerializer, read_changes, read_valid
from wearly_lib.api.parsing import JSONParser


class FilterSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(required=False, allow_blank=True, max_length=200)
    type = TermField(terms.ItemType, required=False)
    color = WordField(required=False, max_length=60)
    tag = WordField(required=False, max_length=40)
    season = TermField(terms.Season, required=False)
    availability = TermField(terms.Availability, required=False)
    classification_status = TermField(terms.ClassificationStatus, required=False)


class ConfirmationSerializer(StrictSerializer):
    kind = WordField(required=False, max_length=60)
    color = WordField(required=False, max_length=100)


class ItemViewSet(viewsets.GenericViewSet[Item]):
    queryset = Item.objects.none()
    serializer_class = ItemSerializer
    parser_classes = [JSONParser, parsers.MultiPartParser]

    @extend_schema(parameters=[FilterSerializer])
    def list(self, request: Request) -> Response:
        closet = get_closet(request)
        items = list_items(closet)
        if wanted := read_valid(FilterSerializer, request.query_params.dict()):
            found = search_items(closet, Filters(**wanted), with_retired=True)
            items = items.filter(pk__in=[each.item.pk for each in found])
        page: Sequence[Item] = self.paginate_queryset(items) or []
        return self.get_paginated_response(
            [write_item(each, request=request) for each in describe_items(closet, page)]
        )

    @extend_schema(
        request={"application/json": ItemSerializer, "multipart/form-data": PhotoSerializer},
        responses={200: ItemSerializer, 201: ItemSerializer},
    )
    def create(self, request: Request) -> Response:
        """Add an item by hand or by photo. The same `id` or the same file again answers 200."""
        closet = get_closet(request)
        is_upload = request.content_type.startswith("multipart/")
        changes = read_valid(PhotoSerializer if is_upload else ItemSerializer, request.data)
        uid = changes.pop("id", None)
        check_partner(closet, changes)
        if not is_upload:
            item, is_new = add_item(closet=closet, changes=changes, uid=uid)
            return answer_added(self._write(item), is_new=is_new)
        data, sha256 = read_upload(changes.pop("photo")), changes.pop("original_sha256", "")
        binned = set(Item.objects.of(closet).binned().values_list("pk", flat=True))
        item, is_new = add_item_from_photo(
            closet=closet, data=data, changes=changes, uid=uid, sha256=sha256
        )
        answer = answer_added(self._write(item), is_new=is_new)
        if item.pk in binned:
            answer["X-Restored"] = "true"
        return answer

    def retrieve(self, request: Request, id: uuid.UUID) -> Response:
        return self._answer(find_item(get_closet(request), id))

    def partial_update(self, request: Request, id: uuid.UUID) -> Response:
        item = find_item(get_closet(request), id)
        changes = read_changes(ItemSerializer, request.data)
        check_partner(item.closet, changes, item=item)
        return self._answer(update_item(item=item, changes=changes))

    def destroy(self, request: Request, id: uuid.UUID) -> Response:
        """Move the item to the bin, where it stays for 30 days."""
        bin_item(item=find_item(get_closet(request), id))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, id: uuid.UUID) -> Response:
        """Take the item out of the bin. A removed picture answers the item that it returns to."""
        return self._answer(restore_from_bin(item=Item.objects.find(get_closet(request), id)))

    @extend_schema(request=ConfirmationSerializer)
    @action(detail=True, methods=["post"])
    def confirm(self, request: Request, id: uuid.UUID) -> Response:
        """End the item's review, with its guess or with another kind."""
        item = find_item(get_closet(request), id)
        return self._answer(
            confirm_item(item=item, **read_valid(ConfirmationSerializer, request.data))
        )

    def _write(self, item: Item) -> dict[str, Any]:
        return write_item(describe_item(item), request=self.request)

    def _answer(self, item: Item) -> Response:
        return Response(self._write(item))


def check_partner(closet: Closet, changes: Changes, *, item: Item | None = None) -> None:
    """A link that is already there may stay, although its other half is in the bin."""
    partner_id = changes.get("linked_id")
    if item and partner_id == item.uid:
        raise serializers.ValidationError({"linked_id": ["Name another item."]})
    if partner_id and not (item and partner_id == item.linked_id):
        find_items(closet, [partner_id], field="linked_id")
