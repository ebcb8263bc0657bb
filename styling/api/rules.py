"""`rules/`: what each citation means."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers, views
from rest_framework.request import Request
from rest_framework.response import Response

from styling.engine import RULES
from wearly_lib.api.answers import answer_whole_list, describe_whole_list


class RuleSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    title = serializers.CharField()
    explanation = serializers.CharField()


class RulesView(views.APIView):
    @extend_schema(responses=describe_whole_list("Rules", RuleSerializer))
    def get(self, request: Request) -> Response:
        return answer_whole_list(RuleSerializer(RULES, many=True).data)
