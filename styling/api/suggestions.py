"""`suggestions/`: an outfit for any request."""

import uuid

from drf_spectacular.utils import extend_schema
from rest_framework import status, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import get_closet
from styling import engine
from styling.api.result_shape import AskSerializer, SuggestionSerializer
from styling.api.results import fill_in_items
from styling.models import Suggestion
from styling.services.suggestions import keep_suggestion, read_request
from wearly_lib.api.input import refuse_nul


class SuggestionViewSet(viewsets.GenericViewSet[Suggestion]):
    queryset = Suggestion.objects.none()
    serializer_class = SuggestionSerializer

    @extend_schema(request=AskSerializer)
    def create(self, request: Request) -> Response:
        """A refusal or an unknown occasion is a result with `error` set, not an HTTP error."""
        closet = get_closet(request)
        asked = read_request(closet=closet, body=request.data)
        refuse_nul(request.data)
        kept = keep_suggestion(closet=closet, result=engine.suggest(asked))
        body = fill_in_items(
            kept.result, closet=closet, request=request, vocabulary=asked.vocabulary
        )
        return Response({"id": str(kept.uid), **body}, status=status.HTTP_201_CREATED)

    def retrieve(self, request: Request, id: uuid.UUID) -> Response:
        """A suggestion is kept for 30 days."""
        closet = get_closet(request)
        kept = Suggestion.objects.find(closet, id)
        return Response(
            {"id": str(id), **fill_in_items(kept.result, closet=closet, request=request)}
        )
