"""What a person should know about a planned outfit: a repeat, a wash, the weather, a gap."""

from collections.abc import Iterator

from django.utils.formats import date_format
from django.utils.text import get_text_list
from django.utils.translation import gettext as _

from styling.engine import Trial
from styling.engine.packs import weather
from styling.planner.choosing import find_main_ids
from styling.planner.week import Opening, Week


def write_notes(week: Week, opening: Opening) -> list[str]:
    """Worked out on each reading, so a note goes as soon as its cause does."""
    if opening.wear or opening.on < week.today:
        return []
    return list(_list_notes(week, opening))


def _list_notes(week: Week, opening: Opening) -> Iterator[str]:
    if (result := opening.result) is None:
        return
    if earlier := _find_repeated(week, opening):
        yield _("Repeats %s’s outfit.") % date_format(earlier.on, "l")
    planned = week.list_planned()
    if unwashed := [
        worn.piece.name
        for worn in result.outfit
        if opening.on in week.list_unwashed(worn.piece.id, planned=planned)
    ]:
        yield _("Wash first: %s.") % _join(unwashed)
    missing = set(opening.choice.item_ids if opening.choice else ()) - set(result.item_ids)
    if away := [piece.name for piece in opening.request.closet if piece.id in missing]:
        yield _("Planned but not available: %s.") % _join(away)
    if len(away) < len(missing):
        yield _("A piece that was planned has been deleted.")
    trial, pieces = Trial(opening.request), [worn.piece for worn in result.outfit]
    misfits = (
        each for each in trial.list_misfits(pieces) if each.verdict.rule.pack == weather.PACK
    )
    if unsuited := list(dict.fromkeys(piece.name for each in misfits for piece in each.pieces)):
        yield _("Not suited to that day’s weather: %s.") % _join(unsuited)
    if result.gaps:
        yield _("Missing: %s.") % _join([gap.label.lower() for gap in result.gaps])
    if result.error:
        yield result.error


def _find_repeated(week: Week, opening: Opening) -> Opening | None:
    main_ids = find_main_ids(opening.result.outfit) if opening.result else None
    alike = (
        each
        for each in reversed(week.openings)
        if each.on < opening.on and each.result and find_main_ids(each.result.outfit) == main_ids
    )
    return next(alike, None) if main_ids else None


def _join(names: list[str]) -> str:
    return str(get_text_list(list(names), _("and")))
