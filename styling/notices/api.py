"""`notifications/` and its `subscriptions/`."""

import uuid
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.access import get_closet, get_person
from styling.notices import models
from styling.notices.channels import load_vapid_key, write_public_key
from styling.notices.models import Channel, Subscription
from styling.notices.queries import list_subscriptions, load_choices
from styling.notices.services.delivering import send_test
from styling.notices.services.subscriptions import choose_topics, subscribe, unsubscribe
from wearly_lib.api.fields import TermField, TextOrNullField
from wearly_lib.api.input import StrictSerializer, read_valid
from wearly_lib.api.routes import answer_added


class TopicSerializer(StrictSerializer):
    is_on = serializers.BooleanField(required=False)


class DailyTopicSerializer(TopicSerializer):
    send_at = serializers.TimeField(
        format="%H:%M", required=False, help_text="In the profile's time zone."
    )


class NotificationsSerializer(StrictSerializer):
    morning = DailyTopicSerializer(required=False)
    evening = DailyTopicSerializer(required=False)
    forecast = TopicSerializer(required=False)
    public_key = serializers.CharField(
        read_only=True, help_text="The `applicationServerKey` that a browser subscribes with."
    )


class NotificationsView(APIView):
    serializer_class = NotificationsSerializer

    def get(self, request: Request) -> Response:
        key = {"public_key": write_public_key(load_vapid_key())}
        return Response(NotificationsSerializer({**load_choices(get_closet(request)), **key}).data)

    def patch(self, request: Request) -> Response:
        changes = read_valid(NotificationsSerializer, request.data)
        choose_topics(closet=get_closet(request), changes=changes)
        return self.get(request)


class PushKeysSerializer(StrictSerializer):
    p256dh = serializers.CharField(max_length=models.MAX_KEY_LENGTH)
    auth = serializers.CharField(max_length=models.MAX_KEY_LENGTH)


class SubscriptionSerializer(StrictSerializer):
    id = serializers.UUIDField(source="uid", read_only=True)
    channel = TermField(Channel)
    name = serializers.CharField(required=False, max_length=models.MAX_NAME_LENGTH)
    endpoint = serializers.CharField(
        write_only=True,
        max_length=models.MAX_ENDPOINT_LENGTH,
        help_text="A browser's push endpoint, or the URL of an ntfy topic.",
    )
    keys = PushKeysSerializer(required=False, write_only=True, help_text="For `web_push`.")
    token = serializers.CharField(
        required=False,
        allow_blank=True,
        write_only=True,
        max_length=models.MAX_TOKEN_LENGTH,
        help_text="For `ntfy`, if the topic needs one.",
    )
    masked_endpoint = serializers.CharField(read_only=True, help_text="The host alone.")
    created_at = serializers.DateTimeField(read_only=True)
    sent_at = serializers.DateTimeField(read_only=True, allow_null=True)
    error = TextOrNullField(read_only=True, help_text="Why the last try failed.")


class TestNoticeSerializer(serializers.Serializer[Any]):
    is_sent = serializers.BooleanField()
    error = TextOrNullField()


class SubscriptionViewSet(mixins.DestroyModelMixin, viewsets.ReadOnlyModelViewSet[Any]):
    queryset = Subscription.objects.none()
    serializer_class = SubscriptionSerializer

    def get_queryset(self) -> QuerySet[Subscription]:
        return list_subscriptions(get_closet(self.request))

    def get_object(self) -> Any:
        return Subscription.objects.find(get_closet(self.request), self.kwargs["id"])

    def perform_destroy(self, instance: Subscription) -> None:
        unsubscribe(subscription=instance)

    @extend_schema(responses=dict.fromkeys((200, 201), SubscriptionSerializer))
    def create(self, request: Request) -> Response:
        """Add a browser or an ntfy topic. The same endpoint again is updated, and answers 200."""
        subscription, is_new = subscribe(
            closet=get_closet(request),
            site_url=request.build_absolute_uri("/"),
            **read_valid(SubscriptionSerializer, request.data),
        )
        return answer_added(SubscriptionSerializer(subscription).data, is_new=is_new)

    @extend_schema(request=None, responses=TestNoticeSerializer)
    @action(detail=True, methods=["post"])
    def test(self, request: Request, id: uuid.UUID) -> Response:
        """Send a test now. A failure is told in `error`."""
        error = send_test(subscription=self.get_object(), by=get_person(request))
        return Response(TestNoticeSerializer({"is_sent": not error, "error": error}).data)
