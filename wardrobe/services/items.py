"""Adds and edits items. Whatever passes through here counts as set by the person."""

import uuid
from collections.abc import Mapping, Sequence
from math import dist
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q
from django.utils.translation import gettext as _
from PIL import ImageColor

from accounts.models import Closet
from accounts.retries import find_retried
from wardrobe.models import CustomKind, Item, Wash
from wardrobe.queries.items import describe_item
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.edits import Edit, note_edit
from wardrobe.services.guesses import apply_attributes, compose_name
from wardrobe.services.room import ItemRoom
from wardrobe.services.whereabouts import follow_through
from wardrobe.vocabulary.lookup import Kind, Vocabulary, add_place, can_be_filed_under, drop_place
from wardrobe.vocabulary.terms import Availability, ClassificationStatus, ItemType, Slot, fold

MAX_COLORS = 3

_WEIGHTS = {1: (1.0,), 2: (0.7, 0.3), 3: (0.6, 0.25, 0.15)}


def read_colors(
    text: str, *, vocabulary: Vocabulary, current: Sequence[dict[str, Any]] = ()
) -> list[dict[str, Any]]:
    """Read `navy` or `white/gold`. Naming the main colour again keeps what a photo measured."""
    names = [" ".join(part.lower().split()) for part in text.split("/") if part.strip()]
    named = [_describe(name, vocabulary) for name in names[:MAX_COLORS]]
    if len(named) == 1 and current and current[0]["name"] == named[0]["name"]:
        return list(current)
    weights = _WEIGHTS.get(len(named), ())
    return [color | {"weight": weight} for color, weight in zip(named, weights, strict=True)]


def _describe(name: str, vocabulary: Vocabulary) -> dict[str, Any]:
    """The person's own word is kept, even one that the vocabulary lacks."""
    if known := vocabulary.find_color(name):
        return {"name": name, "basic": known.basic.value, "hex": known.hex}
    web_name = fold(name).replace(" ", "")
    if web_name in ImageColor.colormap and vocabulary.colors:
        rgb = ImageColor.getrgb(web_name)
        near = min(vocabulary.colors, key=lambda each: dist(rgb, ImageColor.getrgb(each.hex)))
        return {"name": name, "basic": near.basic.value, "hex": "#" + bytes(rgb).hex()}
    if mentioned := vocabulary.infer_color(name):
        return {"name": name, "basic": mentioned.basic.value, "hex": mentioned.hex}
    return {"name": name, "basic": None, "hex": None}


MAX_CUSTOM_KINDS = 500

_LAYERS = frozenset({Slot.MID_LAYER, Slot.JACKET, Slot.COAT})
SLOTS_BY_TYPE = {
    ItemType.TOP: frozenset({Slot.UPPER, Slot.MID_LAYER, Slot.JACKET}),
    ItemType.BOTTOM: frozenset({Slot.LOWER, Slot.ONE_PIECE}),
    ItemType.DRESS: frozenset({Slot.ONE_PIECE}),
    ItemType.OUTERWEAR: _LAYERS,
    ItemType.ACTIVEWEAR: _LAYERS | {Slot.UPPER, Slot.LOWER, Slot.ONE_PIECE},
    ItemType.SHOES: frozenset({Slot.SHOES}),
    ItemType.ACCESSORY: frozenset({Slot.ACCESSORY}),
}


def can_be(kind: Kind, *, type: ItemType) -> bool:
    """A cardigan may be filed as a top or as outerwear, but boots are never a dress."""
    if kind.is_private:
        return can_be_filed_under(kind, type)
    return can_be_filed_under(kind, type) or kind.slot in SLOTS_BY_TYPE[type]


def find_meant_kind(word: str, *, type: ItemType | None, vocabulary: Vocabulary) -> Kind | None:
    """The type can say which is meant: a kimono that is filed under outerwear is no robe."""
    kind = vocabulary.find_kind(word)
    if kind and type and not can_be(kind, type=type):
        return vocabulary.find_kind(f"{type} {word}") or kind
    return kind


def choose_type(slot: Slot) -> ItemType:
    by_slot = {Slot.ONE_PIECE: ItemType.DRESS, Slot.JACKET: ItemType.OUTERWEAR}
    return by_slot.get(slot) or next(t for t, slots in SLOTS_BY_TYPE.items() if slot in slots)


