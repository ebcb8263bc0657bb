"""`imports/`, `export/` and `account/deletion/`: arriving, and leaving with everything."""

import json
import uuid
from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import parsers, serializers, status, views, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import get_closet, get_person
from accounts.models import ApiToken
from transfer.archive.exporting import send_archive
from transfer.entries import MAX_COLUMNS, MAX_FILE_BYTES
from transfer.models import Format, Import, Status
from transfer.reading.sheets.columns import FIELDS
from transfer.reading.sheets.dates import DateOrder
from transfer.reading.sheets.layout import Use
from transfer.reading.text import ENCODINGS
from transfer.services.closing import delete_account
from transfer.services.imports import correct_import, receive_part, start_import
from transfer.services.undoing import undo_import
from wearly_lib.api.fields import RangeField, TermField, TextOrNullField
from wearly_lib.api.input import JSONParser, StrictSerializer, read_valid
from wearly_lib.prices import DecimalMark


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
        delete_account(user=get_person(request), **sent)
        return Response(status=status.HTTP_204_NO_CONTENT)


class ChoicesField(serializers.DictField):
    """An object, which a multipart form sends as JSON text."""

    def get_value(self, dictionary: Any) -> Any:
        return dictionary.get(self.field_name, serializers.empty)

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, str):
            try:
                data = json.loads(data)
            except (ValueError, RecursionError):
                self.fail("not_a_dict", input_type="text")
        columns = super().to_internal_value(data)
        if len(columns) > MAX_COLUMNS:
            raise serializers.ValidationError(f"Send {MAX_COLUMNS} of these at most.")
        name = serializers.CharField(max_length=200, trim_whitespace=False)
        return {name.run_validation(column): field for column, field in columns.items()}


class CorrectionSerializer(StrictSerializer):
    """How to read a sheet. What is left out is guessed."""

    columns = ChoicesField(
        child=serializers.ChoiceField(list(FIELDS), allow_null=True),
        required=False,
        help_text="A field, or null to leave it out, by a column's heading or number.",
    )
    header_row = serializers.IntegerField(
        min_value=0, max_value=2**20, required=False, allow_null=True, help_text="0 if it has none."
    )
    date_order = TermField(DateOrder, required=False, allow_null=True)
    decimal_mark = TermField(DecimalMark, required=False, allow_null=True)
    encoding = serializers.ChoiceField(list(ENCODINGS), required=False, allow_null=True)
    tabs = ChoicesField(
        child=TermField(Use, allow_null=True),
        required=False,
        help_text="What a tab holds, or null to leave it out, by its title.",
    )
    sections = serializers.BooleanField(
        required=False, help_text="False reads a row such as TOPS as a piece."
    )
    update = serializers.BooleanField(
        required=False, help_text="Let known rows change their pieces."
    )  # type: ignore[assignment]


