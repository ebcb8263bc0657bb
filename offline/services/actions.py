"""Every change that a device can push."""

import uuid
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from accounts.models import Closet, Tombstone
from offline.models import Outcome, Receipt
from styling.agenda.trips import PackingEntry
from styling.capsules.services import IN_USE, use_capsule
from styling.engine.request import WeatherPick
from styling.planning.services.trips import tick_entry
from styling.today.models import Choice
from styling.today.queries.capsules import find_capsule_in_use, require_capsule
from styling.today.queries.days import load_day
from styling.today.services import choices
from wardrobe.api.items import ItemSerializer, check_partner
from wardrobe.api.wears import MAX_PIECES
from wardrobe.models import Item, Wash, Wear
from wardrobe.queries.wears import list_washables
from wardrobe.services import gallery, laundry, uploads, wears
from wardrobe.services.bin import bin_item, restore_item
from wardrobe.services.edits import (
    Edit,
    leave_out_fields,
    list_decided_later,
    list_moved_later,
    list_overtaken,
    merge_tags,
    note_decisions,
)
from wardrobe.services.items import add_item, update_item
from wardrobe.services.whereabouts import WHEREABOUTS
from wardrobe.vocabulary.terms import Availability, Occasion
from wearly_lib.api.fields import OPTIONAL_TEXT, RangeField, SetField, TermField
from wearly_lib.api.input import StrictSerializer, read_changes, read_valid
from wearly_lib.prices import read_price

MAX_CHANGE_NUMBER = 2**53


@dataclass(frozen=True, kw_only=True)
class Ending:
    """With a `known_id`, what the device added as `sent_id` was in the closet already."""

    outcome: Outcome = Outcome.APPLIED
    errors: Mapping[str, Sequence[str]] = field(default_factory=dict)
    sent_id: uuid.UUID | None = None
    known_id: uuid.UUID | None = None