def obtain_kind(*, item: Item, name: str, type: ItemType | None, slot: Slot | None) -> Kind:
    """Add a kind to the item's closet, without changing where any other item is worn."""
    closet = item.closet
    if not fold(name):
        raise ValidationError({"kind": _("A kind needs at least one letter or digit.")})
    if "\0" in name:
        raise ValidationError({"kind": _("A kind’s name cannot hold a null character.")})
    type = type or (choose_type(slot) if slot else None)
    if type is None:
        raise ValidationError({"type": _("“%s” is a new kind, so say what type it is.") % name})
    vocabulary = load_vocabulary(closet)
    like = vocabulary.infer_kind(name=name, type=type)
    if not slot and like.slot not in SLOTS_BY_TYPE[type]:
        # Such as swimwear, which is filed with the clothes and worn under them.
        type = choose_type(like.slot)
    slot = slot or like.slot
    if slot not in SLOTS_BY_TYPE[type]:
        problem = _("An item of type %(type)s cannot be worn as %(slot)s.")
        raise ValidationError({"slot": problem % {"type": type, "slot": slot.label.lower()}})
    if CustomKind.objects.of(closet).count() >= MAX_CUSTOM_KINDS:
        raise ValidationError({"kind": _("A closet can add %d kinds at most.") % MAX_CUSTOM_KINDS})
    own_name, known = name.lower()[:60], vocabulary.find_kind(name)
    if known and known.slot != slot and not known.is_private:
        others = Item.objects.of(closet).filter(kind=known.name).exclude(uid=item.uid)
        is_taken = load_vocabulary().find_kind(name) or others.exists() or drop_place(name) != name
        own_name = add_place(own_name, slot) if is_taken else known.name
    CustomKind.objects.update_or_create(
        closet=closet, name=own_name, defaults={"type": type, "slot": slot}
    )
    return load_vocabulary(closet).resolve_kind(kind=own_name, name="", type=type)


# Values by the API's field names. A null or blank one returns the field to its default.
Changes = Mapping[str, Any]

_SETTLED_APART = frozenset({"color", "kind", "slot", "type"})


def add_item(
    *, closet: Closet, changes: Changes, uid: uuid.UUID | None = None
) -> tuple[Item, bool]:
    """Return the item, and whether it is new: a retry with the same `uid` adds nothing."""
    with closet.lock():
        if existing := find_retried(Item, closet=closet, uid=uid):
            return existing, False
        item = build_item(closet=closet, changes=changes, uid=uid)
        if not item.type:
            raise ValidationError({"type": _("Say what type of item this is.")})
        ItemRoom(closet).take()
        item.save()
    return item, True


def build_item(
    *,
    closet: Closet,
    changes: Changes,
    uid: uuid.UUID | None = None,
    vocabulary: Vocabulary | None = None,
) -> Item:
    """An unsaved item. Call it inside the closet's lock, since a new kind is saved at once."""
    item = Item(closet=closet, uid=uid or uuid.uuid4())
    _apply(item, follow_through(item, changes), vocabulary=vocabulary or load_vocabulary(closet))
    return item


def update_item(
    *, item: Item, changes: Changes, edit: Edit | None = None, even_in_bin: bool = False
) -> Item:
    """Return the item as it now stands. Saying what it is also ends its review."""
    with item.closet.lock():
        items = Item.objects.all() if even_in_bin else Item.objects.kept()
        item = items.find(item.closet, item.uid)
        was_in_laundry = item.availability == Availability.IN_LAUNDRY
        amend_item(
            item, changes=changes, edit=edit or Edit(), vocabulary=load_vocabulary(item.closet)
        )
        if was_in_laundry and item.availability == Availability.AVAILABLE:
            Wash.objects.get_or_create(
                closet=item.closet, item=item, date=item.closet.profile.today
            )
        item.save()
    return item


def amend_item(item: Item, *, changes: Changes, edit: Edit, vocabulary: Vocabulary) -> Vocabulary:
    """Change it without saving. Return the vocabulary, which may have gained a kind."""
    changes = follow_through(item, changes)
    note_edit(item, names=changes, edit=edit, vocabulary=vocabulary)
    if changes.get("type") or changes.get("kind"):
        item.classification_status = ClassificationStatus.DONE
    return _apply(item, changes, vocabulary=vocabulary)


