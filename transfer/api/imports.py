"""`imports/`: sends a file, follows it, corrects it and undoes it."""

import uuid
from collections.abc import Callable
from functools import partial

from drf_spectacular.utils import extend_schema
from rest_framework import parsers, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import get_closet
from transfer.api.shapes import CorrectionSerializer, ImportSerializer, UploadSerializer
from transfer.models import Import
from transfer.services.imports import correct_import, receive_part, start_import
from transfer.services.undoing import undo_import
from wearly_lib.api.input import read_valid
from wearly_lib.api.parsing import JSONParser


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
