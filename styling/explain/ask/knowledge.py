"""What an answer may draw on: the closet, its past, and the rules' view of any day."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from django.utils.translation import gettext as _

from accounts.models import Closet
from styling.advice.queries.insights import Use, list_uses
from styling.engine import Piece, Trial
from styling.engine.past import History
from styling.engine.request import Event, Weather, WeatherPick
from styling.explain.ask.answer import Answer, DetourError, Outcome, Shown
from styling.explain.ask.reading.garments import Garment
from styling.explain.ask.reading.question import Question
from styling.explain.ask.wording import note_absences
from styling.explain.queries.graph import gather_facts
from wardrobe.vocabulary.terms import Availability, Occasion

# The likeliest first, since the first of equals is the one that is spoken of.
_DRY_WEATHERS = (
    *(WeatherPick.MILD, WeatherPick.COOL, WeatherPick.WARM),
    *(WeatherPick.COLD, WeatherPick.HOT, WeatherPick.FREEZING),
)


class Knowledge:
    """`item_id` is the item that "this" stands for."""

    def __init__(self, closet: Closet, *, item_id: str = "") -> None:
        self.closet = closet
        self.facts = gather_facts(closet)
        self.request = self.facts.request
        self.today = self.request.date
        self.by_id = {piece.id: piece for piece in self.request.closet}
        self.subject = self.by_id.get(item_id)

    @cached_property
    def uses(self) -> dict[str, Use]:
        return {use.id: use for use in list_uses(self.closet, with_retired=True)}

    def find_all(self, garments: Sequence[Garment], *, with_retired: bool = False) -> list[Piece]:
        """What fits any of these descriptions, or everything if there is none."""
        by_name = sorted(self.request.closet, key=lambda each: (each.name, each.id))
        pieces = [e for e in by_name if with_retired or e.availability != Availability.RETIRED]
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

    def list_trials(self, question: Question) -> list[Trial]:
        """Every sort of day that the question leaves open."""
        # The rules keep their verdicts by piece, and need none of the closet but linked suits.
        linked = {id for e in self.request.closet if e.linked_id for id in (e.id, e.linked_id)}
        base = replace(
            self.request,
            closet=tuple(piece for piece in self.request.closet if piece.id in linked),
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

    def _find(self, garment: Garment, *, among: Sequence[Piece]) -> list[Piece]:
        fabrics = {id: use.described.item.fabric for id, use in self.uses.items()}
        found = [each for each in among if garment.fits(each, fabric=fabrics.get(each.id, ""))]
        if self.subject in found and garment.is_definite:
            return [self.subject]
        named = [piece for piece in found if garment.measure_likeness(piece)[1]]
        # "My jumper" is the one called that, while "how many jumpers" counts sweaters too.
        is_particular = " " in garment.said or not garment.said.endswith("s")
        return named if len(named) == 1 and garment.is_definite and is_particular else found


def choose_trial(trials: Sequence[Trial], *pieces: Piece) -> Trial:
    """The day that suits these pieces best."""

    def rank(trial: Trial) -> tuple[int, int]:
        objections = sum(trial.find_objection(piece) is not None for piece in pieces)
        return -objections, sum(map(trial.score, pieces))

    return max(trials, key=rank)
