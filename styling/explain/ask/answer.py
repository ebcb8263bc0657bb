"""What an answer is, what it may draw on, and the wording that answers share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.models import Closet
from styling.advice.queries.insights import Use, list_uses
from styling.engine import Piece, Request, Trial
from styling.engine.packs import filtering
from styling.engine.past import History
from styling.engine.request import Event, Weather, WeatherPick, format_temperature
from styling.engine.result import Step, join_words, write_line
from styling.engine.verdict import Rule, Verdict
from styling.explain.ask.reading.garments import Garment
from styling.explain.ask.reading.periods import Period
from styling.explain.ask.reading.question import Question
from styling.explain.graph.knowledge import build_graph
from styling.explain.graph.schema import EdgeType, Node, NodeType
from styling.explain.queries.graph import gather_facts
from wardrobe.vocabulary.terms import Availability, Occasion, Term

MOST_ITEMS = 60


class Outcome(Term):
    """With `WHICH_ONE`, the answer's items are those that the question could mean."""

    ANSWERED = "answered"
    WHICH_ONE = "which_one"
    NOT_UNDERSTOOD = "not_understood"
    DECLINED = "declined"


@dataclass(frozen=True, kw_only=True)
class Point:
    """One sentence in support of an answer, with the rule that it rests on, if any."""

    text: str
    rule: Rule | None = None


@dataclass(frozen=True, kw_only=True)
class Shown:
    """An item that answers the question. `note` reads beside it, so it leaves the name out."""

    piece: Piece
    note: Point | None = None


@dataclass(frozen=True, kw_only=True)
class Fact:
    """An edge of the knowledge graph, by the labels of its ends."""

    subject: str
    relation: str
    object: str


@dataclass(frozen=True, kw_only=True)
class Answer:
    """`text` is the answer in a sentence or two, and `points` are the reasons for it.

    `facts` is the retrieved subgraph. `rules` are the citations, and each one's `explanation` is
    its passage. Item names in any of these are the person's own text.
    """

    text: str
    question: str = ""
    outcome: Outcome = Outcome.ANSWERED
    points: tuple[Point, ...] = ()
    items: tuple[Shown, ...] = ()
    facts: tuple[Fact, ...] = ()
    rules: tuple[Rule, ...] = ()


class DetourError(Exception):
    """The question cannot be answered as it was put, and gets this answer instead."""

    def __init__(self, answer: Answer) -> None:
        super().__init__(answer.text)
        self.answer = answer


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


def count_for_verb(piece: Piece) -> int:
    """For `ngettext`: a blazer is, and jeans are."""
    return 2 if piece.kind.name.endswith("s") and not piece.kind.name.endswith("ss") else 1


def write_whereabouts(piece: Piece) -> str:
    text = ngettext("%(name)s is %(where)s.", "%(name)s are %(where)s.", count_for_verb(piece))
    return text % {"name": piece.name, "where": WHEREABOUTS[piece.availability]}


def write_weather(weather: Weather, *, request: Request) -> str:
    temperature = format_temperature(weather.temp_f, units=request.profile.units)
    return f"{weather.condition}, {temperature}" if weather.condition else temperature


def note_absences(*pieces: Piece) -> tuple[Point, ...]:
    away = (piece for piece in pieces if piece.availability != Availability.AVAILABLE)
    return tuple(Point(text=write_whereabouts(piece), rule=filtering.READY) for piece in away)


def note_tags(occasions: Sequence[str]) -> Point:
    text = _("Tagged for %s.") % (join_words(occasions) or _("no occasion"))
    return Point(text=text, rule=filtering.TAG)


