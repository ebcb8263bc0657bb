"""What was worn, when and how often, and what was not."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from styling.advice.queries.insights import list_idle
from styling.engine import Piece
from styling.engine.packs import history
from styling.engine.reading import read_situation
from styling.explain.ask import wording
from styling.explain.ask.answer import Answer, Point, Shown
from styling.explain.ask.knowledge import Knowledge
from styling.explain.ask.reading.periods import Period
from styling.explain.ask.reading.question import Question
from wardrobe.queries.wears import Tally, tally_wears

_MOST_RANKED = 8
_RULES = (history.RECORD, history.CONFIRMING)


def tell_wears(question: Question, knowledge: Knowledge) -> Answer:
    """When a piece was last worn, and how many times."""
    pieces = knowledge.find_even_retired(question.garments)
    if len(pieces) > 1:
        return list_worn(question, knowledge)
    tallies, when = _tally(question, knowledge), _write_when(question, knowledge)
    (piece,) = pieces
    tally = tallies.get(piece.id, Tally())
    words = {"name": piece.name, "times": wording.write_times(tally.count), "when": when}
    if tally.last_worn:
        text = _("You have worn %(name)s %(times)s%(when)s, last on %(day)s.")
        words["day"] = wording.write_day(tally.last_worn)
    elif tally.count:
        text = _("You have worn %(name)s %(times)s, with no date recorded.")
    else:
        text = ngettext(
            "%(name)s has no wear recorded%(when)s.",
            "%(name)s have no wear recorded%(when)s.",
            wording.count_for_verb(piece),
        )
    # Over a period the count in all differs, so it is given too.
    if when:
        return _show(text % words, pieces, knowledge)
    return Answer(text=text % words, items=(Shown(piece=piece),), rules=_RULES)


def list_worn(question: Question, knowledge: Knowledge) -> Answer:
    tallies, when = _tally(question, knowledge), _write_when(question, knowledge)
    pieces = knowledge.find_some(question.garments, with_retired=True)
    worn = [piece for piece in pieces if piece.id in tallies]
    worn.sort(key=lambda each: -(tallies[each.id].last_worn or date.min).toordinal())
    if not worn:
        text = _("Nothing like that has a wear recorded%s.") if question.garments else ""
        return Answer(text=(text or _("No wear is recorded%s.")) % when, rules=_RULES)
    if "last" in question.cues and (day := tallies[worn[0].id].last_worn):
        worn = [piece for piece in worn if tallies[piece.id].last_worn == day]
        when = _write_when(replace(question, period=Period(day, day)), knowledge)
    what = wording.name_or_count(worn, most=_MOST_RANKED)
    text = _("You wore %(what)s%(when)s.") % {"what": what, "when": when}
    return _show(text, worn, knowledge)


def list_unworn(question: Question, knowledge: Knowledge) -> Answer:
    """ "Gathering dust" means for a season, as in the insights. "Not worn" alone means ever."""
    if question.period is None and "idle" in question.cues and "ever" not in question.cues:
        owned = (knowledge.uses[each.id] for each in knowledge.find_some(question.garments))
        idle = [knowledge.by_id[use.id] for use in list_idle(owned, today=knowledge.today)]
        return _show(_("Unworn for a season: %s.") % wording.name_or_count(idle), idle, knowledge)
    tallies, when = _tally(question, knowledge), _write_when(question, knowledge)
    unworn = [piece for piece in _find_daywear(question, knowledge) if piece.id not in tallies]
    if not unworn:
        return Answer(text=_("You have worn all of those%s.") % when, rules=_RULES)
    words = {"count": wording.name_or_count(unworn), "when": when}
    text = _("No wear is recorded for %(count)s%(when)s.") % words
    return _show(text, unworn, knowledge)


def list_worn_once(question: Question, knowledge: Knowledge) -> Answer:
    once = {id for id, tally in _tally(question, knowledge).items() if tally.count == 1}
    pieces = [piece for piece in knowledge.find_some(question.garments) if piece.id in once]
    return _show(_("Worn just once: %s.") % wording.name_or_count(pieces), pieces, knowledge)


def rank_by_wears(question: Question, knowledge: Knowledge) -> Answer:
    tallies, when = _tally(question, knowledge), _write_when(question, knowledge)
    counts = {e: tallies.get(e.id, Tally()).count for e in _find_daywear(question, knowledge)}
    is_least = "least" in question.cues or "not" in question.cues
    ranked = sorted(counts, key=counts.__getitem__, reverse=not is_least)
    if not (count := counts[ranked[0]]):
        return list_unworn(question, knowledge) if is_least else list_worn(question, knowledge)
    leaders = [each for each in ranked if counts[each] == count]
    names = wording.name_or_count(leaders, most=_MOST_RANKED)
    ranked = [piece for piece in ranked[:_MOST_RANKED] if counts[piece]]
    text = _("Worn least%(when)s: %(names)s, %(times)s.")
    text = text if is_least else _("Worn most%(when)s: %(names)s, %(times)s.")
    text %= {"when": when, "names": names, "times": wording.write_times(count)}
    return _show(text, ranked, knowledge)


def rank_by_last_wear(question: Question, knowledge: Knowledge) -> Answer:
    days = {e: knowledge.uses[e.id].idle_since for e in _find_daywear(question, knowledge)}
    earliest = min(days.values())
    pieces = [each for each in days if days[each] == earliest]
    return _show(_("Unworn the longest: %s.") % wording.name_or_count(pieces), pieces, knowledge)


def _find_daywear(question: Question, knowledge: Knowledge) -> list[Piece]:
    """Nobody records wearing socks, so they are called unworn only when asked about."""
    pieces = knowledge.find_some(question.garments)
    return [each for each in pieces if each.kind.is_daywear] or pieces


def _tally(question: Question, knowledge: Knowledge) -> dict[str, Tally]:
    """By item id, within the question's period and occasion. What was not worn is left out."""
    reading = read_situation(question.occasion, knowledge.request.vocabulary)
    days = (question.period.since, question.period.until) if question.period else None
    tallies = tally_wears(knowledge.closet, days=days, occasion=reading.occasion if reading else "")
    keys = {id: use.described.item.pk for id, use in knowledge.uses.items()}
    return {id: tallies[key] for id, key in keys.items() if key in tallies}


def _write_when(question: Question, knowledge: Knowledge) -> str:
    """With a space before it, or empty."""
    reading = read_situation(question.occasion, knowledge.request.vocabulary)
    parts = (
        reading
        and _("for %s") % knowledge.request.vocabulary.get_plain_situation(reading.occasion).label,
        question.period and wording.write_period(question.period, today=knowledge.today),
    )
    return "".join(f" {part}" for part in parts if part)


def _show(text: str, pieces: Sequence[Piece], knowledge: Knowledge) -> Answer:
    tallies = {id: use.tally for id, use in knowledge.uses.items()}
    items = tuple(Shown(piece=e, note=_note_tally(tallies.get(e.id, Tally()))) for e in pieces)
    return Answer(text=text, items=items, rules=_RULES)


def _note_tally(tally: Tally) -> Point:
    if not tally.count:
        return Point(text=_("Not worn yet."))
    times = wording.write_times(tally.count)
    if tally.last_worn is None:
        return Point(text=_("Worn %s in all, with no date recorded.") % times)
    words = {"times": times, "day": wording.write_day(tally.last_worn)}
    return Point(text=_("Worn %(times)s in all, last on %(day)s.") % words)
