"""Changes a trip's checklist."""

import uuid

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.retries import find_retried
from styling.models import PackingEntry, Trip
from styling.models.trip import MAX_ENTRY_LENGTH
from styling.packing.services.planning import plan_trip
from wardrobe.models import Item
from wardrobe.services.edits import note_decisions

MAX_OWN_ENTRIES = 200


def add_entry(
    *, trip: Trip, text: str = "", item: Item | None = None, uid: uuid.UUID | None = None
) -> tuple[PackingEntry, bool]:
    """Add words or an item. Return the entry, and whether it is new: nothing is listed twice."""
    text = " ".join(text.replace("\0", "").split())
    if bool(text) == bool(item):
        raise ValidationError({"text": _("Name one thing to pack.")})
    if len(text) > MAX_ENTRY_LENGTH:
        raise ValidationError({"text": _("Use %s characters at most.") % MAX_ENTRY_LENGTH})
    with trip.closet.lock():
        if retried := find_retried(PackingEntry, closet=trip.closet, uid=uid):
            if retried.trip_id != trip.pk:
                raise ValidationError({"id": _("An entry of another trip has this id.")})
            return retried, False
        entries = PackingEntry.objects.of(trip.closet).filter(trip=trip)
        entry = entries.filter(item=item, text__iexact=text).first()
        is_new = entry is None
        if is_new and entries.filter(is_own=True, is_left_out=False).count() >= MAX_OWN_ENTRIES:
            raise ValidationError({"text": _("You can add %s things at most.") % MAX_OWN_ENTRIES})
        entry = entry or PackingEntry(
            closet=trip.closet, uid=uid or uuid.uuid4(), trip=trip, item=item, text=text
        )
        entry.is_own, entry.is_left_out = True, False
        entry.save()
    return entry, is_new


def tick_entry(*, entry: PackingEntry, is_packed: bool) -> None:
    """It sets and never toggles, so a tick that is sent twice stays a tick."""
    with entry.closet.lock():
        _store(entry, field="is_packed", value=is_packed)
        note_decisions(entry.closet, f"tick {entry.uid}")


def leave_out(*, entry: PackingEntry, is_left_out: bool = True) -> None:
    """Take something off the list or put it back. The outfits follow a piece either way."""
    trip = entry.trip
    _store(entry, field="is_left_out", value=is_left_out)
    if entry.item is None:
        return
    if is_left_out:
        needs_plan = any(str(entry.item.uid) in each["item_ids"] for each in trip.outfits)
    else:
        # Asked for by name, so the plan must not drop it again.
        _store(entry, field="is_own", value=True)
        needs_plan = True
    if needs_plan:
        plan_trip(trip=trip)


def _store(entry: PackingEntry, *, field: str, value: bool) -> None:
    with entry.closet.lock():
        # A new plan may have dropped the entry since it was read.
        PackingEntry.objects.find(entry.closet, entry.uid)
        setattr(entry, field, value)
        entry.save(update_fields=[field])
