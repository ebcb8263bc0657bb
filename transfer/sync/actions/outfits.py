"""What a person decides about a day's outfit."""

import uuid
from collections.abc import Iterable, Mapping
from typing import Any

from rest_framework import serializers

from accounts.models import Closet
from styling.engine import WeatherPick
from styling.models import Choice
from styling.services import choices
from transfer.sync.actions.base import (
    Action,
    Ending,
    list_of_ids,
    require_item,
    resolve_ids,
    yield_to_later,
)
from wardrobe.api.wears import MAX_PIECES
from wardrobe.services.edits import Edit, list_decided_later, note_decisions
from wearly_lib.api.fields import TermField


class _OutfitAction(Action):
    date = serializers.DateField()
    key = serializers.CharField(max_length=100, help_text="As a choice or an engagement has it.")


class SettleOutfit(_OutfitAction):
    item_ids = list_of_ids(at_most=MAX_PIECES)

    def apply(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        item_ids = _write_ids(closet, sent["item_ids"])
        if overtaken := _yield_outfit(closet, sent):
            choice = _look_up_choice(closet, sent)
            return None if choice and set(choice.item_ids) == set(item_ids) else overtaken
        choices.settle_outfit(closet=closet, on=sent["date"], key=sent["key"], item_ids=item_ids)
        return None


class RejectPiece(_OutfitAction):
    item_id = serializers.UUIDField()
    outfit_ids = list_of_ids(at_most=MAX_PIECES)
    reason = serializers.CharField(default="", allow_blank=True)
    is_permanent = serializers.BooleanField(default=False)

    def apply(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        choices.record_rejection(
            item=require_item(closet, sent["item_id"]),
            on=sent["date"],
            key=sent["key"],
            outfit=_write_ids(closet, sent["outfit_ids"]),
            reason=sent["reason"],
            is_permanent=sent["is_permanent"],
        )
        return _yield_outfit(closet, sent)


class UndoStep(_OutfitAction):
    def apply(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        if (choice := _look_up_choice(closet, sent)) is None:
            return None
        # However late it is, it was not meant for a step that its device had never seen.
        if overtaken := _yield_outfit(closet, sent, even_earlier=0 < edit.seen < choice.change):
            return overtaken
        choices.undo_step(closet=closet, choice=choice)
        return None


class StartOver(_OutfitAction):
    def apply(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        choice = _look_up_choice(closet, sent)
        if overtaken := _yield_outfit(closet, sent):
            return overtaken if choice else None
        if choice:
            choices.start_over(closet=closet, choice=choice)
        note_decisions(closet, choices.name_outfit(sent["date"], sent["key"]))
        return None


class PickWeather(Action):
    date = serializers.DateField()
    pick = TermField(WeatherPick, allow_null=True)

    def apply(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        if list_decided_later(closet, f"weather {sent['date']}"):
            return yield_to_later("pick")
        pick = WeatherPick(sent["pick"]) if sent["pick"] else None
        choices.pick_weather(closet=closet, on=sent["date"], pick=pick)
        return None


def _yield_outfit(
    closet: Closet, sent: Mapping[str, Any], *, even_earlier: bool = False
) -> Ending | None:
    subject = choices.name_outfit(sent["date"], sent["key"])
    is_overtaken = list_decided_later(closet, subject, even_earlier=even_earlier)
    return yield_to_later("key") if is_overtaken else None


def _look_up_choice(closet: Closet, sent: Mapping[str, Any]) -> Choice | None:
    return Choice.objects.of(closet).filter(date=sent["date"], key=sent["key"]).first()


def _write_ids(closet: Closet, ids: Iterable[uuid.UUID]) -> list[str]:
    return [str(each) for each in resolve_ids(closet, ids)]