def add_tag(*, item: Item, tag: str) -> Item:
    with item.closet.lock():
        tags = describe_item(Item.objects.kept().find(item.closet, item.uid)).tags
        return update_item(item=item, changes={"tags": list(dict.fromkeys([*tags, tag]))})


def link_as_suit(*, item: Item, partner: Item | None) -> None:
    """Make two pieces be worn together, and with no others. With no partner, undo the link."""
    uids = [each.uid for each in (item, partner) if each]
    with item.closet.lock():
        linked = Item.objects.of(item.closet).exclude(linked_id=None)
        for former in linked.filter(Q(uid__in=uids) | Q(linked_id__in=uids)):
            update_item(item=former, changes={"linked_id": None}, even_in_bin=True)
        if partner:
            update_item(item=item, changes={"linked_id": partner.uid})


def _apply(item: Item, changes: Changes, *, vocabulary: Vocabulary) -> Vocabulary:
    for name in changes.keys() - _SETTLED_APART:
        field = Item._meta.get_field(name)
        value = changes[name]
        setattr(item, name, field.get_default() if value is None else value)  # type: ignore[union-attr]
    chosen = {name for name, value in changes.items() if value not in (None, "")} - {"slot"}
    item.set_by_person = sorted(set(item.set_by_person) - changes.keys() | chosen)
    if _settle_kind(item, changes, vocabulary=vocabulary):
        vocabulary = load_vocabulary(item.closet)
    if changes.keys() & {"kind", "type"}:
        apply_attributes(item, vocabulary=vocabulary)
    _settle_color(item, changes, vocabulary=vocabulary)
    if item.price is not None and not item.currency:
        item.currency = item.closet.profile.currency
    if "name" not in item.set_by_person:
        item.name = compose_name(item, vocabulary=vocabulary)
    return vocabulary


def _settle_kind(item: Item, changes: Changes, *, vocabulary: Vocabulary) -> bool:
    """Keep type and kind in step. Return whether the closet's own kinds may have changed."""
    type = ItemType(changes["type"]) if changes.get("type") else None
    former_type = ItemType(item.type) if item.type else None
    slot = Slot(changes["slot"]) if changes.get("slot") else None
    stated = changes.get("kind") or (item.kind if slot else "")
    if not stated:
        _infer_kind(item, changes, type=type or former_type, vocabulary=vocabulary)
        return False
    kind = find_meant_kind(stated, type=None if slot else type, vocabulary=vocabulary)
    # Alone, a synonym stands for its kind. With a slot, it is the person's own word: a sari.
    is_new = not kind or bool(slot and (slot, fold(stated)) != (kind.slot, fold(kind.name)))
    if kind is None or is_new:
        hint = type or (None if slot else former_type)
        kind = obtain_kind(item=item, name=stated, type=hint, slot=slot)
    if type and not can_be(kind, type=type):
        problem = _("The kind “%(kind)s” belongs to the type %(own)s, not %(type)s.")
        raise ValidationError(
            {"kind": problem % {"kind": kind.name, "own": kind.type, "type": type}}
        )
    if type or kind.name != item.kind or is_new:
        item.type = type or kind.type
    item.kind = kind.name
    return is_new


def _infer_kind(
    item: Item, changes: Changes, *, type: ItemType | None, vocabulary: Vocabulary
) -> None:
    if type is None:
        return
    kind = vocabulary.find_kind(item.kind)
    is_chosen = "kind" in item.set_by_person
    still_fits = kind and (can_be(kind, type=type) if is_chosen else type == item.type)
    named = vocabulary.infer_kind(name=item.name if "name" in item.set_by_person else "", type=type)
    # A photo's guess says more than a name does, except of the kinds that no photo is taken for.
    follows_name = "name" in changes and not is_chosen and not (item.cover_id and named.is_daywear)
    if not still_fits or follows_name or "kind" in changes:
        item.kind = named.name
        item.set_by_person = [each for each in item.set_by_person if each != "kind"]
    item.type = type


def _settle_color(item: Item, changes: Changes, *, vocabulary: Vocabulary) -> None:
    if "color" in changes:
        named = read_colors(changes["color"] or "", vocabulary=vocabulary, current=item.colors)
        item.colors = named or (item.cover.colors if item.cover else [])
    elif "name" in changes and "color" not in item.set_by_person and not item.cover_id:
        mentioned = vocabulary.infer_color(item.name)
        item.colors = read_colors(mentioned.name if mentioned else "", vocabulary=vocabulary)