class Action(StrictSerializer):
    """One kind of change: the fields that it takes, and the services that it calls."""

    id = serializers.UUIDField()
    action = serializers.CharField()
    made_at = serializers.DateTimeField(required=False, help_text="By the device's clock.")
    seen = RangeField(
        0, MAX_CHANGE_NUMBER, hint="It is the `change` of the record as held.", required=False
    )

    def apply(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        """Runs inside the closet's lock. No ending means that it was simply applied."""
        raise NotImplementedError


def list_of_ids(*, at_most: int) -> SetField:
    return SetField(child=serializers.UUIDField(), min_length=1, max_length=at_most)


def resolve_ids(closet: Closet, ids: Iterable[uuid.UUID]) -> list[uuid.UUID]:
    """A device goes on using its own id for a row until it has pulled the true one."""
    ids = list(ids)
    aliases = Receipt.objects.of(closet).filter(sent_id__in=ids)
    known = dict(aliases.values_list("sent_id", "known_id"))
    return [known.get(each) or each for each in ids]


def list_surviving(closet: Closet, ids: Iterable[uuid.UUID]) -> list[Item]:
    """Those in the bin too. One piece that is gone is no reason to lose the others' change."""
    items = list(Item.objects.of(closet).filter(uid__in=resolve_ids(closet, ids)))
    if not items:
        raise ValidationError({"item_ids": _("These pieces are no longer in your closet.")})
    return items


def look_up_item(closet: Closet, id: uuid.UUID) -> Item | None:
    return Item.objects.of(closet).filter(uid__in=resolve_ids(closet, [id])).first()


def require_item(closet: Closet, id: uuid.UUID) -> Item:
    if item := look_up_item(closet, id):
        return item
    raise ValidationError({"item_id": _("This item is neither in your closet nor in the bin.")})


def yield_to_later(*names: str) -> Ending:
    problem = _("This was changed again later, somewhere else, and that change stands.")
    return Ending(outcome=Outcome.OVERTAKEN, errors={name: [problem] for name in names})


def list_errors(error: ValidationError | serializers.ValidationError) -> dict[str, list[str]]:
    return {
        # PostgreSQL cannot store this character, and an unknown field's name may hold one.
        "non_field_errors" if name == NON_FIELD_ERRORS else name.replace("\0", ""): _flatten(each)
        for name, each in serializers.as_serializer_error(error).items()
    }


def _flatten(problems: Any) -> list[str]:
    if isinstance(problems, str):
        return [problems.replace("\0", "")]
    parts = problems.values() if isinstance(problems, Mapping) else problems
    return [sentence for part in parts for sentence in _flatten(part)]


@extend_schema_field({"type": "object", "description": "As `items/` takes them."})
class _Fields(serializers.DictField):
    """Read apart, so that an error is keyed by the item's own field."""


class _ItemAction(Action):
    item_id = serializers.UUIDField()
    edited_at = serializers.DateTimeField(
        required=False, help_text="From the record, to give back an edit that a restore lost."
    )


class AddItem(_ItemAction):
    def get_fields(self) -> dict[str, Any]:
        # A serializer has a `fields` of its own, so this one cannot be declared.
        return super().get_fields() | {"fields": _Fields()}

    def apply(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        if not look_up_item(closet, sent["item_id"]):
            changes = read_valid(ItemSerializer, sent["fields"])
            changes.pop("id", None)
            _settle_partner(closet, changes)
            add_item(closet=closet, changes=changes, uid=sent["item_id"])
        return None


class EditItem(AddItem):
    """Each field stands or falls alone."""

    def apply(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        item = require_item(closet, sent["item_id"])
        fields, refused = dict(sent["fields"]), dict[str, list[str]]()
        while True:
            try:
                with transaction.atomic():
                    item, errors = _edit(item, fields, edit, is_copy=item.uid != sent["item_id"])
                break
            except (ValidationError, serializers.ValidationError) as error:
                refused |= list_errors(error)
                rest = leave_out_fields(fields, names=refused)
                if not rest or rest == fields:
                    raise ValidationError(refused) from error
                fields = rest
        if errors := errors | refused:
            return Ending(outcome=Outcome.OVERTAKEN, errors=errors)
        return _leave_in_bin(item) if item.binned_at else None


class DeleteItem(_ItemAction):
    def apply(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        item = look_up_item(closet, sent["item_id"])
        # Under another id, what was deleted is a second copy of a photo, and not the item.
        if item is None or item.uid != sent["item_id"]:
            return None
        if overtaken := list_overtaken(item, names=["binned_at"], edit=edit):
            return None if item.binned_at else yield_to_later(*overtaken)
        bin_item(item=item, edit=edit)
        return None


class RestoreItem(_ItemAction):
    def apply(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        item = require_item(closet, sent["item_id"])
        if overtaken := list_overtaken(item, names=["binned_at"], edit=edit):
            return yield_to_later(*overtaken) if item.binned_at else None
        gallery.restore_from_bin(item=item, edit=edit)
        return None


def add_photo(*, closet: Closet, item_id: uuid.UUID, data: bytes, sha256: str) -> Ending:
    """Give the photo to this item, or start the item with it."""
    item = look_up_item(closet, item_id)
    if item is None:
        item, _is_new = uploads.add_item_from_photo(
            closet=closet, data=data, uid=item_id, sha256=sha256
        )
        return Ending() if item.uid == item_id else Ending(sent_id=item_id, known_id=item.uid)
    if item.photos.filter(sha256=sha256).exists():
        return Ending()
    if not item.binned_at:
        uploads.add_photo_to_item(item=item, data=data)
        return Ending()
    with closet.lock():
        restore_item(item=item)
        uploads.add_photo_to_item(item=item, data=data)
        return _leave_in_bin(item)


def _settle_partner(closet: Closet, changes: dict[str, Any], *, item: Item | None = None) -> None:
    if changes.get("linked_id"):
        (changes["linked_id"],) = resolve_ids(closet, [changes["linked_id"]])
    check_partner(closet, changes, item=item)


def _edit(
    item: Item, fields: Mapping[str, Any], edit: Edit, *, is_copy: bool
) -> tuple[Item, dict[str, Sequence[str]]]:
    """Return the item, and why each field that yielded did so."""
    changes = read_changes(ItemSerializer, _read_typed_price(item, fields))
    overtaken = set(list_overtaken(item, names=changes, edit=edit))
    if (moves := WHEREABOUTS & changes.keys()) and list_moved_later(item.closet, [item]):
        overtaken |= moves
    tags = changes.get("tags")
    if tags is not None and (merged := merge_tags(item, tags=tags, edit=edit)) is not None:
        changes["tags"] = merged
        overtaken.discard("tags")
    errors = dict(yield_to_later(*sorted(overtaken)).errors)
    if is_copy:
        # It was typed on what looked like a new item, so it may only fill what is blank.
        own = [
            name for name, last in item.last_edits.items() if last["device"] == edit.device != ""
        ]
        taken = leave_out_fields(dict.fromkeys(item.set_by_person), names=own)
        problem = _("This photo was already “%s”, which keeps the details that it had.") % item.name
        blank = leave_out_fields(changes, names=taken)
        errors |= {name: [problem] for name in changes if name not in blank}
    if "price" in errors and "currency" not in fields:
        changes.pop("currency", None)
    if changes := leave_out_fields(changes, names=errors):
        _settle_partner(item.closet, changes, item=item)
        item = update_item(item=item, changes=changes, edit=edit, even_in_bin=True)
    return item, errors


def _read_typed_price(item: Item, fields: Mapping[str, Any]) -> dict[str, Any]:
    """As the item's form reads it: `€60` sets the currency too."""
    if not (isinstance(text := fields.get("price"), str) and text.strip()):
        return dict(fields)
    likely = (str(fields.get("currency") or item.currency), item.closet.profile.currency)
    try:
        price, currency = read_price(" ".join(text.split()), likely=likely)
    except ValidationError as error:
        raise ValidationError({"price": error}) from error
    return {**fields, "price": price} | ({"currency": currency} if currency else {})


def _leave_in_bin(item: Item) -> Ending:
    """Its time there starts again, or it might be gone before the person had heard of this."""
    bin_item(item=item)
    problem = _("This item was deleted somewhere else. It is in the bin, with your change.")
    return Ending(outcome=Outcome.IN_BIN, errors={"item_id": [problem]})


class _OutfitAction(Action):
    date = serializers.DateField()
    key = serializers.CharField(max_length=100, help_text="As a choice or an engagement has it.")

    def apply(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        # The day may have changed since the device last heard of it.
        outfit = load_day(closet, sent["date"]).find(sent["key"])
        return self.decide(closet, {**sent, "key": outfit.key} if outfit else sent, edit)

    def decide(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        raise NotImplementedError


class _OutfitChange(_OutfitAction):
    wear_id = serializers.UUIDField(
        required=False, help_text="If the outfit was shown as worn, the wear to correct."
    )


class SettleOutfit(_OutfitChange):
    item_ids = list_of_ids(at_most=MAX_PIECES)
    role = serializers.CharField(
        required=False, max_length=100, allow_blank=True, help_text="As its engagement has it."
    )

    def decide(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        item_ids = _write_ids(closet, sent["item_ids"])
        if overtaken := _yield_outfit(closet, sent):
            choice = _look_up_choice(closet, sent)
            return None if choice and set(choice.item_ids) == set(item_ids) else overtaken
        choices.settle_outfit(
            closet=closet,
            on=sent["date"],
            key=sent["key"],
            item_ids=item_ids,
            memory={"role": sent["role"]} if "role" in sent else {},
            wear_id=sent.get("wear_id"),
        )
        return None


class RejectPiece(_OutfitChange):
    item_id = serializers.UUIDField()
    outfit_ids = list_of_ids(at_most=MAX_PIECES)
    item_ids = SetField(
        child=serializers.UUIDField(),
        max_length=MAX_PIECES,
        default=list,
        help_text="What the outfit becomes, if it was settled.",
    )
    reason = serializers.CharField(default="", allow_blank=True)
    is_permanent = serializers.BooleanField(default=False)

    def decide(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        choices.record_rejection(
            item=require_item(closet, sent["item_id"]),
            on=sent["date"],
            key=sent["key"],
            outfit=_write_ids(closet, sent["outfit_ids"]),
            instead=_write_ids(closet, sent["item_ids"]),
            reason=sent["reason"],
            is_permanent=sent["is_permanent"],
            wear_id=sent.get("wear_id"),
        )
        return _yield_outfit(closet, sent)


class UndoStep(_OutfitAction):
    def decide(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        if (choice := _look_up_choice(closet, sent)) is None:
            return None
        # However late it is, it was not meant for a step that its device had never seen.
        if overtaken := _yield_outfit(closet, sent, even_earlier=0 < edit.seen < choice.change):
            return overtaken
        choices.undo_step(closet=closet, choice=choice)
        return None


class StartOver(_OutfitAction):
    def decide(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        choice = _look_up_choice(closet, sent)
        if overtaken := _yield_outfit(closet, sent):
            return overtaken if choice and not choice.is_blank else None
        if choice:
            choices.start_over(closet=closet, on=choice.date, key=choice.key)
        note_decisions(closet, choices.name_outfit(sent["date"], sent["key"]))
        return None


class UseCapsule(Action):
    capsule_id = serializers.UUIDField(allow_null=True, help_text="Null stops using any.")

    def apply(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        capsule = require_capsule(closet, sent["capsule_id"]) if sent["capsule_id"] else None
        if list_decided_later(closet, IN_USE):
            return None if capsule == find_capsule_in_use(closet) else yield_to_later("capsule_id")
        use_capsule(closet=closet, capsule=capsule)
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
        wear, is_new = wears.record_wear(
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
            wears.delete_wear(wear=wear)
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


ACTIONS: dict[str, type[Action]] = {
    "add_item": AddItem,
    "edit_item": EditItem,
    "delete_item": DeleteItem,
    "restore_item": RestoreItem,
    "record_wear": RecordWear,
    "delete_wear": DeleteWear,
    "put_in_basket": PutInBasket,
    "take_out_of_basket": TakeOutOfBasket,
    "finish_wash": FinishWash,
    "undo_wash": UndoWash,
    "tick_entry": TickEntry,
    "settle_outfit": SettleOutfit,
    "reject_piece": RejectPiece,
    "undo_step": UndoStep,
    "start_over": StartOver,
    "pick_weather": PickWeather,
    "use_capsule": UseCapsule,
}
