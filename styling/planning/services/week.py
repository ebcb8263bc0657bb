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
from styling.agenda.queries.weather import Moment
from styling.engine.purpose import CannotDressError
from styling.engine.request import Event
from styling.planning.queries.choosing import choose_another, choose_outfits
from styling.planning.queries.week import Week, load_week
from styling.today.engagements import DAY, engage, write_key
from styling.today.models import Choice
from styling.today.queries.days import Day, Outfit, State, load_day, load_days
from styling.today.queries.outfits import Dressed
from styling.today.services import choices
from wardrobe.models import Wear
from wardrobe.queries.items import find_items
from wardrobe.vocabulary.terms import Availability, Occasion

PLANNING_REACH = timedelta(days=366)


def check_reach(on: date, *, closet: Closet, field: str = "date") -> date:
    if abs(on - closet.profile.today) > PLANNING_REACH:
        raise ValidationError({field: _("Choose a date within a year of today.")})
    return on


def _open_day(closet: Closet, on: date, *, field: str = "date") -> Week:
    if on < closet.profile.today:
        raise ValidationError({field: _("That day has passed. Add it to the journal instead.")})
    return load_week(closet, start=check_reach(on, closet=closet, field=field), length=1)


def _find_planned(week: Week, outfit: Outfit) -> Dressed:
    if not ((dressed := week.show(outfit)) and dressed.item_ids):
        raise ValidationError({"date": _("Nothing is planned for %s yet.") % _name_day(outfit.on)})
    return dressed


def _check_free(outfit: Outfit) -> Outfit:
    if outfit.worn:
        raise ValidationError({"date": _("That outfit is already worn.")})
    if outfit.is_locked:
        raise ValidationError({"date": _("%s is locked. Unlock it first.") % _name_day(outfit.on)})
    return outfit


def _check_wearable(item_ids: Sequence[str], *, request: engine.Request) -> None:
    """What is only in the basket can be washed in time, and the outfit's note will ask for that."""
    rejected = {each.item_id for each in request.rejections}
    for piece in (each for each in request.closet if each.id in item_ids):
        words = {"name": piece.name, "day": _name_day(request.date)}
        if piece.availability not in (Availability.AVAILABLE, Availability.IN_LAUNDRY):
            raise ValidationError(
                {"item_ids": _("“%(name)s” is not available on %(day)s.") % words}
            )
        if piece.id in rejected:
            raise ValidationError(
                {"item_ids": _("You turned “%(name)s” down for %(day)s.") % words}
            )
    if problem := engine.explain_outfit(request, item_ids).error:
        raise ValidationError({"item_ids": problem})


def _name_day(on: date) -> str:
    return date_format(on, "l")


def plan_week(*, closet: Closet, start: date, again: bool = False) -> list[Choice]:
    """Fill what is open, or `again` also what Wearly planned. Return what changed.

    A trip has a plan of its own, which goes with what is packed.
    """
    week = load_week(closet, start=check_reach(start, closet=closet, field="start"))
    redone = (State.SUGGESTED, State.PLANNED) if again else (State.SUGGESTED,)
    outfits = [e for e in week.ahead if e.state in redone and not (e.packed and e.item_ids)]
    chosen = list(choose_outfits(week, outfits))
    with closet.lock():
        days = load_days(closet, since=week.start, until=week.end)
        kept = {(e.on, e.key) for day in days.values() for e in day.outfits if e.is_kept}
        return [
            _settle(week, outfit, ids, is_chosen=False)
            for outfit, ids in chosen
            if (outfit.on, outfit.key) not in kept
        ]


def plan_another(*, closet: Closet, on: date, key: str = "") -> Choice:
    week = _open_day(closet, on)
    outfit = _check_free(week.find(on, key))
    if not (ids := choose_another(week, outfit)):
        if week.dresser.find_capsule(on):
            raise ValidationError(_("The capsule has no other outfit for that day."))
        raise ValidationError(_("Your closet has no other outfit for that day."))
    return _settle(week, outfit, ids, is_chosen=outfit.is_extra)


def exchange_outfits(
    *, closet: Closet, on: date, with_date: date, key: str = "", with_key: str = ""
) -> list[Choice]:
    ours, theirs = _open_day(closet, on), _open_day(closet, with_date, field="with_date")
    one, other = _check_free(ours.find(on, key)), _check_free(theirs.find(with_date, with_key))
    if (one.on, one.key) == (other.on, other.key):
        raise ValidationError({"with_date": _("Choose a different day.")})
    first, second = _find_planned(ours, one), _find_planned(theirs, other)
    for giver, taker in ((first, second), (second, first)):
        _check_wearable(giver.item_ids, request=taker.request)
    with closet.lock():
        return [_settle(ours, one, second.item_ids), _settle(theirs, other, first.item_ids)]


