"""`items/`: the closet over REST."""

import uuid
from copy import deepcopy
from typing import Any, cast

from django.http import HttpRequest
from drf_spectacular.utils import extend_schema
from rest_framework import parsers, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import get_closet
from accounts.models import Closet
from wardrobe.details import DETAILS
from wardrobe.models import MAX_TAG_LENGTH, MAX_TAGS, Item, Rendition
from wardrobe.queries.items import (
    Described,
    describe_item,
    describe_items,
    find_item,
    find_items,
    list_items,
    sign_picture,
)
from wardrobe.queries.review import list_doubtful_fields
from wardrobe.queries.search import SORTS, Filters, describe_cards, find_cards
from wardrobe.services.bin import bin_item
from wardrobe.services.gallery import restore_from_bin
from wardrobe.services.items import Changes, add_item, update_item
from wardrobe.services.review import confirm_item
from wardrobe.services.uploads import add_item_from_photo, read_upload
from wardrobe.vision.findings import Field
from wardrobe.vocabulary import terms
from wearly_lib.api.fields import (
    OPTIONAL,
    OPTIONAL_TEXT,
    SetField,
    TermField,
    WordField,
)
from wearly_lib.api.input import JSONParser, StrictSerializer, read_changes, read_valid
from wearly_lib.api.paging import Pagination
from wearly_lib.api.routes import answer_added

_ANSWER_ONLY: dict[str, Any] = {"read_only": True, "allow_null": True}
_SHOWN_AS_STORED = ("name", "type", "kind", "availability", "classification_status")
_WRITERS = {name: each.api.to_representation for name, each in DETAILS.items()}


class ColorSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    basic = TermField(terms.BasicColor, allow_null=True)
    hex = serializers.CharField(allow_null=True)
    weight = serializers.FloatField()


class _DetailsSerializer(serializers.Serializer[Any]):
    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {name: deepcopy(each.api) for name, each in DETAILS.items()}


class ItemSerializer(StrictSerializer, _DetailsSerializer):
    """Null returns a field to the default that the item's kind gives it."""

    id = serializers.UUIDField(required=False, help_text="A client may choose it when adding.")
    name = serializers.CharField(max_length=200)
    type = TermField(terms.ItemType, allow_null=True, help_text="Null until a photo has been read.")
    kind = WordField(max_length=60, **OPTIONAL_TEXT)
    slot = TermField(terms.Slot, help_text="Where a kind of your own is worn.", **OPTIONAL)
    color = WordField(max_length=100, **OPTIONAL_TEXT)
    colors = ColorSerializer(many=True, read_only=True)
    formality = TermField(terms.Formality, **OPTIONAL_TEXT)
    season = SetField(child=TermField(terms.Season), max_length=10, **OPTIONAL)
    tags = SetField(child=WordField(max_length=MAX_TAG_LENGTH), max_length=MAX_TAGS, **OPTIONAL)
    availability = TermField(terms.Availability, **OPTIONAL)
    classification_status = TermField(terms.ClassificationStatus, read_only=True)
    reads_as = serializers.ListField(
        child=serializers.CharField(),
        read_only=True,
        help_text="Its traits. `traits` overrules them.",
    )
    doubtful_fields = serializers.ListField(
        child=TermField(Field), read_only=True, help_text="Unsure from the photo, and not yet set."
    )
    photo_id = serializers.UUIDField(help_text="Its cover, under `photos/`.", **_ANSWER_ONLY)
    image_url = serializers.URLField(**_ANSWER_ONLY)
    processed_image_url = serializers.URLField(**_ANSWER_ONLY)
    thumbnail_url = serializers.URLField(
        help_text="A drawing if there is no photo.", **_ANSWER_ONLY
    )
    linked_id = serializers.UUIDField(help_text="The other half of its set.", **OPTIONAL)


class PhotoSerializer(ItemSerializer):
    photo = serializers.FileField(allow_empty_file=True, write_only=True)
    original_sha256 = serializers.RegexField(
        r"^[0-9a-f]{64}$", required=False, help_text="Of the original, if `photo` is a shrunk copy."
    )
    name = serializers.CharField(max_length=200, required=False, allow_blank=True)
    type = TermField(terms.ItemType, required=False, allow_null=True)


def write_item(described: Described, *, request: HttpRequest) -> dict[str, Any]:
    """Written by hand because a serializer takes several times as long over a page of items."""
    item = described.item
    paths = {
        "image_url": sign_picture(item.cover, Rendition.PICTURE),
        "processed_image_url": sign_picture(item.cover, Rendition.CUTOUT),
        "thumbnail_url": sign_picture(described.likeness, Rendition.THUMBNAIL)
        or described.drawing_url,
    }
    details = {
        name: None if (value := getattr(item, name)) in (None, "") else write(value)
        for name, write in _WRITERS.items()
    }
    return {
        "id": str(item.uid),
        **{name: getattr(item, name) or None for name in _SHOWN_AS_STORED},
        **details,
        "slot": described.kind and described.kind.slot,
        "color": item.color or None,
        "colors": item.colors,
        "formality": described.formality,
        "season": list(described.season),
        "tags": list(described.tags),
        "reads_as": [trait.name for trait in described.shown_traits],
        "doubtful_fields": list_doubtful_fields(item),
        "photo_id": item.cover and str(item.cover.uid),
        "linked_id": item.linked_id and str(item.linked_id),
        **{
            name: request.build_absolute_uri(path) if path else None for name, path in paths.items()
        },
    }


class FilterSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(required=False, allow_blank=True, max_length=200)
    type = TermField(terms.ItemType, required=False)
    color = WordField(required=False, max_length=60)
    tag = WordField(required=False, max_length=40)
    season = TermField(terms.Season, required=False)
    availability = TermField(terms.Availability, required=False)
    classification_status = TermField(terms.ClassificationStatus, required=False)
    brand = WordField(required=False, max_length=100)
    size = WordField(required=False, max_length=40)
    pattern = WordField(required=False, max_length=40)
    place = WordField(required=False, max_length=100)
    favorite = serializers.BooleanField(required=False)
    sort = serializers.ChoiceField(SORTS, required=False, help_text="A minus reverses it.")


class ConfirmationSerializer(StrictSerializer):
    kind = WordField(required=False, max_length=60)
    color = WordField(required=False, max_length=100)


class ItemViewSet(viewsets.GenericViewSet[Item]):
    queryset = Item.objects.none()
    serializer_class = ItemSerializer
    parser_classes = [JSONParser, parsers.MultiPartParser]

    @extend_schema(parameters=[FilterSerializer])
    def list(self, request: Request) -> Response:
        """Newest first, or with `q` the best match first, unless `sort` says otherwise."""
        closet = get_closet(request)
        filters = Filters(**read_valid(FilterSerializer, request.query_params.dict()))
        if filters.q or filters.sort:
            cards = cast(Pagination, self.paginator).paginate_list(
                find_cards(closet, filters), request
            )
            page = describe_cards(closet, cards)
        else:
            items = list_items(closet)
            if filters.facets:
                items = items.filter(pk__in=[card.key for card in find_cards(closet, filters)])
            page = describe_items(closet, self.paginate_queryset(items) or [])
        return self.get_paginated_response([write_item(each, request=request) for each in page])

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
