"""`gaps/` and `appraisals/`: what a closet lacks, and whether to buy a piece."""

import uuid
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import parsers, status, views, viewsets
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import get_closet
from shopping.api.previews import MarkupField
from shopping.models import Wish
from styling.advice import services
from styling.advice.gap_report import report_gaps
from styling.advice.verdict import Answer, judge_appraisal
from styling.models import Appraisal
from wardrobe.services.uploads import read_upload
from wardrobe.vocabulary.terms import Occasion, Pattern, Slot
from wearly_lib.api.fields import TermField, WordField
from wearly_lib.api.input import StrictSerializer, read_valid
from wearly_lib.api.parsing import JSONParser


class SituationSerializer(s.Serializer[Any]):
    occasion = TermField(Occasion)
    weather = s.CharField(source="weather_name")
    outfits = s.IntegerField(source="outfit_count", help_text="Counting stops at 99.")
    is_thin = s.BooleanField()


class RemedySerializer(s.Serializer[Any]):
    name = s.CharField(source="piece.name")
    kind = s.CharField(source="piece.kind.name")
    color = s.CharField(source="piece.color_name", allow_blank=True)
    outfits = s.IntegerField(help_text="How many it would unlock.")
    situations = SituationSerializer(many=True)
    also_needs = s.ListField(child=TermField(Slot))


class OwnedRemedySerializer(RemedySerializer):
    item_id = s.CharField(source="piece.id")
    tag = TermField(Occasion, allow_null=True, help_text="Null if it only has to be fetched.")


class GapReportSerializer(s.Serializer[Any]):
    situations = SituationSerializer(many=True)
    owned = OwnedRemedySerializer(many=True)
    missing = RemedySerializer(many=True)


class ReasonSerializer(s.Serializer[Any]):
    text = s.CharField()
    rule = s.CharField(source="rule_id")
    is_in_favor = s.BooleanField(allow_null=True)


class OutfitAroundSerializer(s.Serializer[Any]):
    occasion = TermField(Occasion)
    summary = s.CharField()
    item_ids = s.ListField(
        child=s.CharField(), help_text="The appraisal's id stands for its piece."
    )


class VerdictSerializer(s.Serializer[Any]):
    answer = TermField(Answer)
    headline = s.CharField()
    reasons = ReasonSerializer(many=True)
    duplicate_ids = s.ListField(child=s.CharField())
    outfit_count = s.IntegerField()
    outfits = OutfitAroundSerializer(many=True)


class TemptingSerializer(StrictSerializer):
    name = s.CharField(max_length=200, required=False, allow_blank=True)
    kind = WordField(max_length=60, required=False, allow_blank=True)
    color = WordField(max_length=100, required=False, allow_blank=True)
    pattern = TermField(Pattern, required=False, allow_blank=True)


class SourceSerializer(TemptingSerializer):
    url = s.CharField(required=False)
    html = MarkupField(required=False, help_text="With `url`, to skip the fetch.")
    photo = s.FileField(required=False, allow_empty_file=True)
    wish_id = s.UUIDField(required=False)


class AppraisalSerializer(TemptingSerializer):
    id = s.UUIDField(source="uid")
    source_url = s.CharField(allow_blank=True)
    is_being_read = s.BooleanField(source="awaits_reading", help_text="Ask again while true.")
    detail = s.CharField(allow_null=True, help_text="Why a link could not be read.")
    verdict = VerdictSerializer(allow_null=True, help_text="Null until `kind` is known.")


class GapsView(views.APIView):
    serializer_class = GapReportSerializer

    def get(self, request: Request) -> Response:
        return Response(GapReportSerializer(report_gaps(get_closet(request))).data)


class AppraisalViewSet(viewsets.GenericViewSet[Appraisal]):
    queryset = Appraisal.objects.none()
    serializer_class = AppraisalSerializer
    parser_classes = [JSONParser, parsers.MultiPartParser]

    @extend_schema(request=SourceSerializer)
    def create(self, request: Request) -> Response:
        """Should I buy this? From a link, a photo, a wish or a description. Kept for a week."""
        closet, sent, problem = get_closet(request), read_valid(SourceSerializer, request.data), ""
        fields = {name: sent[name] for name in TemptingSerializer().get_fields() if name in sent}
        if "wish_id" in sent:
            wish = Wish.objects.kept().find(closet, sent["wish_id"])
            appraisal = services.appraise_wish(wish=wish)
        elif "url" in sent:
            link = {"url": sent["url"], "html": sent.get("html")}
            appraisal, problem = services.appraise_link(closet=closet, **link)
        else:
            picture = read_upload(sent["photo"]) if "photo" in sent else None
            appraisal = services.open_appraisal(closet=closet, fields=fields, picture=picture)
        services.correct_appraisal(appraisal=appraisal, fields=fields)
        return Response(self._write(appraisal, problem=problem), status=status.HTTP_201_CREATED)

    def retrieve(self, request: Request, id: uuid.UUID) -> Response:
        return Response(self._write(Appraisal.objects.find(get_closet(request), id)))

    @extend_schema(request=TemptingSerializer)
    def partial_update(self, request: Request, id: uuid.UUID) -> Response:
        appraisal = Appraisal.objects.find(get_closet(request), id)
        fields = read_valid(TemptingSerializer, request.data)
        return Response(self._write(services.correct_appraisal(appraisal=appraisal, fields=fields)))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def wish(self, request: Request, id: uuid.UUID) -> Response:
        """Put the piece on the wishlist, under the same id."""
        appraisal = Appraisal.objects.find(get_closet(request), id)
        services.wish_for(appraisal=appraisal)
        return Response(self._write(appraisal))

    def _write(self, appraisal: Appraisal, *, problem: str = "") -> Any:
        stored = ("uid", "name", "kind", "color", "pattern", "source_url", "awaits_reading")
        values = {name: getattr(appraisal, name) for name in stored}
        verdict = judge_appraisal(get_closet(self.request), appraisal)
        return AppraisalSerializer(values | {"verdict": verdict, "detail": problem or None}).data
