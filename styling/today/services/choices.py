"""Keeps what a person decides about an outfit: swaps, rejections, the weather, wearing it."""

import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling.agenda.trips import PackingEntry
from styling.engine import past
from styling.engine.request import Weather, WeatherPick
from styling.today.models import Choice, PickedWeather, Rejection
from styling.today.queries.days import Day, describe_part, describe_weather, load_day
from styling.today.queries.dressing import Asked, find_outfit_without, find_swapped_outfit
from styling.today.queries.outfits import Dressed
from wardrobe.models import Item, Wear
from wardrobe.queries.items import find_item, find_items
from wardrobe.services.edits import list_decided_later, note_decisions
from wardrobe.services.wears import amend_wear, record_wear

MAX_REASON_LENGTH = 200
# What one step can change, and Undo puts back.
_UNDONE = ("item_ids", "previous_ids", "stand_in_ids", "is_chosen", "is_locked", "memory")


def name_outfit(on: date, key: str) -> str:
    return f"outfit {on} {key}"


def settle_outfit(
    *,
    closet: Closet,
    on: date,
    key: str,
    item_ids: Sequence[str],
    is_chosen: bool = True,
    is_locked: bool | None = None,
    weather: Weather | None = None,
    memory: Mapping[str, str] | None = None,
    wear_id: uuid.UUID | None = None,
) -> Choice:
    """`wear_id` is the wear that the person saw the outfit as, which this then corrects.

    `memory` says what it is for, in case it is not one of the day's own.
    """
    step = _revise(closet, on=on, key=key, memory=memory, wear_id=wear_id, is_persons=is_chosen)
    with step as (choice, day):
        ids = [str(item.uid) for item in find_items(closet, item_ids)]
        # Putting on what Wearly offered does not make it the person's own, should they undo that.
        is_put_on = any(set(each.item_ids) == set(ids) for each in day.wears)
        choice.is_chosen = choice.is_chosen and bool(choice.item_ids) if is_put_on else is_chosen
        choice.is_locked = choice.is_locked if is_locked is None else is_locked
        choice.item_ids, choice.previous_ids = ids, []
        choice.memory = choice.memory | (describe_weather(weather) if weather else {})
    return choice


def choose_outfit(*, closet: Closet, dressed: Dressed, item_ids: Sequence[str]) -> Choice:
    """In place of the one that the person is looking at."""
    outfit = dressed.outfit
    return settle_outfit(
        closet=closet,
        on=outfit.on,
        key=outfit.key,
        item_ids=item_ids,
        weather=dressed.result.weather,
        wear_id=outfit.wear_id,
    )


def lock_outfit(*, closet: Closet, dressed: Dressed, is_locked: bool) -> Choice:
    """What is locked is what the person sees, with Wearly's mends."""
    outfit = dressed.outfit
    with _revise(closet, on=outfit.on, key=outfit.key) as (choice, _day):
        if not outfit.is_kept:
            choice.item_ids, choice.is_chosen = list(dressed.item_ids), False
            choice.memory = choice.memory | describe_weather(dressed.result.weather)
        if outfit.is_extra and not is_locked:
            # Only its lock told it from an outfit that was tried on a side path.
            choice.is_chosen, choice.memory = True, choice.memory | {"is_added": "yes"}
        choice.is_locked = is_locked
    return choice


def mend_outfit(*, closet: Closet, dressed: Dressed) -> Choice:
    """It stays the person's own, and locked if it was."""
    if not dressed.mend_ids:
        raise ValidationError(_("There is nothing that Wearly can mend in that outfit."))
    return choose_outfit(closet=closet, dressed=dressed, item_ids=dressed.mend_ids)


def swap_piece(*, closet: Closet, dressed: Asked, item_id: str, for_id: str = "") -> Choice:
    """With no `for_id`, each swap takes the next best in turn."""
    if str(find_item(closet, item_id).uid) not in dressed.item_ids:
        raise ValidationError({"item_id": _("That piece is not in this outfit.")})
    item_ids = find_swapped_outfit(dressed, item_id=item_id, for_id=for_id)
    if not item_ids:
        raise ValidationError(_("Nothing else that is ready can take its place today."))
    return choose_outfit(closet=closet, dressed=dressed, item_ids=item_ids)


def reject_piece(
    *, closet: Closet, dressed: Asked, item_id: str, reason: str, is_permanent: bool = False
) -> None:
    item = find_item(closet, item_id)
    rejection = past.Rejection(item_id=str(item.uid), reason=reason)
    record_rejection(
        item=item,
        on=dressed.ask.on,
        key=dressed.key,
        outfit=dressed.item_ids,
        instead=find_outfit_without(dressed, rejection=rejection)
        if dressed.outfit.item_ids
        else (),
        reason=reason,
        is_permanent=is_permanent,
        wear_id=dressed.outfit.wear_id,
    )


def record_rejection(
    *,
    item: Item,
    on: date,
    key: str,
    outfit: Sequence[str],
    reason: str,
    is_permanent: bool,
    instead: Sequence[str] = (),
    wear_id: uuid.UUID | None = None,
) -> None:
    """With nothing `instead`, Wearly goes on suggesting, and keeps what it can of the `outfit`.

    If the outfit was decided again later, this only informs taste, as after starting over.
    """
    closet = item.closet
    rejection = Rejection(
        closet=closet,
        item=item,
        date=closet.profile.today,
        reason=reason.replace("\0", "").strip()[:MAX_REASON_LENGTH],
        beside_ids=[id for id in outfit if id != str(item.uid)],
        is_permanent=is_permanent,
    )
    if list_decided_later(closet, name_outfit(on, key)):
        rejection.save()
        return
    with _revise(closet, on=on, key=key, wear_id=wear_id) as (choice, _day):
        if not choice.rejections.filter(item=item).exists():
            # What is locked is never left to drift.
            choice.item_ids = list(instead or rejection.beside_ids * choice.is_locked)
            choice.previous_ids, choice.is_chosen = list(outfit), True
            rejection.choice = choice
            rejection.save()