class Knowledge:
    """`item_id` is the item that "this" stands for."""

    def __init__(self, closet: Closet, *, item_id: str = "") -> None:
        facts = gather_facts(closet)
        self.closet = closet
        self.request = facts.request
        self.graph = build_graph(facts)
        self.user_id = NodeType.USER.identify(facts.person_id)
        self.by_id = {piece.id: piece for piece in facts.request.closet}
        self.subject = self.by_id.get(item_id)

    @property
    def today(self) -> date:
        return self.request.date

    @cached_property
    def all_pieces(self) -> list[Piece]:
        """By name, with those that are retired."""
        return [self.by_id[node.key] for node in self.follow(self.user_id, EdgeType.OWNS)]

    @cached_property
    def uses(self) -> dict[str, Use]:
        return {use.id: use for use in list_uses(self.closet, with_retired=True)}

    def follow(self, node_id: str, by: EdgeType) -> list[Node]:
        return self.graph.list_neighbors(node_id, by)

    def list_occasions(self, piece: Piece) -> list[Occasion]:
        nodes = self.follow(NodeType.ITEM.identify(piece.id), EdgeType.SUITABLE_FOR)
        return [Occasion(node.key) for node in nodes]

    def find_all(self, garments: Sequence[Garment], *, with_retired: bool = False) -> list[Piece]:
        """What fits any of these descriptions, or everything if there is none."""
        pieces = [
            each
            for each in self.all_pieces
            if with_retired or each.availability != Availability.RETIRED
        ]
        if not (told := [each for each in garments if not each.is_vague]):
            return pieces
        found = {piece.id for garment in told for piece in self._find(garment, among=pieces)}
        return [piece for piece in pieces if piece.id in found]

    def find_some(self, garments: Sequence[Garment], *, with_retired: bool = False) -> list[Piece]:
        if found := self.find_all(garments, with_retired=with_retired):
            return found
        if not (said := next((each.said for each in garments if not each.is_vague), "")):
            raise DetourError(Answer(text=_("Your closet is empty so far.")))
        text = _("Nothing in your closet matches “%s”.") % said
        retired = note_absences(*self.find_all(garments, with_retired=True))
        raise DetourError(Answer(text=text, points=retired))

    def find_even_retired(self, garments: Sequence[Garment]) -> list[Piece]:
        """A retired piece keeps its past, and is the one meant when no other fits."""
        is_meant = self.subject and self.subject.availability == Availability.RETIRED
        owned = [] if is_meant else self.find_all(garments)
        return owned or self.find_some(garments, with_retired=True)

    def find_one(self, garment: Garment) -> Piece:
        found = self.find_some([garment])
        if self.subject in found:
            return self.subject
        likeness = max(map(garment.measure_likeness, found))
        closest = [piece for piece in found if garment.measure_likeness(piece) == likeness]
        is_named_in_full = likeness[0]
        # Only one piece can be picked from a list, so of a second pair of namesakes either will do.
        if len(closest) == 1 or (is_named_in_full and self.subject):
            return closest[0]
        text = _("Several pieces match “%s”. Which do you mean?") % garment.said
        items = tuple(Shown(piece=piece) for piece in (closest if is_named_in_full else found))
        raise DetourError(Answer(outcome=Outcome.WHICH_ONE, text=text, items=items))

    def _find(self, garment: Garment, *, among: Sequence[Piece]) -> list[Piece]:
        fabrics = {id: use.described.item.fabric for id, use in self.uses.items()}
        found = [each for each in among if garment.fits(each, fabric=fabrics.get(each.id, ""))]
        if self.subject in found and garment.is_definite:
            return [self.subject]
        named = [piece for piece in found if garment.measure_likeness(piece)[1]]
        # "My jumper" is the one called that, while "how many jumpers" counts sweaters too.
        is_particular = " " in garment.said or not garment.said.endswith("s")
        return named if len(named) == 1 and garment.is_definite and is_particular else found


# The likeliest first, since the first of equals is the one that is spoken of.
_DRY_WEATHERS = (
    *(WeatherPick.MILD, WeatherPick.COOL, WeatherPick.WARM),
    *(WeatherPick.COLD, WeatherPick.HOT, WeatherPick.FREEZING),
)


def list_trials(request: Request, question: Question) -> list[Trial]:
    """Every sort of day that the question leaves open."""
    # The rules keep their verdicts by piece, and need none of the closet but linked suits.
    linked = {id for e in request.closet if e.linked_id for id in (e.id, e.linked_id)}
    base = replace(
        request,
        closet=tuple(piece for piece in request.closet if piece.id in linked),
        history=History(),
        event=None,
        everyday_request=question.occasion,
    )
    events = [None] if question.occasion else [Event(type=each) for each in Occasion]
    weathers: list[Weather | None] = [each.weather for each in _DRY_WEATHERS]
    return [
        Trial(replace(base, event=event, weather=weather))
        for weather in ([question.weather] if question.weather else weathers)
        for event in events
    ]


def choose_trial(trials: Sequence[Trial], *pieces: Piece) -> Trial:
    """The day that suits these pieces best."""

    def rank(trial: Trial) -> tuple[int, int]:
        objections = sum(trial.find_objection(piece) is not None for piece in pieces)
        return -objections, sum(map(trial.score, pieces))

    return max(trials, key=rank)


def word_verdict(verdict: Verdict) -> Point:
    return Point(text=write_line(verdict, step=Step.BUILD).text, rule=verdict.rule)
