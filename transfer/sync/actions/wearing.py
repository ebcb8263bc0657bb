"""Wears, laundry and packing."""

import uuid
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.models import Closet, Tombstone
from styling.models import PackingEntry
from styling.packing.services.entries import tick_entry
from transfer.sync.actions.base import (
    Action,
    Ending,
    list_of_ids,
    list_surviving,
    resolve_ids,
    yield_to_later,
)
from transfer.sync.models import Outcome
from wardrobe.api.wears import MAX_PIECES
from wardrobe.laundry import services as laundry
from wardrobe.laundry.queries import list_washables
from wardrobe.models import Item, Wash, Wear
from wardrobe.services.edits import Edit, list_decided_later, list_moved_later
from wardrobe.services.wears import delete_wear, record_wear
from wardrobe.vocabulary.terms import Availability, Occasion
from wearly_lib.api.fields import OPTIONAL_TEXT, TermField

MAX_LOAD = 1000


class RecordWear(Action):
    wear_id = serializers.UUIDField()
    item_ids = list_of_ids(at_most=MAX_PIECES)
    date = serializers.DateField()
    occasion = TermField(Occasion, **OPTIONAL_TEXT)
    event = serializers.CharField(**OPTIONAL_TEXT)

    def apply(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        (uid,) = resolve_ids(closet, [sent["wear_id"]])
        if _is_buried(closet, uid):
            return None
        items = list_surviving(closet, sent["item_ids"])
        wear, is_new = record_wear(
            closet=closet,
            items=items,
            on=sent["date"],
            occasion=sent.get("occasion") or "",
            event=sent.get("event") or "",
            uid=uid,
        )
        if is_new and list_moved_later(closet, items):
            _backdate(wear, edit)
        return None if wear.uid == uid else Ending(sent_id=uid, known_id=wear.uid)


class DeleteWear(Action):
    wear_id = serializers.UUIDField()

    def apply(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> None:
        (uid,) = resolve_ids(closet, [sent["wear_id"]])
        if wear := Wear.objects.of(closet).filter(uid=uid).first():
            delete_wear(wear=wear)
        elif not _is_buried(closet, uid):
            # After a backup is restored, another device may have yet to send the wear again.
            (change,) = closet.take_changes()
            Tombstone(closet=closet, table=Wear._meta.label_lower, uid=uid, change=change).save()


class _Load(Action):
    """Each piece that was moved later, somewhere else, stays where it is. The others move."""

    item_ids = list_of_ids(at_most=MAX_LOAD)
    to = Availability.AVAILABLE

    def apply(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        items = list_surviving(closet, sent["item_ids"])
        later = list_moved_later(closet, items)
        self.move(closet, [item for item in items if item not in later], sent, edit)
        if names := [f"“{item.name}”" for item in later if item.availability != self.to]:
            problem = _("Moved again later, somewhere else, and left there: %s.") % ", ".join(names)
            return Ending(outcome=Outcome.OVERTAKEN, errors={"item_ids": [problem]})
        return None

    def move(self, closet: Closet, items: list[Item], sent: Mapping[str, Any], edit: Edit) -> None:
        raise NotImplementedError


class PutInBasket(_Load):
    to = Availability.IN_LAUNDRY

    def move(self, closet: Closet, items: list[Item], sent: Mapping[str, Any], edit: Edit) -> None:
        laundry.put_in_basket(closet=closet, items=_list_at_hand(closet, items))


class TakeOutOfBasket(_Load):
    def move(self, closet: Closet, items: list[Item], sent: Mapping[str, Any], edit: Edit) -> None:
        laundry.take_out_of_basket(closet=closet, items=items)


class FinishWash(_Load):
    date = serializers.DateField()

    def move(self, closet: Closet, items: list[Item], sent: Mapping[str, Any], edit: Edit) -> None:
        # A wash in the future would keep every wear until then from counting.
        if sent["date"] > closet.profile.today + timedelta(days=1):
            raise ValidationError({"date": _("A wash is dated today or earlier.")})
        laundry.finish_wash(closet=closet, items=_list_at_hand(closet, items), on=sent["date"])
        # Those that have moved since were washed all the same.
        for item in set(list_surviving(closet, sent["item_ids"])) - set(items):
            wash, is_new = Wash.objects.get_or_create(closet=closet, item=item, date=sent["date"])
            if is_new:
                _backdate(wash, edit)


class UndoWash(_Load):
    date = serializers.DateField()
    to = Availability.IN_LAUNDRY

    def move(self, closet: Closet, items: list[Item], sent: Mapping[str, Any], edit: Edit) -> None:
        for wash in Wash.objects.of(closet).filter(item__in=items, date=sent["date"]):
            laundry.undo_wash(closet=closet, changes=(wash.change, wash.change))


class TickEntry(Action):
    entry_id = serializers.UUIDField()
    is_packed = serializers.BooleanField()

    def apply(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        entry = PackingEntry.objects.of(closet).filter(uid=sent["entry_id"]).first()
        if entry is None:
            raise ValidationError({"entry_id": _("This is no longer on the packing list.")})
        if list_decided_later(closet, f"tick {entry.uid}"):
            return None if entry.is_packed == sent["is_packed"] else yield_to_later("is_packed")
        tick_entry(entry=entry, is_packed=sent["is_packed"])
        return None


def _list_at_hand(closet: Closet, items: list[Item]) -> list[Item]:
    """What has since been lent or stored is passed over. If all has, the service says so."""
    return [each.described.item for each in list_washables(closet, items)] or items


def _backdate(row: Wash | Wear, edit: Edit) -> None:
    """Of a wear and a wash on one day, the later counts, so a late one takes its true place."""
    row.created_at = edit.at
    row.save(update_fields=["created_at"])


def _is_buried(closet: Closet, uid: uuid.UUID) -> bool:
    buried = Tombstone.objects.filter(closet=closet, uid=uid, table=Wear._meta.label_lower)
    return buried.exists() and not Wear.objects.of(closet).filter(uid=uid).exists()
