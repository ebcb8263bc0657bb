"""`wishes/`, `stores/` and `product-previews/`."""

import uuid
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, parsers, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import get_closet
from shopping.models import Priority, Store, Wish
from shopping.queries.previews import MAX_PAGE_BYTES, draft_wish, fetch_picture, preview_product
from shopping.queries.wishes import list_favorites, sign_wish_picture
from shopping.services import stores, wishes
from shopping.services.rows import set_removed
from wardrobe.api.items import ItemSerializer, write_item
from wardrobe.models import MAX_NOTES, MAX_TAG_LENGTH, MAX_TAGS
from wardrobe.queries.items import describe_item
from wardrobe.services.uploads import read_upload
from wearly_lib.api import fields as api_fields
from wearly_lib.api.fields import OPTIONAL, OPTIONAL_TEXT, WordField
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
        answer = ProductPreviewSerializer({name: value or None for name, value in values.items()})
        return Response(answer.data, status=200 if preview.was_reached else 422)


class _RowSerializer(StrictSerializer):
    id = serializers.UUIDField(required=False, help_text="A client may choose it when adding.")

    def to_representation(self, row: Store | Wish) -> dict[str, Any]:
        """What is not known is null, and never an empty string."""
        stored = super().to_representation(row) | {"id": str(row.uid)}
        return {name: None if value == "" else value for name, value in stored.items()}


class _RowViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, viewsets.GenericViewSet[Any]):
    queryset: Any

    def get_queryset(self) -> Any:
        return self.queryset.of(get_closet(self.request))

    def get_object(self) -> Any:
        return self.queryset.find(get_closet(self.request), self.kwargs["id"])

    def destroy(self, request: Request, id: uuid.UUID) -> Response:
        """It can be restored for 30 days."""
        set_removed(self.get_object(), is_removed=True)
        return Response(status=status.HTTP_204_NO_CONTENT)

    def _write(self, row: Store | Wish) -> Any:
        return self.get_serializer(row).data


class StoreSerializer(_RowSerializer):
    name = serializers.CharField(max_length=100)
    url = serializers.CharField(**OPTIONAL_TEXT)
    search_url = serializers.CharField(help_text="With `{query}` for the words.", **OPTIONAL_TEXT)
    notes = serializers.CharField(max_length=MAX_NOTES, **OPTIONAL_TEXT)
    times_chosen = serializers.IntegerField(read_only=True, help_text="Wishes that name it.")

    def to_representation(self, row: Store | Wish) -> dict[str, Any]:
        return super().to_representation(row) | {"times_chosen": self._counts.get(row, 0)}

    @cached_property
    def _counts(self) -> dict[object, int]:
        favorites = list_favorites(get_closet(self.context["request"]))
        return {each.store: each.times_chosen for each in favorites}


class StoreViewSet(_RowViewSet):
    queryset = Store.objects.kept()
    serializer_class = StoreSerializer

    @extend_schema(responses={200: StoreSerializer, 201: StoreSerializer})
    def create(self, request: Request) -> Response:
        """The same `id` or name again answers 200 with the store that has it."""
        changes = read_valid(StoreSerializer, request.data)
        uid = changes.pop("id", None)
        store, is_new = stores.add_store(closet=get_closet(request), changes=changes, uid=uid)
        return answer_added(self._write(store), is_new=is_new)

    def partial_update(self, request: Request, id: uuid.UUID) -> Response:
        store, changes = self.get_object(), read_changes(StoreSerializer, request.data)
        return Response(self._write(stores.update_store(store=store, changes=changes)))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, id: uuid.UUID) -> Response:
        stores.restore_store(store=Store.objects.find(get_closet(request), id))
        return self.retrieve(request)


class PurchaseSerializer(StrictSerializer):
    """What differs from the wish."""

    kind = WordField(max_length=60, required=False)
    size = serializers.CharField(max_length=40, required=False)
    price = api_fields.PriceField(**OPTIONAL)
    currency = api_fields.CurrencyField(required=False)
    purchased_on = serializers.DateField(required=False)


