"""`usage/`: the account's plan, and how much of it is used."""

from typing import Any

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import get_closet
from wardrobe.queries.items import measure_usage


class AllowanceSerializer(serializers.Serializer[Any]):
    used = serializers.IntegerField()
    limit = serializers.IntegerField(allow_null=True, help_text="Null for no limit.")


class UsageSerializer(serializers.Serializer[Any]):
    plan = serializers.CharField()
    items = AllowanceSerializer()
    storage_mb = AllowanceSerializer()
    daily_uploads = AllowanceSerializer()
    daily_model_calls = AllowanceSerializer()


class UsageView(APIView):
    serializer_class = UsageSerializer

    def get(self, request: Request) -> Response:
        """The limits of the account's plan, and its use of each."""
        plan, uses = measure_usage(get_closet(request))
        usage = {"plan": plan.name, **{use.allowance.value: use for use in uses}}
        return Response(UsageSerializer(usage).data)
