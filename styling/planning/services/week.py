"""Plans a week and changes single days of it, or refuses with what to do instead.

A week is read before the closet is locked, because reading it may wait for a forecast.
"""

from collections.abc import Sequence
from datetime import date, timedelta

from django.core.exceptions import ValidationError
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling import engine
from styling.planning.queries import week as weeks
from styling.planning.queries.week import Day, Opening, load_day
from styling.today.models import Choice
from styling.today.services.choices import name_outfit, settle_outfit, undo_step
from wardrobe.models import Wear
from wardrobe.queries.items import find_items
from wardrobe.services.edits import note_decisions
from wardrobe.services.wears import record_wear
from wardrobe.vocabulary.terms import Availability, Occasion

PLANNING_REACH = timedelta(days=366)


def check_reach(on: date, *, closet: Closet, field: str = "date") -> date:
    if abs(on - closet.profile.today) > PLANNING_REACH:
        raise ValidationError({field: _("Choose a date within a year of today.")})
    return on


def _check_ahead(on: date, *, closet: Closet, field: str = "date") -> date:
    if on < closet.profile.today:
        raise ValidationError({field: _("That day has passed. Add it to the journal instead.")})
    return check_reach(on, closet=closet, field=field)


def _check_planned(opening: Opening) -> Opening:
    if not opening.item_ids:
        raise ValidationError({"date": _("Nothing is planned for %s yet.") % _name_day(opening)})
    return opening


def _check_free(opening: Opening) -> Opening:
    if opening.wear:
        raise ValidationError({"date": _("That outfit is already worn.")})
    if opening.is_locked:
        raise ValidationError({"date": _("%s is locked. Unlock it first.") % _name_day(opening)})
    return opening


def _check_wearable(item_ids: Sequence[str], *, opening: Opening) -> None:
    """Today would quietly put other pieces in the place of these, so say so now."""
    rejected = {each.item_id for each in opening.request.rejections}
    for piece in (each for each in opening.request.closet if each.id in item_ids):
        words = {"name": piece.name, "day": _name_day(opening)}
        if piece.availability != Availability.AVAILABLE:
            raise ValidationError(
                {"item_ids": _("“%(name)s” is not available on %(day)s.") % words}
            )
        if piece.id in rejected:
            raise ValidationError(
                {"item_ids": _("You turned “%(name)s” down for %(day)s.") % words}
            )
    if problem := engine.explain_outfit(opening.request, item_ids).error:
        raise ValidationError({"item_ids": problem})


def _name_day(opening: Opening) -> str:
    return date_format(opening.on, "l")


def plan_week(*, closet: Closet, start: date, again: bool = False) -> list[Choice]:
    """Fill what is open, or `again` also what is neither locked nor worn. Return what changed."""
    week = weeks.load_week(closet, start=check_reach(start, closet=closet, field="start"))
    openings = [each for each in week.ahead if not (each.is_locked if again else each.item_ids)]
    chosen = list(weeks.choose_outfits(week, openings))
    with closet.lock():
        return [_settle(closet, opening, weeks.list_ids(outfit)) for opening, outfit in chosen]


def plan_another(*, closet: Closet, on: date, key: str = "") -> Choice:
    week = load_day(closet, on=_check_ahead(on, closet=closet))
    opening = _check_free(week.find(on, key))
    if not (outfit := weeks.choose_another(week, opening)):
        raise ValidationError(_("Your closet has no other outfit for that day."))
    return _settle(closet, opening, weeks.list_ids(outfit))


def exchange_outfits(
    *, closet: Closet, on: date, with_date: date, key: str = "", with_key: str = ""
) -> list[Choice]:
    _check_ahead(on, closet=closet)
    _check_ahead(with_date, closet=closet, field="with_date")
    first = _check_free(load_day(closet, on=on).find(on, key))
    second = _check_free(load_day(closet, on=with_date).find(with_date, with_key))
    if (first.on, first.key) == (second.on, second.key):
        raise ValidationError({"with_date": _("Choose a different day.")})
    for giver, taker in ((first, second), (second, first)):
        _check_wearable(_check_planned(giver).item_ids, opening=taker)
    with closet.lock():
        return [_settle(closet, first, second.item_ids), _settle(closet, second, first.item_ids)]


