"""`gaps/`, `appraisals/`, `insights/` and `clear-out/`: what a closet lacks, and what it uses."""

import uuid
from typing import Any

from django.http import Http404
from drf_spectacular.utils import extend_schema
from rest_framework import parsers, status, views, viewsets
from rest_framework import serializers as s
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import get_closet
from shopping.api import MarkupField
from shopping.models import Wish
from styling.advice import services
from styling.advice.models import Appraisal
from styling.advice.queries.clear_out import list_undecided
from styling.advice.queries.gaps import build_timeless_request, list_day_types, report_gaps
from styling.advice.queries.insights import find_way_to_wear, gather_insights
from styling.advice.queries.verdict import Answer, judge_appraisal
from styling.advice.queries.ways import list_ways_to_wear
from styling.engine.edge.results import write_result
from styling.today.api.results import ResultSerializer, fill_in_items
from wardrobe.queries.items import find_item
from wardrobe.services.uploads import read_upload
from wardrobe.vocabulary.terms import Occasion, Pattern, Slot
from wearly_lib.api.fields import OPTIONAL_TEXT, TermField, TextOrNullField, WordField
from wearly_lib.api.input import JSONParser, StrictSerializer, read_changes, read_valid
from wearly_lib.api.routes import answer_whole_list, describe_whole_list


class SituationSerializer(s.Serializer[Any]):
    occasion = TermField(Occasion)
    weather = s.CharField(source="weather_name")
    outfits = s.IntegerField(source="outfit_count", help_text="Counting stops at 99.")
    is_thin = s.BooleanField()


class RemedySerializer(s.Serializer[Any]):
    name = s.CharField(source="piece.name")
    kind = s.CharField(source="piece.kind.name")
    color = TextOrNullField(source="piece.color_name")
    outfits = s.IntegerField(help_text="How many it would unlock.")
    situations = SituationSerializer(many=True)
    also_needs = s.ListField(child=TermField(Slot))


class OwnedRemedySerializer(RemedySerializer):
    item_id = s.CharField(source="piece.id")
    tag = TermField(Occasion, allow_null=True, help_text="Null if it only has to be fetched.")


class ShortfallSerializer(s.Serializer[Any]):
    date = s.DateField(source="event.date")
    title = s.CharField(source="event.title")
    missing = s.ListField(child=s.CharField(), source="wanting")


class GapReportSerializer(s.Serializer[Any]):
    ahead = ShortfallSerializer(many=True, help_text="Events that the closet cannot yet dress.")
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
    name = s.CharField(max_length=200, **OPTIONAL_TEXT)
    kind = WordField(max_length=60, **OPTIONAL_TEXT)
    color = WordField(max_length=100, **OPTIONAL_TEXT)
    pattern = TermField(Pattern, **OPTIONAL_TEXT)


class SourceSerializer(TemptingSerializer):
    url = s.CharField(required=False)
    html = MarkupField(required=False, help_text="With `url`, to skip the fetch.")
    photo = s.FileField(required=False, allow_empty_file=True)
    wish_id = s.UUIDField(required=False)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        """One source is read, so a second one would be dropped in silence."""
        sources = [name for name in ("url", "photo", "wish_id") if name in attrs]
        if len(sources) > 1:
            raise s.ValidationError("Send only one of url, photo and wish_id.")
        if attrs.get("html") and "url" not in attrs:
            raise s.ValidationError({"url": ["Send the address that this html came from."]})
        if not sources and not any(_pick_description(attrs).values()):
            raise s.ValidationError("Send a url, a photo, a wish_id, or a kind and a color.")
        return attrs


class AppraisalSerializer(TemptingSerializer):
    id = s.UUIDField(source="uid", read_only=True)
    source_url = s.CharField(read_only=True, allow_null=True)
    wish_id = s.UUIDField(read_only=True, allow_null=True, help_text="If it is on the wishlist.")
    is_being_read = s.BooleanField(read_only=True, help_text="Ask again while true.")
    detail = s.CharField(read_only=True, allow_null=True, help_text="Why a link was not read.")
    verdict = VerdictSerializer(
        read_only=True, allow_null=True, help_text="Null until `kind` is known."
    )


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
        fields = _pick_description(sent)
        if "wish_id" in sent:
            wish = Wish.objects.of(closet).kept().filter(uid=sent["wish_id"]).first()
            if wish is None:
                raise s.ValidationError({"wish_id": ["The wishlist has no such entry."]})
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

    def partial_update(self, request: Request, id: uuid.UUID) -> Response:
        appraisal = Appraisal.objects.find(get_closet(request), id)
        fields = _pick_description(read_changes(AppraisalSerializer, request.data))
        return Response(self._write(services.correct_appraisal(appraisal=appraisal, fields=fields)))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def wish(self, request: Request, id: uuid.UUID) -> Response:
        """Put the piece on the wishlist under the same id, unless it is there already."""
        appraisal = Appraisal.objects.find(get_closet(request), id)
        services.wish_for(appraisal=appraisal)
        return Response(self._write(appraisal))

    def _write(self, appraisal: Appraisal, *, problem: str = "") -> Any:
        stored = ("uid", "name", "kind", "color", "pattern", "source_url")
        values = {name: getattr(appraisal, name) or None for name in stored}
        values["is_being_read"] = appraisal.awaits_reading
        wish = services.find_wish(appraisal)
        values["wish_id"] = wish.uid if wish and not wish.removed_at else None
        verdict = judge_appraisal(get_closet(self.request), appraisal)
        return AppraisalSerializer(values | {"verdict": verdict, "detail": problem or None}).data


