"""`assistant/` and `scoutings/`."""

import uuid
from typing import Any

from django.conf import settings
from django.http import QueryDict
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework import status, views, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import get_closet
from shopping.queries.catalogs import Access
from styling.advice.api import ReasonSerializer
from styling.assistant.models import ModelCall, Scouting
from styling.assistant.queries import report_scouting
from styling.assistant.services import calls
from styling.assistant.services.proposals import Check, ask_for_proposal, judge_proposal
from styling.assistant.services.scouting import begin_scouting, wish_for_find
from styling.assistant.services.wording import ask_for_wording, judge_wording
from styling.engine.edge.results import write_result
from styling.explain.queries.ask import MAX_QUESTION_LENGTH
from styling.today.api.results import ResultSerializer, fill_in_items
from styling.today.queries.dressing import MAX_SENTENCE_LENGTH, read_ask
from wearly_lib.api.fields import OPTIONAL_TEXT, TermField, TextOrNullField, WordField
from wearly_lib.api.input import StrictSerializer, read_valid


class AssistantSerializer(StrictSerializer):
    is_on = s.BooleanField(required=False, help_text="Show the person `what_is_sent` first.")
    is_available = s.BooleanField(read_only=True, help_text="Whether this site has a model.")
    host = s.CharField(read_only=True, allow_null=True)
    model = s.CharField(read_only=True, allow_null=True)
    what_is_sent = s.ListField(child=s.CharField(), read_only=True)


class UnusualRequestSerializer(StrictSerializer):
    sentence = s.CharField(max_length=MAX_SENTENCE_LENGTH)
    date = s.DateField(required=False)


class QuestionToWordSerializer(StrictSerializer):
    question = s.CharField(max_length=MAX_QUESTION_LENGTH)
    item_id = s.UUIDField(required=False, help_text="The item that “this” stands for.")


class FaultSerializer(s.Serializer[Any]):
    check = TermField(Check)
    text = s.CharField()
    rule = s.CharField(source="rule_id")


class CallSerializer(s.Serializer[Any]):
    id = s.UUIDField(source="call.uid")
    status = TermField(calls.Status, help_text="Ask again while `pending`.")
    detail = TextOrNullField(help_text="Why it fell back.")


class ProposalSerializer(CallSerializer):
    faults = FaultSerializer(many=True)
    note = TextOrNullField(help_text="The model's own sentence, once checked.")


class ProposalWithResultSerializer(ProposalSerializer):
    result = ResultSerializer(help_text="The engine's own outfit, unless `accepted`.")


class WordingSerializer(CallSerializer):
    answer = s.CharField(source="answer.text", help_text="Ask's own answer.")
    text = TextOrNullField(help_text="The model's words, once `accepted`.")


class AssistantView(views.APIView):
    serializer_class = AssistantSerializer

    def get(self, request: Request) -> Response:
        host = calls.find_host()
        state = {
            "is_on": calls.is_switched_on(get_closet(request)),
            "is_available": bool(host),
            "host": host or None,
            "model": settings.LLM_MODEL if host else None,
            "what_is_sent": calls.WHAT_IS_SENT,
        }
        return Response(AssistantSerializer(state).data)

    def patch(self, request: Request) -> Response:
        sent = read_valid(AssistantSerializer, request.data)
        if "is_on" in sent:
            (calls.switch_on if sent["is_on"] else calls.switch_off)(closet=get_closet(request))
        return self.get(request)


class ProposalViewSet(viewsets.GenericViewSet[ModelCall]):
    queryset = ModelCall.objects.none()
    serializer_class = ProposalWithResultSerializer

    @extend_schema(request=UnusualRequestSerializer, responses={202: ProposalWithResultSerializer})
    def create(self, request: Request) -> Response:
        """Ask the model for an outfit. The answer already holds the engine's own."""
        closet, query = get_closet(request), QueryDict(mutable=True)
        sent = read_valid(UnusualRequestSerializer, request.data)
        query.update({name: str(value) for name, value in sent.items()})
        ask = read_ask(query, closet=closet)
        call = ask_for_proposal(closet=closet, sentence=ask.sentence, on=ask.on)
        return Response(self._write(call), status=status.HTTP_202_ACCEPTED)

    def retrieve(self, request: Request, id: uuid.UUID) -> Response:
        call = calls.find_call(get_closet(request), id, purpose=ModelCall.Purpose.PROPOSAL)
        return Response(self._write(call))

    def _write(self, call: ModelCall) -> dict[str, Any]:
        proposal = judge_proposal(call)
        written = write_result(proposal.result, write_item=lambda piece: {"id": piece.id})
        result = fill_in_items(written, closet=call.closet, request=self.request)
        return {**ProposalSerializer(proposal).data, "result": result}