def plan_outfit(*, closet: Closet, on: date, item_ids: Sequence[str], occasion: str = "") -> Choice:
    """Put exactly these pieces on a day and lock it, so that planning again leaves them there."""
    (day,) = load_day(closet, on=_check_ahead(on, closet=closet)).days
    ids = [str(item.uid) for item in find_items(closet, item_ids)]
    opening = _match(day, occasion=occasion)
    _check_wearable(ids, opening=opening)
    with closet.lock():
        _set_lock([each for each in day.openings if each is not opening], is_locked=True)
        return _settle_with_lock(closet, opening, ids, is_locked=True)


def lock_day(*, closet: Closet, on: date, is_locked: bool, key: str = "") -> list[Choice]:
    """Or only the outfit with that `key`. If an outfit leaves the day, return what to undo."""
    (day,) = load_day(closet, on=check_reach(on, closet=closet)).days
    if is_locked and not any(each.item_ids for each in day.openings):
        raise ValidationError({"date": _("Nothing is planned for that day yet.")})
    openings = [each for each in day.openings if key in ("", each.key)]
    with closet.lock():
        if not is_locked and any(each.engagement.is_former for each in openings):
            locked = (each for each in openings if each.is_locked)
            return [_settle_with_lock(closet, e, e.item_ids, is_locked=False) for e in locked]
        _set_lock(openings, is_locked=is_locked)
    return []


def wear_planned(*, closet: Closet, on: date, key: str = "") -> Wear:
    if on > closet.profile.today:
        raise ValidationError({"date": _("That day has not come yet.")})
    opening = _check_planned(load_day(closet, on=check_reach(on, closet=closet)).find(on, key))
    event = opening.title if opening.engagement.event_id else ""
    return _wear(
        closet, opening, opening.item_ids, occasion=opening.engagement.occasion, event=event
    )


def wear_today(
    *, closet: Closet, item_ids: Sequence[str], occasion: str = "", event: str = ""
) -> Wear:
    """Record these pieces as worn, and show them on Today unless it has a worn outfit there."""
    (day,) = load_day(closet, on=closet.profile.today).days
    return _wear(closet, _match(day, occasion=occasion), item_ids, occasion=occasion, event=event)


def undo_planning(*, closet: Closet, changes: tuple[int, int]) -> None:
    """Step back the choices with these change numbers, which leaves any touched since."""
    with closet.lock():
        for choice in list(Choice.objects.of(closet).filter(change__range=changes)):
            if choice.undo and "is_locked" in choice.undo:
                choice.is_locked = choice.undo["is_locked"]
                choice.save(update_fields=["is_locked"])
            undo_step(closet=closet, choice=choice)


def _wear(
    closet: Closet, opening: Opening, ids: Sequence[str], *, occasion: str, event: str
) -> Wear:
    with closet.lock():
        items = find_items(closet, ids)
        wear, _is_new = record_wear(
            closet=closet, items=items, on=opening.on, occasion=occasion, event=event
        )
        # A piece whose kind is not known yet can be logged, but Today cannot show it.
        if not (opening.wear or engine.explain_outfit(opening.request, ids).error):
            _settle(closet, opening, ids)
    return wear


def _settle(closet: Closet, opening: Opening, item_ids: Sequence[str]) -> Choice:
    return settle_outfit(closet=closet, on=opening.on, key=opening.key, item_ids=item_ids)


def _settle_with_lock(
    closet: Closet, opening: Opening, item_ids: Sequence[str], *, is_locked: bool
) -> Choice:
    """As one step, which `undo_planning` takes back whole."""
    choice = _settle(closet, opening, item_ids)
    choice.undo = {**(choice.undo or {}), "is_locked": choice.is_locked}
    choice.is_locked = is_locked
    choice.save(update_fields=["is_locked", "undo"])
    return choice


def _set_lock(openings: Sequence[Opening], *, is_locked: bool) -> None:
    for each in openings:
        if each.choice and each.item_ids:
            if is_locked and not each.choice.is_locked:
                # What is locked is what the person sees, stand-ins included.
                each.choice.item_ids = list(each.item_ids)
            each.choice.is_locked = is_locked
            each.choice.save(update_fields=["item_ids", "is_locked"])
            note_decisions(each.choice.closet, name_outfit(each.on, each.key))


def _match(day: Day, *, occasion: str) -> Opening:
    """The engagement of that occasion, or else the day's first that is not the gym."""
    return min(
        (each for each in day.openings if not each.engagement.is_former),
        key=lambda each: (
            each.engagement.occasion != occasion,
            each.engagement.occasion == Occasion.GYM,
        ),
    )
