"""`product-previews/`: what a shop's page says of its product."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.api import get_closet
from shopping.queries.previews import MAX_PAGE_BYTES, draft_wish, preview_product
from wearly_lib.api.input import StrictSerializer, read_valid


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
