"""Settles which kind an item is, and adds a kind of the person's own when it is a new one."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from wardrobe.models import CustomKind, Item
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.vocabulary.entries import Kind, add_place, drop_place
from wardrobe.vocabulary.lookup import can_be_filed_under
from wardrobe.vocabulary.terms import ItemType, Slot
from wardrobe.vocabulary.words import fold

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
    return kind.type == type or kind.slot in SLOTS_BY_TYPE[type]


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
    if like.is_private and not slot:
        type = like.type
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
