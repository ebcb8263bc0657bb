"""`export/` and `account/deletion/`: leaving with everything."""

from typing import Any

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status, views
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import get_closet
from accounts.models import ApiToken
from transfer.downloads import send_archive
from transfer.services.closing import delete_account
from wearly_lib.api.input import StrictSerializer, read_valid


class ExportView(views.APIView):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """`Accept: application/zip` is right, although errors are JSON."""
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request) -> StreamingHttpResponse:
        """The whole account, which `imports/` restores. A read-only token gets no calendar link."""
        is_read_only = isinstance(request.auth, ApiToken) and request.auth.read_only
        return send_archive(closet=get_closet(request), with_secrets=not is_read_only)


class DeletionSerializer(StrictSerializer):
    confirmation = serializers.CharField(
        max_length=1000, trim_whitespace=False, help_text="The email address or the password."
    )


class DeletionView(views.APIView):
    @extend_schema(request=DeletionSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Delete the account and all that is in it, for good. Fetch `export/` first."""
        sent = read_valid(DeletionSerializer, request.data)
        delete_account(user=get_closet(request).owner, **sent)
        return Response(status=status.HTTP_204_NO_CONTENT)