def _pick_description(sent: dict[str, Any]) -> dict[str, str]:
    return {name: sent[name] or "" for name in TemptingSerializer().get_fields() if name in sent}


def _show_money(**options: Any) -> s.DecimalField:
    return s.DecimalField(max_digits=None, decimal_places=2, **options)


class UseSerializer(s.Serializer[Any]):
    item_id = s.UUIDField(source="described.item.uid")
    name = s.CharField(source="described.item.name")
    worn_count = s.IntegerField(source="tally.count")
    last_worn_date = s.DateField(source="tally.last_worn", allow_null=True)
    cost_per_wear = _show_money(allow_null=True)
    currency = TextOrNullField(source="described.item.currency")


class SpendingSerializer(s.Serializer[Any]):
    currency = TextOrNullField(help_text="Null for prices that name none.")
    total = _show_money()
    cost_per_wear = _show_money(allow_null=True)


class ShareSerializer(s.Serializer[Any]):
    name = s.CharField()
    count = s.IntegerField()


class InsightsSerializer(s.Serializer[Any]):
    items = UseSerializer(many=True, source="by_wears", help_text="The most worn first.")
    unworn = UseSerializer(many=True, source="idle", help_text="For 90 days, the longest first.")
    worn_this_season = s.IntegerField()
    spending = SpendingSerializer(many=True)
    colors = ShareSerializer(many=True)
    kinds = ShareSerializer(many=True)
    coverage = SituationSerializer(many=True)


class InsightsView(views.APIView):
    serializer_class = InsightsSerializer

    def get(self, request: Request) -> Response:
        return Response(InsightsSerializer(gather_insights(get_closet(request))).data)


class WayToWearView(views.APIView):
    @extend_schema(responses=ResultSerializer)
    def get(self, request: Request, id: uuid.UUID) -> Response:
        """An outfit around one item, on the sort of day that it suits best."""
        closet = get_closet(request)
        situations = list_day_types(build_timeless_request(closet), occasions=Occasion)
        if (way := find_way_to_wear(str(id), situations=situations)) is None:
            raise Http404("No such item.")
        return Response(fill_in_items(write_result(way), closet=closet, request=request))


class WaySerializer(s.Serializer[Any]):
    occasion = TermField(Occasion, source="day.occasion")
    situation = s.CharField(
        source="situation.name", allow_null=True, help_text="For kit that suits no ordinary day."
    )
    weather = s.CharField(source="day.weather_name")
    item_ids = s.ListField(child=s.UUIDField())
    gaps = s.ListField(child=s.CharField(), source="empty_places", help_text="What it lacks.")


class WaysToWearView(views.APIView):
    @extend_schema(responses=describe_whole_list("WaysToWear", WaySerializer))
    def get(self, request: Request, id: uuid.UUID) -> Response:
        """Up to three different outfits around one item, for the sorts of day that it suits."""
        closet = get_closet(request)
        ways = list_ways_to_wear(closet, find_item(closet, id))
        return answer_whole_list(WaySerializer(ways, many=True).data)


class ClearOutView(views.APIView):
    @extend_schema(responses=describe_whole_list("ClearOut", UseSerializer))
    def get(self, request: Request) -> Response:
        """The unworn pieces that await a decision, the longest unworn first."""
        return answer_whole_list(UseSerializer(list_undecided(get_closet(request)), many=True).data)


class ReprieveView(views.APIView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, id: uuid.UUID) -> Response:
        """Keep the item, which takes it off the clear-out's list for 180 days."""
        services.grant_reprieve(item=find_item(get_closet(request), id))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, id: uuid.UUID) -> Response:
        """Take that decision back."""
        services.end_reprieve(item=find_item(get_closet(request), id))
        return Response(status=status.HTTP_204_NO_CONTENT)
