"""The wording that answers share."""

from collections.abc import Sequence
from datetime import date

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from styling.engine import Piece
from styling.engine.packs import filtering
from styling.engine.result import Step, write_line
from styling.engine.verdict import Verdict
from styling.engine.wording import join_words
from styling.explain.ask.answer import Point
from styling.explain.ask.reading.periods import Period
from styling.explain.ask.reading.question import Question
from wardrobe.vocabulary.terms import Availability, Occasion

_MOST_NAMED = 3
WHEREABOUTS = {
    Availability.AVAILABLE: gettext_lazy("in your closet"),
    Availability.IN_LAUNDRY: gettext_lazy("in the laundry"),
    Availability.LOANED_OUT: gettext_lazy("on loan"),
    Availability.STORED: gettext_lazy("in storage"),
    Availability.RETIRED: gettext_lazy("retired"),
}


def list_openings(question: Question) -> tuple[str, str]:
    """A yes and a no, or neither for "is it too much?", which would turn them on their heads."""
    if question.cues & {"clash", "excess", "not", "why", "what"}:
        return "", ""
    return _("Yes, "), _("No, ")


def write_day(day: date) -> str:
    return date_format(day, "l j F Y")


def write_period(period: Period, *, today: date) -> str:
    if period.since == period.until:
        return _("on %s") % write_day(period.since)
    since, until = (date_format(day, "j F Y") for day in (period.since, period.until))
    if period.until >= today:
        return _("since %s") % since
    return _("from %(since)s to %(until)s") % {"since": since, "until": until}


def write_times(count: int) -> str:
    return {1: _("once"), 2: _("twice")}.get(count) or _("%d times") % count


def count_pieces(count: int) -> str:
    return ngettext("%d piece", "%d pieces", count) % count


def name_or_count(pieces: Sequence[Piece], *, most: int = 4) -> str:
    if len(pieces) > most:
        return count_pieces(len(pieces))
    return join_words([each.name for each in pieces]) or _("nothing")


def name_any(pieces: Sequence[Piece]) -> str:
    return join_words([each.name for each in pieces[:_MOST_NAMED]], last=_("or"))


def count_for_verb(piece: Piece) -> int:
    """For `ngettext`: a blazer is, and jeans are."""
    return 2 if piece.kind.name.endswith("s") and not piece.kind.name.endswith("ss") else 1


def write_whereabouts(piece: Piece) -> str:
    text = ngettext("%(name)s is %(where)s.", "%(name)s are %(where)s.", count_for_verb(piece))
    return text % {"name": piece.name, "where": WHEREABOUTS[piece.availability]}


def note_absences(*pieces: Piece) -> tuple[Point, ...]:
    away = (piece for piece in pieces if piece.availability != Availability.AVAILABLE)
    return tuple(Point(text=write_whereabouts(piece), rule=filtering.READY) for piece in away)


def note_tags(piece: Piece) -> Point:
    occasions = [each for each in Occasion if each in piece.tags]
    text = _("Tagged for %s.") % (join_words(occasions) or _("no occasion"))
    return Point(text=text, rule=filtering.TAG)


def word_verdict(verdict: Verdict) -> Point:
    return Point(text=write_line(verdict, step=Step.BUILD).text, rule=verdict.rule)
