"""Refuses what cannot be planned, in a sentence that says what to do instead."""

from collections.abc import Sequence
from datetime import date, timedelta

from django.core.exceptions import ValidationError
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling import engine
from styling.planner.week import Opening
from wardrobe.vocabulary.terms import Availability

PLANNING_REACH = timedelta(days=366)


def check_reach(on: date, *, closet: Closet, field: str = "date") -> date:
    if abs(on - closet.profile.today) > PLANNING_REACH:
        raise ValidationError({field: _("Choose a date within a year of today.")})
    return on


def check_ahead(on: date, *, closet: Closet, field: str = "date") -> date:
    if on < closet.profile.today:
        raise ValidationError({field: _("That day has passed. Add it to the journal instead.")})
    return check_reach(on, closet=closet, field=field)


def check_planned(opening: Opening) -> Opening:
    if not opening.item_ids:
        raise ValidationError({"date": _("Nothing is planned for %s yet.") % _name_day(opening)})
    return opening


def check_free(opening: Opening) -> Opening:
    if opening.wear:
        raise ValidationError({"date": _("That outfit is already worn.")})
    if opening.is_locked:
        raise ValidationError({"date": _("%s is locked. Unlock it first.") % _name_day(opening)})
    return opening


def check_wearable(item_ids: Sequence[str], *, opening: Opening) -> None:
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