class WordingViewSet(viewsets.GenericViewSet[ModelCall]):
    queryset = ModelCall.objects.none()
    serializer_class = WordingSerializer

    @extend_schema(request=QuestionToWordSerializer, responses={202: WordingSerializer})
    def create(self, request: Request) -> Response:
        """Ask the model to put the answer to a question into words."""
        sent = read_valid(QuestionToWordSerializer, request.data)
        call = ask_for_wording(
            closet=get_closet(request),
            question=sent["question"],
            item_id=str(sent.get("item_id", "")),
        )
        return Response(
            WordingSerializer(judge_wording(call)).data, status=status.HTTP_202_ACCEPTED
        )

    def retrieve(self, request: Request, id: uuid.UUID) -> Response:
        call = calls.find_call(get_closet(request), id, purpose=ModelCall.Purpose.WORDING)
        return Response(WordingSerializer(judge_wording(call)).data)


class WantedSerializer(StrictSerializer):
    kind = WordField(max_length=60, help_text="As an entry of `missing` in `gaps/` has it.")
    color = WordField(max_length=100, **OPTIONAL_TEXT)


class ChosenFindSerializer(StrictSerializer):
    find_id = s.UUIDField()


class VisitSerializer(s.Serializer[Any]):
    store = s.CharField()
    access = s.ChoiceField(list(Access), allow_null=True, help_text="Null until it is searched.")
    products = s.IntegerField(help_text="How many it offered.")
    search_url = s.CharField()


class FindSerializer(s.Serializer[Any]):
    id = s.UUIDField(source="piece.id")
    name = s.CharField(source="piece.name")
    kind = s.CharField(source="piece.kind.name")
    color = TextOrNullField(source="piece.color_name")
    store = s.CharField()
    url = s.CharField(source="product.url")
    image_url = TextOrNullField(source="product.image_url", help_text="On the shop's own server.")
    price = s.DecimalField(12, 2, source="product.price.amount", allow_null=True)
    currency = TextOrNullField(source="product.price.currency")
    outfits = s.IntegerField(source="remedy.outfits", help_text="How many it would unlock.")
    points = s.IntegerField()
    reasons = ReasonSerializer(many=True)
    is_wished = s.BooleanField(read_only=True)


class ScoutingSerializer(s.Serializer[Any]):
    id = s.UUIDField(source="scouting.uid")
    kind = s.CharField(source="scouting.kind")
    color = TextOrNullField(source="scouting.color")
    is_pending = s.BooleanField(source="rounds_left", help_text="Ask again while true.")
    phrases = s.ListField(child=s.CharField(), help_text="The gap's own words.")
    model_phrases = s.ListField(child=s.CharField())
    detail = TextOrNullField(help_text="Why the language model added no words.")
    stores = VisitSerializer(many=True, source="visits")
    finds = FindSerializer(many=True, help_text="Best first.")


class ScoutingViewSet(viewsets.GenericViewSet[Scouting]):
    queryset = Scouting.objects.none()
    serializer_class = ScoutingSerializer

    @extend_schema(request=WantedSerializer, responses={202: ScoutingSerializer})
    def create(self, request: Request) -> Response:
        """Search the favourite stores' public catalogues. Kept for a day."""
        sent = read_valid(WantedSerializer, request.data)
        scouting = begin_scouting(
            closet=get_closet(request), kind=sent["kind"], color=sent.get("color") or ""
        )
        return Response(_write(scouting), status=status.HTTP_202_ACCEPTED)

    def retrieve(self, request: Request, id: uuid.UUID) -> Response:
        return Response(_write(Scouting.objects.find(get_closet(request), id)))

    @extend_schema(request=ChosenFindSerializer)
    @action(detail=True, methods=["post"])
    def wish(self, request: Request, id: uuid.UUID) -> Response:
        """Put one of the finds on the wishlist."""
        scouting = Scouting.objects.find(get_closet(request), id)
        find_id = read_valid(ChosenFindSerializer, request.data)["find_id"]
        wish_for_find(scouting=scouting, find_id=str(find_id))
        return Response(_write(scouting))


def _write(scouting: Scouting) -> Any:
    return ScoutingSerializer(report_scouting(scouting)).data