def plan_outfit(
    *,
    closet: Closet,
    on: date,
    item_ids: Sequence[str],
    occasion: str = "",
    key: str = "",
    situation: str = "",
) -> tuple[list[Choice], bool]:
    """Put exactly these pieces on a day and lock it. Return what changed, and if any were ousted.

    They take the place of the outfit with that `key` or occasion, or else join the others.
    """
    week = _open_day(closet, on)
    day, ids = week.days[0], [str(item.uid) for item in find_items(closet, item_ids)]
    outfit = _match(day, occasion=occasion, key=key, situation=situation)
    request = week.dresser.aim(outfit or day.outfits[0])
    _check_wearable(ids, request=request)
    others = [week.dresser.dress(e) for e in week.ahead if e is not outfit and e.item_ids]
    ousted, memory = set(week.dresser.list_shown(outfit) if outfit else ()), None
    if outfit is None:
        event = Event(type=situation or occasion or Occasion.CASUAL)
        try:
            purpose = engage(week.dresser.base, event).purpose
        except CannotDressError:
            raise ValidationError({"occasion": _("Wearly does not know that occasion.")}) from None
        key = day.find_free_key(write_key(purpose))
        name = purpose.situation.name
        memory = {"role": "", "situation": name, "title": name.capitalize() * (name != occasion)}
    with closet.lock():
        return [
            *(_lock(closet, each, is_locked=True) for each in others if not each.outfit.is_locked),
            choices.settle_outfit(
                closet=closet,
                on=on,
                key=outfit.key if outfit else key,
                item_ids=ids,
                is_locked=True,
                weather=week.dresser.find_outlook(outfit.hours if outfit else Moment(on)).weather,
                memory=memory,
            ),
        ], bool(ousted) and ousted != set(ids)


def lock_day(*, closet: Closet, on: date, is_locked: bool, key: str = "") -> list[Choice]:
    """Or only the outfit with that `key`. Unlocking an extra one by its key removes it.

    If an outfit leaves the day, return what to undo.
    """
    week = load_week(closet, start=check_reach(on, closet=closet), length=1)
    named = (each for each in week.outfits if key in ("", each.key))
    shown = [e for e in map(week.show, named) if e and (e.item_ids or e.outfit.item_ids)]
    if key and not is_locked and any(e.outfit.is_extra and not e.outfit.worn for e in shown):
        return [choices.start_over(closet=closet, on=on, key=key)]
    if is_locked and not shown:
        raise ValidationError({"date": _("Nothing is planned for that day yet.")})
    if is_locked:
        moving = [each for each in shown if not (each.outfit.is_locked or each.outfit.worn)]
    else:
        moving = [each for each in shown if each.outfit.is_locked]
    with closet.lock():
        for each in moving:
            _lock(closet, each, is_locked=is_locked)
    return []


def mend_planned(*, closet: Closet, on: date, key: str = "") -> Choice:
    week = _open_day(closet, on)
    return choices.mend_outfit(closet=closet, dressed=_find_planned(week, week.find(on, key)))


def wear_planned(*, closet: Closet, on: date, key: str = "") -> Wear:
    if on > closet.profile.today:
        raise ValidationError({"date": _("That day has not come yet.")})
    week = load_week(closet, start=check_reach(on, closet=closet), length=1)
    dressed = _find_planned(week, week.find(on, key))
    return choices.wear_outfit(closet=closet, dressed=dressed, item_ids=dressed.item_ids)


def find_usual_occasion(closet: Closet, *, on: date) -> Occasion:
    """What an outfit is taken to be for, if the person does not say."""
    day = load_day(closet, on)
    return next((e for e in day.outfits if e.part.role == DAY), day.outfits[0]).occasion


def undo_planning(*, closet: Closet, changes: tuple[int, int]) -> None:
    """Step back the choices with these change numbers, which leaves any touched since."""
    with closet.lock():
        for choice in list(Choice.objects.of(closet).filter(change__range=changes)):
            choices.undo_step(closet=closet, choice=choice)


def _settle(week: Week, outfit: Outfit, ids: Sequence[str], *, is_chosen: bool = True) -> Choice:
    return choices.settle_outfit(
        closet=week.dresser.closet,
        on=outfit.on,
        key=outfit.key,
        item_ids=ids,
        is_chosen=is_chosen,
        weather=week.dresser.find_outlook(outfit.hours).weather,
    )


def _lock(closet: Closet, dressed: Dressed, *, is_locked: bool) -> Choice:
    return choices.lock_outfit(closet=closet, dressed=dressed, is_locked=is_locked)


def _match(day: Day, *, occasion: str, key: str, situation: str) -> Outfit | None:
    """With no occasion, it is the main outfit of the day. One that was worn is never replaced."""

    def fits(each: Outfit) -> bool:
        if not occasion:
            return each.part.role == DAY
        is_alike = situation in ("", occasion, each.part.lead.purpose.situation.name)
        return each.occasion == occasion and is_alike and not each.is_former

    free = [each for each in day.outfits if not each.worn]
    return next((each for each in free if each.key == key), next(filter(fits, free), None))
