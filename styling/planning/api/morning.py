"""`morning-email/`."""

from django.conf import settings
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import get_closet
from styling.planning.models import MorningEmail
from styling.planning.services.morning import choose_morning_email, get_morning_email
from wearly_lib.api.input import StrictSerializer, read_valid


class MorningEmailSerializer(StrictSerializer):
    is_on = serializers.BooleanField(required=False)
    send_at = serializers.TimeField(
        format="%H:%M", required=False, help_text="In the profile's time zone."
    )
    is_available = serializers.SerializerMethodField(help_text="Whether this site can send mail.")
    failed_at = serializers.DateTimeField(
        read_only=True, allow_null=True, help_text="Set if the latest try failed."
    )

    def get_is_available(self, email: MorningEmail) -> bool:
        return bool(settings.MAIL_IS_CONFIGURED)


class MorningEmailView(APIView):
    serializer_class = MorningEmailSerializer

    def get(self, request: Request) -> Response:
        return Response(MorningEmailSerializer(get_morning_email(get_closet(request))).data)

    def patch(self, request: Request) -> Response:
        email = choose_morning_email(
            closet=get_closet(request),
            site_url=request.build_absolute_uri("/"),
            **read_valid(MorningEmailSerializer, request.data),
        )
        return Response(MorningEmailSerializer(email).data)
