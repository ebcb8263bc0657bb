"""`sync/` and `device/tables/`: pulling, pushing, the days ahead and the rules."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from django.http import HttpResponse
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import (
    OpenApiParameter,
    PolymorphicProxySerializer,
    extend_schema,
    extend_schema_field,
)
from rest_framework import exceptions, parsers, serializers, status, views
from rest_framework.authentication import SessionAuthentication
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import get_closet, get_person
from accounts.models import Closet
from offline.models import Outcome, Receipt
from offline.queries import pulling
from offline.queries.outlook import load_outlook
from offline.queries.tables import FORMAT, load_tables
from offline.services.actions import ACTIONS
from offline.services.pushing import Sender, push_change, push_photo
from wardrobe.services.uploads import read_upload
from wearly_lib.api.fields import OPTIONAL_TEXT, RangeField
from wearly_lib.api.input import StrictSerializer, read_valid

USUAL_PAGE = 200
LARGEST_PAGE = 500
MOST_CHANGES = 200

_TABLE_NAMES = [table.name for table in pulling.TABLES]


class PullQuerySerializer(serializers.Serializer[Any]):
    cursor = serializers.CharField(required=False, allow_blank=True)
    limit = RangeField(1, LARGEST_PAGE, default=USUAL_PAGE)


class SyncAccountSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    email = serializers.CharField()


class DeletedRecordSerializer(serializers.Serializer[Any]):
    table = serializers.ChoiceField(_TABLE_NAMES)
    id = serializers.UUIDField()


class SyncRecordSerializer(DeletedRecordSerializer):
    """Its other fields depend on the table: docs/api/sync.md lists them."""

    change = serializers.IntegerField()
    created_at = serializers.DateTimeField()


class PullSerializer(serializers.Serializer[Any]):
    account = SyncAccountSerializer()
    records = SyncRecordSerializer(many=True)
    deletions = DeletedRecordSerializer(many=True)
    cursor = serializers.CharField()
    now = serializers.DateTimeField(help_text="By the server's clock.")
    more = serializers.BooleanField()
    reset = serializers.BooleanField(help_text="The cursor was unknown: this is the first page.")
    csrf_token = serializers.CharField(allow_null=True, help_text="For a session's pushes.")


class SyncOutlookSerializer(serializers.Serializer[Any]):
    account = SyncAccountSerializer()
    forecast_at = serializers.DateTimeField(allow_null=True)
    days = serializers.ListField(child=serializers.DictField())


@extend_schema_field(
    PolymorphicProxySerializer("SyncChange", dict(ACTIONS), resource_type_field_name="action")
)
class ChangeField(serializers.DictField):
    """Only its id is read here, so that a bad change is refused alone."""

    def to_internal_value(self, data: Any) -> Any:
        change = super().to_internal_value(data)
        try:
            return change | {"id": serializers.UUIDField().run_validation(change.get("id"))}
        except serializers.ValidationError:
            raise serializers.ValidationError("Give each change a UUID as its `id`.") from None


class _AddressedSerializer(StrictSerializer):
    account = serializers.UUIDField(help_text="Whom it is meant for, as a pull named them.")
    cursor = serializers.CharField(**OPTIONAL_TEXT)


class PushSerializer(_AddressedSerializer):
    device = serializers.UUIDField(required=False, help_text="Its edits never overtake each other.")
    sent_at = serializers.DateTimeField(required=False, help_text="By the device's clock.")
    changes = serializers.ListField(child=ChangeField())

    def to_internal_value(self, data: Any) -> Any:
        changes = data.get("changes") if isinstance(data, dict) else None
        if isinstance(changes, list) and len(changes) > MOST_CHANGES:
            raise serializers.ValidationError({"changes": [f"Send {MOST_CHANGES} at most."]})
        return super().to_internal_value(data)


class PhotoPushSerializer(_AddressedSerializer):
    id = serializers.UUIDField(help_text="The change's own.")
    item_id = serializers.UUIDField()
    photo = serializers.FileField(allow_empty_file=True)
    original_sha256 = serializers.RegexField(
        r"^[0-9a-f]{64}$", required=False, help_text="Of the original, if `photo` is a shrunk copy."
    )


class ChangeResultSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    outcome = serializers.ChoiceField(Outcome.values)
    message = serializers.CharField(allow_null=True)

    def get_fields(self) -> dict[str, Any]:
        by_field = serializers.DictField(child=serializers.ListField(child=serializers.CharField()))
        return super().get_fields() | {"errors": by_field}


class PushAnswerSerializer(serializers.Serializer[Any]):
    results = ChangeResultSerializer(many=True)
    cursor = serializers.CharField(allow_null=True, help_text="Null if none was sent.")


class SyncConflictSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField()
    code = serializers.ChoiceField(["other_account", "reset"])


_PUSH_ANSWERS = {200: PushAnswerSerializer, 409: SyncConflictSerializer}
_NEVER_CACHED = {"Cache-Control": "no-store"}


class Conflict(exceptions.APIException):
    status_code = status.HTTP_409_CONFLICT


class ChangesView(views.APIView):
    @extend_schema(parameters=[PullQuerySerializer], responses=PullSerializer)
    def get(self, request: Request) -> Response:
        """One page of what has changed since the cursor, and whose closet it is."""
        closet = get_closet(request)
        asked = read_valid(PullQuerySerializer, request.query_params.dict())
        cursor = pulling.read_cursor(asked.get("cursor"))
        answer = {
            "account": _write_account(request),
            **pulling.pull_changes(closet=closet, cursor=cursor, limit=asked["limit"]),
            "now": timezone.now(),
            # A page that was cached long ago has a token from an earlier sign-in.
            "csrf_token": None if request.auth else get_token(request._request),
        }
        return Response(answer, headers=_NEVER_CACHED)

    @extend_schema(request=PushSerializer, responses=_PUSH_ANSWERS)
    def post(self, request: Request) -> Response:
        """Apply changes in order. One that is refused does not stop the rest."""
        closet, sent = get_closet(request), read_valid(PushSerializer, request.data)
        cursor = _admit(closet, sent)
        sender = Sender(device=sent.get("device"), sent_at=sent.get("sent_at"))
        receipts = [
            push_change(closet=closet, id=change["id"], change=change, sender=sender)
            for change in sent["changes"]
        ]
        return _answer(closet, receipts=receipts, cursor=cursor)


class PhotosView(views.APIView):
    parser_classes = [parsers.MultiPartParser]

    @extend_schema(request=PhotoPushSerializer, responses=_PUSH_ANSWERS)
    def post(self, request: Request) -> Response:
        """Add a photo to an item, or start the item with it."""
        closet, sent = get_closet(request), read_valid(PhotoPushSerializer, request.data)
        cursor = _admit(closet, sent)
        receipt = push_photo(
            closet=closet,
            id=sent["id"],
            item_id=sent["item_id"],
            data=read_upload(sent["photo"]),
            sha256=sent.get("original_sha256", ""),
        )
        return _answer(closet, receipts=[receipt], cursor=cursor)


class OutlookView(views.APIView):
    @extend_schema(responses=SyncOutlookSerializer)
    def get(self, request: Request) -> Response:
        """The weather and the engagements of the coming fortnight."""
        closet = get_closet(request)
        answer = {"account": _write_account(request), **load_outlook(closet)}
        return Response(answer, headers=_NEVER_CACHED)


def _write_account(request: Request) -> dict[str, str]:
    """A primary key would not do: another site at the same address gives out the same ones."""
    return {"id": str(get_closet(request).profile.uid), "email": get_person(request).email}


def _admit(closet: Closet, sent: Mapping[str, Any]) -> pulling.Cursor | None:
    if sent["account"] != closet.profile.uid:
        problem = _("These changes were meant for another account.")
        raise Conflict({"detail": problem, "code": "other_account"})
    cursor = pulling.read_cursor(sent.get("cursor"))
    if cursor and not pulling.is_known(cursor, closet=closet):
        problem = _("This closet does not know the cursor. Pull before you push.")
        raise Conflict({"detail": problem, "code": "reset"})
    return cursor


def _answer(
    closet: Closet, *, receipts: Sequence[Receipt], cursor: pulling.Cursor | None
) -> Response:
    """The new checkpoint lets the device notice if a restored backup lacks these changes."""
    moved = cursor and str(replace(cursor, checkpoint_id=pulling.mark_checkpoint(closet).uid))
    return Response({"results": [_write_result(each) for each in receipts], "cursor": moved})


def _write_result(receipt: Receipt) -> dict[str, Any]:
    sentences = dict.fromkeys(each for listed in receipt.errors.values() for each in listed)
    return {
        "id": str(receipt.uid),
        "outcome": receipt.outcome,
        "message": " ".join(sentences) or None,
        "errors": receipt.errors,
    }


class TablesView(views.APIView):
    @extend_schema(
        parameters=[OpenApiParameter("reads", int, description="The format that is wanted.")],
        responses={200: OpenApiTypes.OBJECT, 204: None, 304: None},
    )
    def get(self, request: Request) -> HttpResponse:
        """The rules and the vocabulary as tables, for dressing with no network.

        Send the last `ETag` as `If-None-Match` to get a 304 while nothing has changed.
        If `reads` names another format, the answer is a 204. A browser must always send it, so
        that an app which has yet to be updated keeps the tables that it can read.
        """
        is_a_browser = isinstance(request.successful_authenticator, SessionAuthentication)
        if request.query_params.get("reads", "" if is_a_browser else f"{FORMAT}") != f"{FORMAT}":
            return HttpResponse(status=status.HTTP_204_NO_CONTENT)
        body, headers = load_tables(get_closet(request)), {"Cache-Control": "private, no-cache"}
        return HttpResponse(body, content_type="application/json", headers=headers)