class WishSerializer(_RowSerializer):
    name = serializers.CharField(max_length=200)
    category = WordField(max_length=60, help_text="An item type, or a kind.", **OPTIONAL_TEXT)
    kind = WordField(max_length=60, **OPTIONAL_TEXT)
    color = WordField(max_length=100, **OPTIONAL_TEXT)
    brand = serializers.CharField(max_length=100, **OPTIONAL_TEXT)
    price = api_fields.PriceField(**OPTIONAL)
    currency = api_fields.CurrencyField(**OPTIONAL_TEXT)
    priority = api_fields.TermField(Priority, **OPTIONAL)
    store = serializers.CharField(max_length=100, help_text="Its name.", **OPTIONAL_TEXT)
    tags = api_fields.SetField(
        child=WordField(max_length=MAX_TAG_LENGTH), max_length=MAX_TAGS, **OPTIONAL
    )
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

    def to_representation(self, row: Any) -> dict[str, Any]:
        picture = sign_wish_picture(row)
        return super().to_representation(row) | {
            "image_url": self.context["request"].build_absolute_uri(picture) if picture else None,
            "item_id": str(row.item.uid) if row.item and row.bought_on else None,
        }


class WishPhotoSerializer(WishSerializer):
    photo = serializers.FileField(required=False, allow_empty_file=True, write_only=True)


_BODIES = {"application/json": WishSerializer, "multipart/form-data": WishPhotoSerializer}


class WishFilterSerializer(serializers.Serializer[Any]):
    bought = serializers.BooleanField(default=False, help_text="List what has been bought instead.")


@extend_schema_view(list=extend_schema(parameters=[WishFilterSerializer]))
class WishViewSet(_RowViewSet):
    queryset = Wish.objects.kept()
    serializer_class = WishSerializer
    parser_classes = [JSONParser, parsers.MultiPartParser]

    def filter_queryset(self, queryset: Any) -> Any:
        bought = read_valid(WishFilterSerializer, self.request.query_params.dict())["bought"]
        return queryset.filter(bought_on__isnull=not bought).select_related("item")

    @extend_schema(request=_BODIES, responses={200: WishSerializer, 201: WishSerializer})
    def create(self, request: Request) -> Response:
        """Only `name` is needed. The same `id` again answers 200."""
        changes = read_valid(WishPhotoSerializer, request.data)
        uid, picture = changes.pop("id", None), _take_picture(changes)
        wish, is_new = wishes.add_wish(
            closet=get_closet(request), changes=changes, picture=picture, uid=uid
        )
        return answer_added(self._write(wish), is_new=is_new)

    @extend_schema(request=_BODIES)
    def partial_update(self, request: Request, id: uuid.UUID) -> Response:
        wish, changes = self.get_object(), read_changes(WishPhotoSerializer, request.data)
        drops = changes.get("photo_url", "") is None and "photo" not in changes
        picture = _take_picture(changes)
        wish = wishes.update_wish(wish=wish, changes=changes, picture=picture, drops_picture=drops)
        return Response(self._write(wish))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, id: uuid.UUID) -> Response:
        wish = Wish.objects.find(get_closet(request), id)
        set_removed(wish, is_removed=False)
        return Response(self._write(wish))

    @extend_schema(request=PurchaseSerializer, responses=ItemSerializer)
    @action(detail=True, methods=["post"])
    def purchase(self, request: Request, id: uuid.UUID) -> Response:
        """Move the wish into the closet, and answer the item that it became."""
        wish, changes = self.get_object(), read_valid(PurchaseSerializer, request.data)
        item = wishes.buy_wish(wish=wish, changes=changes)
        return Response(write_item(describe_item(item), request=request))

    @extend_schema(request=None, responses={200: WishSerializer})
    @purchase.mapping.delete
    def take_back(self, request: Request, id: uuid.UUID) -> Response:
        """Undo the purchase: the wish returns, and its item goes to the bin."""
        return Response(self._write(wishes.undo_purchase(wish=self.get_object())))


def _take_picture(changes: dict[str, Any]) -> bytes | None:
    upload, link = changes.pop("photo", None), changes.pop("photo_url", None)
    if upload is not None:
        return read_upload(upload)
    picture = fetch_picture(link) if link else None
    if link and picture is None:
        raise serializers.ValidationError({"photo_url": [_("No picture came from that link.")]})
    return picture