def wear_outfit(*, closet: Closet, dressed: Dressed, item_ids: Sequence[str]) -> Wear:
    """`item_ids` is what the person saw, which a new forecast may have changed since."""
    outfit, result = dressed.outfit, dressed.result
    with closet.lock():
        wear, _is_new = record_wear(
            closet=closet,
            items=find_items(closet, item_ids),
            on=outfit.on,
            occasion=result.occasion or "",
            event=result.event.title,
        )
        settle_outfit(closet=closet, on=outfit.on, key=outfit.key, item_ids=item_ids)
    return wear


def undo_step(*, closet: Closet, choice: Choice) -> None:
    with closet.lock():
        choice = Choice.objects.find(closet, choice.uid)
        if not (before := choice.undo):
            return
        Rejection.delete_all(closet, choice.rejections.filter(change__gt=before["change"]))
        _bind(Rejection.objects.of(closet).filter(uid__in=before.get("rejection_ids", ())), choice)
        if wear := Wear.objects.of(closet).filter(uid=before.get("wear_id")).first():
            amend_wear(
                wear=wear, items=list(Item.objects.of(closet).filter(uid__in=before["worn_ids"]))
            )
        for name in before.keys() & set(_UNDONE):
            setattr(choice, name, before[name])
        choice.undo = None
        choice.save()
        note_decisions(closet, name_outfit(choice.date, choice.key))


def start_over(*, closet: Closet, on: date, key: str) -> Choice:
    """Its rejections stop binding, unless they were made permanent, but still inform taste."""
    with _revise(closet, on=on, key=key) as (choice, _day):
        rejections = list(choice.rejections.all())
        choice.undo = {**(choice.undo or {}), "rejection_ids": [str(e.uid) for e in rejections]}
        _bind(rejections, None)
        choice.item_ids, choice.previous_ids, choice.is_locked = [], [], False
        choice.memory = {name: e for name, e in choice.memory.items() if name != "is_added"}
    return choice


def _bind(rejections: Iterable[Rejection], choice: Choice | None) -> None:
    for rejection in rejections:
        rejection.choice = choice
        rejection.save(update_fields=["choice"])


def allow_again(*, closet: Closet, rejection: Rejection) -> None:
    with closet.lock():
        Rejection.delete_all(closet, Rejection.objects.of(closet).filter(item=rejection.item_id))


def pick_weather(*, closet: Closet, on: date, pick: WeatherPick | None) -> None:
    """With no pick, the day goes back to the forecast."""
    with closet.lock():
        PickedWeather.delete_all(closet, PickedWeather.objects.of(closet).filter(date=on))
        if pick:
            PickedWeather(closet=closet, date=on, pick=pick).save()
        note_decisions(closet, f"weather {on}")


@contextmanager
def _revise(
    closet: Closet,
    *,
    on: date,
    key: str,
    memory: Mapping[str, str] | None = None,
    wear_id: uuid.UUID | None = None,
    is_persons: bool = True,
) -> Iterator[tuple[Choice, Day]]:
    """One step, which Undo takes back whole. Wearly's own never overtakes a device's."""
    if not key:
        raise ValidationError(_("Choose an occasion first."))
    with closet.lock():
        day = load_day(closet, on)
        outfit = day.find(key)
        choice, is_new = Choice.objects.of(closet).get_or_create(
            closet=closet, date=on, key=outfit.key if outfit else key
        )
        worn = next((each for each in day.wears if each.wear.uid == wear_id), None)
        choice.undo = {name: getattr(choice, name) for name in (*_UNDONE, "change")}
        choice.stand_in_ids = []
        if outfit and not outfit.is_extra:
            choice.memory = choice.memory | describe_part(outfit.part, trip=day.trip)
        elif is_new or (memory and not outfit):
            choice.memory = {"role": ""} if memory is None else dict(memory)
        yield choice, day
        ids = set(choice.item_ids)
        if worn and ids and all(set(each.item_ids) != ids for each in day.wears):
            _correct_wear(worn.wear, choice=choice)
        if day.trip and day.trip.start > closet.profile.today and choice.is_chosen:
            _add_to_list(choice, day=day)
        choice.save()
        if is_persons:
            note_decisions(closet, name_outfit(on, choice.key))


def _correct_wear(wear: Wear, *, choice: Choice) -> None:
    """A piece in the bin was not on show, so it stays."""
    before = list(wear.items.all())
    choice.item_ids = [
        *dict.fromkeys((*choice.item_ids, *(str(e.uid) for e in before if e.binned_at)))
    ]
    worn_ids = [str(item.uid) for item in before]
    choice.undo = {**(choice.undo or {}), "wear_id": str(wear.uid), "worn_ids": worn_ids}
    amend_wear(wear=wear, items=list(Item.objects.of(wear.closet).filter(uid__in=choice.item_ids)))


def _add_to_list(choice: Choice, *, day: Day) -> None:
    """There is still time to pack what the person has chosen for a day of their trip."""
    listed = PackingEntry.objects.filter(trip=day.trip, item__isnull=False).values("item")
    items = Item.objects.of(choice.closet).filter(uid__in=choice.item_ids).exclude(pk__in=listed)
    entries = [PackingEntry(closet=choice.closet, trip=day.trip, item=item) for item in items]
    if entries:
        PackingEntry.create_all(choice.closet, entries)
