"""`rules/`: what each citation means."""

from typing import Any

from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from styling.engine import RULES


class RuleSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    title = serializers.CharField()
    explanation = serializers.CharField()


class RulesView(views.APIView):
    @extend_schema(
        responses=inline_serializer(
            "Rules",
            {"results": RuleSerializer(many=True), "next": serializers.URLField(allow_null=True)},
        )
    )
    def get(self, request: Request) -> Response:
        return Response({"results": RuleSerializer(RULES, many=True).data, "next": None})