class UploadSerializer(CorrectionSerializer):
    file = serializers.FileField(allow_empty_file=True)
    preview = serializers.BooleanField(required=False, help_text="Stop before adding anything.")
    id = serializers.UUIDField(required=False, help_text="The same for all parts of one file.")
    offset = RangeField(0, MAX_FILE_BYTES, hint="It is where this part starts.", required=False)
    size = RangeField(1, MAX_FILE_BYTES, hint="It is the whole file's, in bytes.", required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if len(missing := {"id", "offset", "size"} - attrs.keys()) in (1, 2):
            problem = "A part of a file needs `id`, `offset` and `size`."
            raise serializers.ValidationError(dict.fromkeys(sorted(missing), problem))
        return attrs


class ProblemSerializer(serializers.Serializer[Any]):
    row = serializers.IntegerField(allow_null=True, help_text="As a spreadsheet numbers it.")
    where = TextOrNullField(help_text="Null if it concerns the whole file.")
    message = serializers.CharField()


class ColumnSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    heading = serializers.CharField()
    field = serializers.ChoiceField(list(FIELDS), allow_null=True)
    examples = serializers.ListField(child=serializers.CharField())


class TabSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    rows = serializers.IntegerField()
    use = TermField(Use, allow_null=True)


class SampleSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    kind = serializers.CharField()
    brand = serializers.CharField(allow_null=True)
    price = serializers.CharField(allow_null=True)
    currency = serializers.CharField(allow_null=True)
    purchased_on = serializers.CharField(allow_null=True)


class PreviewSerializer(serializers.Serializer[Any]):
    app = serializers.CharField(allow_null=True, help_text="The wardrobe app that it came from.")
    new = serializers.DictField(child=serializers.IntegerField(), default=dict)
    known = serializers.IntegerField(default=0)
    binned = serializers.IntegerField(default=0, help_text="Of `known`, those in the bin.")
    changed = serializers.IntegerField(default=0, help_text="Of `known`, those that differ.")
    changes = ProblemSerializer(many=True, default=list, help_text="What `update` would do.")
    samples = SampleSerializer(many=True, default=list)
    columns = ColumnSerializer(many=True, default=list)
    header_row = serializers.IntegerField(allow_null=True)
    tabs = TabSerializer(many=True, default=list)
    sections = serializers.ListField(child=serializers.CharField(), default=list)
    encoding = serializers.CharField(allow_null=True, help_text="Null for a workbook.")
    questions = serializers.DictField(
        child=serializers.CharField(), default=dict, help_text="By the field that answers each."
    )


class ImportSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(source="uid")
    name = serializers.CharField()
    format = TextOrNullField(help_text=f"Once it is read: {', '.join(Format.values)}.")
    status = serializers.ChoiceField(Status.values)
    created = serializers.IntegerField()
    skipped = serializers.IntegerField(help_text="`known` and `refused` together.")
    problems = ProblemSerializer(many=True)
    added = serializers.DictField(child=serializers.IntegerField(), help_text="By subject.")
    known = serializers.IntegerField(help_text="Already in the closet.")
    updated = serializers.IntegerField(help_text="Known, and changed by `update`.")
    refused = serializers.IntegerField()
    position = serializers.IntegerField(help_text="Progress, out of `total`.")
    total = serializers.IntegerField()
    preview = PreviewSerializer()
    created_at = serializers.DateTimeField()


class ImportViewSet(viewsets.GenericViewSet[Import]):
    queryset = Import.objects.none()
    serializer_class = ImportSerializer
    parser_classes = [JSONParser, parsers.MultiPartParser]

    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(Import.objects.of(get_closet(request)))
        return self.get_paginated_response(ImportSerializer(page, many=True).data)

    @extend_schema(
        request={"multipart/form-data": UploadSerializer}, responses={201: ImportSerializer}
    )
    def create(self, request: Request) -> Response:
        """Import a file. Ask again until `status` is `done`, `failed` or `needs_input`."""
        sent = read_valid(UploadSerializer, request.data)
        file = sent.pop("file")
        # A preview that was asked for in the wrong place must not commit.
        asked = request.query_params.get("preview", False)
        is_preview = sent.pop("preview", None) or asked in serializers.BooleanField.TRUE_VALUES
        take: Callable[..., Import] = start_import
        if uid := sent.pop("id", None):
            take = partial(receive_part, uid=uid, offset=sent.pop("offset"), size=sent.pop("size"))
        job = take(
            closet=get_closet(request),
            file=file,
            name=file.name,
            commit=not is_preview,
            options=sent,
        )
        return Response(ImportSerializer(job).data, status=status.HTTP_201_CREATED)

    def retrieve(self, request: Request, id: uuid.UUID) -> Response:
        return Response(ImportSerializer(Import.objects.find(get_closet(request), id)).data)

    @extend_schema(request=CorrectionSerializer)
    def partial_update(self, request: Request, id: uuid.UUID) -> Response:
        """Correct how a waiting sheet is read, and preview it again."""
        return self._correct(request, id, commit=False)

    @extend_schema(request=CorrectionSerializer)
    @action(detail=True, methods=["post"])
    def commit(self, request: Request, id: uuid.UUID) -> Response:
        """Import a waiting file, with any last corrections."""
        return self._correct(request, id, commit=True)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def undo(self, request: Request, id: uuid.UUID) -> Response:
        """Stop it if it is under way or waiting, and take back whatever it added."""
        job = undo_import(job=Import.objects.find(get_closet(request), id))
        return Response(ImportSerializer(job).data)

    def _correct(self, request: Request, id: uuid.UUID, *, commit: bool) -> Response:
        job = Import.objects.find(get_closet(request), id)
        options = read_valid(CorrectionSerializer, request.data)
        job = correct_import(job=job, options=options, commit=commit)
        return Response(ImportSerializer(job).data)
