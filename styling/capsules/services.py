"""Adds, changes and deletes capsules, and keeps at most one in use."""

import uuid
from collections.abc import Sequence
from typing import TypedDict

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Closet
from accounts.retries import find_retried
from styling.agenda.trips import Trip
from styling.today.queries.capsules import collect_item_ids, find_capsule_in_use
from wardrobe.models import Capsule, Item
from wardrobe.queries.items import find_items
from wardrobe.services.edits import note_decisions

MAX_CAPSULE_PIECES = 500
# What a late change from a device yields to.
IN_USE = "capsule in use"

_ItemIds = Sequence[uuid.UUID | str]


class Deleted(TypedDict):
    """All that Undo needs, in a form that a session can hold."""

    id: str
    name: str
    item_ids: list[str]
    trip_ids: list[str]
    was_in_use: bool


def add_capsule(
    *,
    closet: Closet,
    name: str,
    item_ids: _ItemIds,
    is_in_use: bool = False,
    uid: uuid.UUID | None = None,
) -> tuple[Capsule, bool]:
    """Return the capsule, and whether it is new: a retry with the same id adds nothing."""
    with closet.lock():
        if retried := find_retried(Capsule, closet=closet, uid=uid):
            return retried, False
        items = _find_pieces(closet, item_ids)
        capsule = Capsule.objects.create(closet=closet, uid=uid or uuid.uuid4(), name=name)
        capsule.items.set(items)
        if is_in_use:
            use_capsule(closet=closet, capsule=capsule)
    return capsule, True


def revise_capsule(
    *,
    capsule: Capsule,
    name: str | None = None,
    item_ids: _ItemIds | None = None,
    is_in_use: bool | None = None,
) -> Capsule:
    """None leaves that part as it is. A piece in the bin stays, for when it is restored."""
    closet = capsule.closet
    with closet.lock():
        capsule = Capsule.objects.find(closet, capsule.uid)
        if item_ids is not None:
            binned = capsule.items.exclude(binned_at=None)
            capsule.items.set([*_find_pieces(closet, item_ids), *binned])
        capsule.name = name or capsule.name
        capsule.save()
        if is_in_use:
            use_capsule(closet=closet, capsule=capsule)
        elif is_in_use is not None and capsule == find_capsule_in_use(closet):
            use_capsule(closet=closet, capsule=None)
    return capsule


def use_capsule(*, closet: Closet, capsule: Capsule | None) -> None:
    """None goes back to the whole closet."""
    with closet.lock():
        for each in Capsule.objects.of(closet):
            if each.is_in_use != (each == capsule):
                each.is_in_use = each == capsule
                each.save(update_fields=["is_in_use"])
        note_decisions(closet, IN_USE)


def delete_capsule(*, capsule: Capsule) -> Deleted:
    """Its trips keep their plans."""
    closet = capsule.closet
    with closet.lock():
        capsule = Capsule.objects.find(closet, capsule.uid)
        trips = list(Trip.objects.of(closet).filter(capsule=capsule))
        deleted = Deleted(
            id=str(capsule.uid),
            name=capsule.name,
            item_ids=sorted(collect_item_ids(capsule)),
            trip_ids=[str(trip.uid) for trip in trips],
            was_in_use=capsule == find_capsule_in_use(closet),
        )
        if deleted["was_in_use"]:
            use_capsule(closet=closet, capsule=None)
        _link(trips, to=None)
        capsule.delete()
    return deleted


def restore_capsule(*, closet: Closet, deleted: Deleted) -> Capsule:
    """It takes back neither a trip nor Today from a capsule that was chosen since."""
    with closet.lock():
        capsule, is_new = Capsule.objects.get_or_create(
            closet=closet, uid=deleted["id"], defaults={"name": deleted["name"]}
        )
        if is_new:
            capsule.items.set(Item.objects.of(closet).filter(uid__in=deleted["item_ids"]))
            trips = Trip.objects.of(closet).filter(uid__in=deleted["trip_ids"], capsule=None)
            _link(list(trips), to=capsule)
            if deleted["was_in_use"] and not find_capsule_in_use(closet):
                use_capsule(closet=closet, capsule=capsule)
    return capsule


def _link(trips: Sequence[Trip], *, to: Capsule | None) -> None:
    """One by one, because the database's own `SET NULL` would never reach a device."""
    for trip in trips:
        trip.capsule = to
        trip.save(update_fields=["capsule"])


def _find_pieces(closet: Closet, item_ids: _ItemIds) -> list[Item]:
    if not item_ids:
        raise ValidationError({"item_ids": _("Choose at least one piece.")})
    if len(item_ids) > MAX_CAPSULE_PIECES:
        raise ValidationError({"item_ids": _("Choose %d pieces at most.") % MAX_CAPSULE_PIECES})
    return find_items(closet, item_ids)
