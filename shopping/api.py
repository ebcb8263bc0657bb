"""`wishes/`, `stores/` and `product-previews/`."""

import uuid
from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import parsers, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import get_closet
from shopping.models import Priority, Store, Wish
from shopping.queries.previews import MAX_PAGE_BYTES, draft_wish, fetch_picture, preview_product
from shopping.queries.wishes import list_favorites, sign_wish_picture
from shopping.services import wishes
from shopping.services.stores import add_store, remove_store, restore_store, update_store
from shopping.services.wishes import buy_wish, undo_purchase
from wardrobe.api.items import ItemSerializer, write_item
from wardrobe.models import MAX_NOTES, MAX_TAG_LENGTH, MAX_TAGS
from wardrobe.queries.items import describe_item
from wardrobe.services.uploads import read_upload
from wearly_lib.api.fields import (
    OPTIONAL,
    OPTIONAL_TEXT,
    CurrencyField,
    PriceField,
    SetField,
    TermField,
    WordField,
)
from wearly_lib.api.input import JSONParser, StrictSerializer, read_changes, read_valid
from wearly_lib.api.routes import answer_added


class MarkupField(serializers.CharField):
    """Real pages hold NUL characters, which would be refused in text that is to be stored."""

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_PAGE_BYTES, **options)

    def to_internal_value(self, data: Any) -> str:
        return super().to_internal_value(data).replace("\0", "")


class ProductLinkSerializer(StrictSerializer):
    url = serializers.CharField()
    html = MarkupField(
        required=False, allow_null=True, allow_blank=True, help_text="Given, nothing is fetched."
    )


class ProductPreviewSerializer(serializers.Serializer[Any]):
    url = serializers.CharField()
    name = serializers.CharField(allow_null=True)
    brand = serializers.CharField(allow_null=True)
    price = serializers.DecimalField(12, 2, allow_null=True)
    currency = serializers.CharField(allow_null=True)
    image_url = serializers.CharField(allow_null=True, help_text="On the shop's own host.")
    kind = serializers.CharField(allow_null=True)
    color = serializers.CharField(allow_null=True)
    store = serializers.CharField(allow_null=True)
    detail = serializers.CharField(allow_null=True, help_text="Why no product could be read.")


class ProductPreviewView(APIView):
    @extend_schema(
        request=ProductLinkSerializer,
        responses={200: ProductPreviewSerializer, 422: ProductPreviewSerializer},
    )
    def post(self, request: Request) -> Response:
        """Read a product page and store nothing. A shop that refuses or stalls answers 422."""
        preview = preview_product(**read_valid(ProductLinkSerializer, request.data))
        values = draft_wish(get_closet(request), preview) | {
            "url": preview.url,
            "image_url": preview.findings.image_url,
            "detail": preview.problem,
        }
        return Response(
            ProductPreviewSerializer({name: value or None for name, value in values.items()}).data,
            status=status.HTTP_200_OK
            if preview.was_reached
            else status.HTTP_422_UNPROCESSABLE_ENTITY,
        )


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


_TEXTS = (
    *("name", "category", "kind", "color", "brand", "currency", "priority", "store", "notes"),
    *("source_url", "linked_gap"),
)


class PurchaseSerializer(StrictSerializer):
    """What differs from the wish."""

    kind = WordField(max_length=60, required=False)
    size = serializers.CharField(max_length=40, required=False)
    price = PriceField(**OPTIONAL)
    currency = CurrencyField(required=False)
    purchased_on = serializers.DateField(required=False)


class WishSerializer(StrictSerializer):
    id = serializers.UUIDField(required=False, help_text="A client may choose it when adding.")
    name = serializers.CharField(max_length=200)
    category = WordField(max_length=60, help_text="An item type, or a kind.", **OPTIONAL_TEXT)
    kind = WordField(max_length=60, **OPTIONAL_TEXT)
    color = WordField(max_length=100, **OPTIONAL_TEXT)
    brand = serializers.CharField(max_length=100, **OPTIONAL_TEXT)
    price = PriceField(**OPTIONAL)
    currency = CurrencyField(**OPTIONAL_TEXT)
    priority = TermField(Priority, **OPTIONAL)
    store = serializers.CharField(max_length=100, help_text="Its name.", **OPTIONAL_TEXT)
    tags = SetField(child=WordField(max_length=MAX_TAG_LENGTH), max_length=MAX_TAGS, **OPTIONAL)
    notes = serializers.CharField(max_length=MAX_NOTES, **OPTIONAL_TEXT)
    source_url = serializers.CharField(**OPTIONAL_TEXT)
    linked_gap = serializers.CharField(
        max_length=200, help_text="The gap that it closes, such as `shoes`.", **OPTIONAL_TEXT
    )
    added_on = serializers.DateField(**OPTIONAL)
    photo_url = serializers.CharField(
        write_only=True,
        help_text="A picture to fetch, such as a preview's `image_url`. Null removes the picture.",
        **OPTIONAL,
    )
    image_url = serializers.URLField(read_only=True, allow_null=True)
    bought_on = serializers.DateField(read_only=True, allow_null=True)
    item_id = serializers.UUIDField(read_only=True, allow_null=True)


class WishPhotoSerializer(WishSerializer):
    photo = serializers.FileField(required=False, allow_empty_file=True, write_only=True)


def write_wish(wish: Wish, *, request: HttpRequest) -> dict[str, Any]:
    picture = sign_wish_picture(wish)
    return {
        "id": str(wish.uid),
        **{name: getattr(wish, name) or None for name in _TEXTS},
        "price": None if wish.price is None else f"{wish.price:.2f}",
        "tags": wish.tags,
        "added_on": wish.added_on.isoformat(),
        "image_url": request.build_absolute_uri(picture) if picture else None,
        "bought_on": wish.bought_on and wish.bought_on.isoformat(),
        "item_id": str(wish.item.uid) if wish.item and wish.bought_on else None,
    }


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
