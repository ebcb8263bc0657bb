"""Moves pieces into the basket and back."""

from collections.abc import Sequence
from datetime import date

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Closet
from accounts.services.profile import update_profile
from wardrobe.models import BasketEntry, Item, Wash
from wardrobe.queries import wears
from wardrobe.services.edits import list_moved_later, name_laundry, note_decisions
from wardrobe.vocabulary.terms import Availability


def configure_laundry(
    *, closet: Closet, tracks_laundry: bool | None = None, wash_day: int | None = None
) -> None:
    """None leaves a setting as it is."""
    profile = closet.profile
    with closet.lock():
        keep_wash_day(closet=closet)
        weekday = profile.wash_day if wash_day is None else wash_day
        changes: dict[str, object] = {"wash_day": weekday, "laundry_tended_on": profile.today}
        if tracks_laundry and not profile.tracks_laundry:
            # Counting years of wears would make the whole closet due at once.
            since = wears.find_last_wash_day(profile.today, weekday=weekday)
            changes |= {"tracks_laundry": True, "laundry_since": since}
        elif tracks_laundry is False:
            # No wash day will come for them now.
            take_out_of_basket(closet=closet, items=wears.list_sent_by_wearing(closet))
            changes |= {"tracks_laundry": False}
        update_profile(closet=closet, changes=changes)


def put_in_basket(*, closet: Closet, items: Sequence[Item]) -> None:
    with closet.lock():
        moved = _move(closet, _check_at_hand(closet, items), to=Availability.IN_LAUNDRY)
        _drop_entries(closet, moved)


def take_out_of_basket(*, closet: Closet, items: Sequence[Item]) -> None:
    """Unwashed, so their wears still count."""
    with closet.lock():
        _drop_entries(closet, _move(closet, items, to=Availability.AVAILABLE))


def finish_wash(
    *, closet: Closet, items: Sequence[Item] | None = None, on: date | None = None
) -> list[Wash]:
    """Wash these pieces, or else the whole basket."""
    on = on or closet.profile.today
    with closet.lock():
        items = wears.list_basket(closet) if items is None else _check_at_hand(closet, items)
        note_decisions(closet, *map(name_laundry, items))
        return _wash(closet, items, on=on)


def undo_wash(*, closet: Closet, changes: tuple[int, int]) -> None:
    """`changes` are the first and last change numbers of the washes."""
    with closet.lock():
        washes = Wash.objects.of(closet).filter(change__range=changes).select_related("item")
        _move(closet, [wash.item for wash in washes], to=Availability.IN_LAUNDRY)
        Wash.delete_all(closet, washes)


def send_due_to_basket(*, closet: Closet, items: Sequence[Item], worn_on: date) -> None:
    """A wear from before the last wash day sends nothing: that basket has been and gone."""
    profile = closet.profile
    last_wash_day = wears.find_last_wash_day(profile.today, weekday=profile.wash_day)
    if not profile.tracks_laundry or worn_on < last_wash_day:
        return
    due = [each.described.item for each in wears.list_washables(closet, items) if each.cycle.is_due]
    later = list_moved_later(closet, due)
    moved = _move(closet, [item for item in due if item not in later], to=Availability.IN_LAUNDRY)
    _drop_entries(closet, moved)
    BasketEntry.create_all(closet, [BasketEntry(closet=closet, item=item) for item in moved])


def recall_from_basket(*, closet: Closet, items: Sequence[Item]) -> None:
    """After a wear is undone, bring back those of its pieces that are no longer due."""
    if closet.profile.tracks_laundry:
        sent = wears.list_washables(closet, set(items) & set(wears.list_sent_by_wearing(closet)))
        fresh = [each.described.item for each in sent if not each.cycle.is_due]
        take_out_of_basket(closet=closet, items=fresh)


def keep_wash_day(*, closet: Closet) -> None:
    """Bring the basket back if a wash day has begun since the last time that this ran."""
    if (wash_day := _find_untended_wash_day(closet)) is None:
        return
    with closet.lock():
        closet.profile.refresh_from_db(fields=["laundry_tended_on"])
        if _find_untended_wash_day(closet):
            _wash(closet, wears.list_basket(closet), on=wash_day)
            update_profile(closet=closet, changes={"laundry_tended_on": wash_day})


def keep_wash_days() -> None:
    for closet in Closet.objects.filter(profile__tracks_laundry=True).select_related("profile"):
        keep_wash_day(closet=closet)


def _find_untended_wash_day(closet: Closet) -> date | None:
    profile = closet.profile
    wash_day = wears.find_last_wash_day(profile.today, weekday=profile.wash_day)
    is_untended = profile.tracks_laundry and wash_day > (profile.laundry_tended_on or date.min)
    return wash_day if is_untended else None


def _wash(closet: Closet, items: Sequence[Item], *, on: date) -> list[Wash]:
    """Wash day calls this alone: it is nobody's decision, so no late change yields to it."""
    Wash.delete_all(closet, Wash.objects.of(closet).filter(item__in=items, date=on))
    washes = [Wash(closet=closet, item=item, date=on) for item in items]
    Wash.create_all(closet, washes)
    _shift(closet, items, to=Availability.AVAILABLE)
    return washes


def _check_at_hand(closet: Closet, items: Sequence[Item]) -> Sequence[Item]:
    at_hand = {each.described.item for each in wears.list_washables(closet, items)}
    if away := [item for item in items if item not in at_hand]:
        raise ValidationError({"item_ids": _("“%s” is lent, stored or retired.") % away[0].name})
    return items


def _move(closet: Closet, items: Sequence[Item], *, to: Availability) -> list[Item]:
    note_decisions(closet, *map(name_laundry, items))
    return _shift(closet, items, to=to)


def _shift(closet: Closet, items: Sequence[Item], *, to: Availability) -> list[Item]:
    """Only ever between the closet and the basket. Return those that did move."""
    source = Availability.IN_LAUNDRY if to == Availability.AVAILABLE else Availability.AVAILABLE
    keys = [item.pk for item in items]
    moved = list(Item.objects.of(closet).filter(pk__in=keys, availability=source))
    for item, change in zip(moved, closet.take_changes(len(moved)), strict=True):
        item.availability, item.change = to, change
    Item.objects.bulk_update(moved, ["availability", "change"])
    return moved


def _drop_entries(closet: Closet, items: Sequence[Item]) -> None:
    BasketEntry.delete_all(closet, BasketEntry.objects.of(closet).filter(item__in=items))
