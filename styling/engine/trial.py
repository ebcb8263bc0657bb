"""Puts pieces before the rules for one day, and counts outfits, without choosing one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, combinations, islice, product

from styling.engine.day import prepare_day
from styling.engine.gaps import word_unmet
from styling.engine.pieces import MAIN_SLOTS, Piece
from styling.engine.pool import Option, Scorer, find_objection, gather_pool, list_rivals
from styling.engine.request import Request
from styling.engine.rules import DOUBTS, FILTERS
from styling.engine.selection import has_outerwear
from styling.engine.trail import ASKING_RULES
from styling.engine.verdict import MARGIN, MISFIT, Rule, Verdict
from wardrobe.vocabulary.terms import Availability, Slot


@dataclass(frozen=True, kw_only=True)
class Misfit:
    """A piece that is clearly wrong for the day, or two that are clearly wrong together."""

    verdict: Verdict
    pieces: tuple[Piece, ...]
    slots: tuple[Slot, ...]


class Trial:
    """One occasion in one weather. A piece that is tried need not be in the request's closet.

    Verdicts are kept by the piece's id, so ids must differ.
    """

    def __init__(self, request: Request) -> None:
        self._day = prepare_day(request)
        self._scorer = Scorer(self._day)
        self.weather = request.weather
        self.occasion_name = self._day.purpose.situation.label
        self.needs_outerwear = self._day.climate.needs_outerwear

    # One piece

    def list_verdicts(self, piece: Piece) -> list[Verdict]:
        return self._scorer.place_outfit([piece])[0].verdicts

    def score(self, piece: Piece, *, rules: Sequence[Rule] = ()) -> int:
        return sum(e.points for e in self.list_verdicts(piece) if not rules or e.rule in rules)

    def judge_at_best(self, piece: Piece) -> Option:
        """In whichever of its slots it gains most."""
        options = (self._scorer.place(piece, slot) for slot in piece.slots)
        return max(options, key=lambda option: option.points)

    def find_objection(self, piece: Piece) -> Verdict | None:
        """Why it would not be worn even if it were to hand: a filter, or being clearly wrong."""
        at_hand = replace(piece, availability=Availability.AVAILABLE)
        misfits = (each for each in self.list_verdicts(piece) if each.points <= MISFIT)
        return find_objection(at_hand, self._day, FILTERS + DOUBTS) or next(misfits, None)

    # Two pieces

    def are_rivals(self, first: Piece, second: Piece) -> bool:
        return any(self.list_clashes([first, second]))

    def judge_pair(self, first: Piece, second: Piece) -> list[Verdict]:
        return self._scorer.judge_pair(*self._scorer.place_outfit([first, second]))

    # An outfit

    def list_left_out(self, outfit: Sequence[Piece]) -> list[tuple[Piece, Verdict]]:
        """Those of the closet's pieces that the filters would not have let through, and why."""
        objections = gather_pool(self._day).objections
        pieces = (option.piece for option in self._scorer.place_outfit(outfit))
        return [(piece, objections[piece.id]) for piece in pieces if piece.id in objections]

    def list_misfits(self, outfit: Sequence[Piece]) -> Iterator[Misfit]:
        worn = self._scorer.place_outfit(outfit)
        judged = [([each], each.verdicts) for each in worn]
        judged += [([*pair], self._scorer.judge_pair(*pair)) for pair in combinations(worn, 2)]
        for options, verdicts in judged:
            pieces, slots = tuple(e.piece for e in options), tuple(e.slot for e in options)
            for verdict in (each for each in verdicts if each.points <= MISFIT):
                yield Misfit(verdict=verdict, pieces=pieces, slots=slots)

    def list_clashes(self, outfit: Sequence[Piece]) -> Iterator[Piece]:
        """Those that another would have to make way for."""
        worn = self._scorer.place_outfit(outfit)
        for index, option in enumerate(worn):
            if option.slot not in option.piece.slots or list_rivals(option, worn[:index]):
                yield option.piece

    def list_unmet(self, outfit: Iterable[Piece]) -> list[tuple[str, Verdict]]:
        """What the person or the situation needs and none of these gives: its label, and why."""
        pieces = list(outfit)
        return [
            (need.label, word_unmet(need, self._day)._replace(rule=ASKING_RULES[need.source]))
            for need in self._day.code.needs
            if not (need.is_optional or any(map(need.fits, pieces)))
        ]

    def list_wanting(self) -> list[str]:
        """What the day needs and nothing in the closet that could be worn for it gives."""
        wearable = (e for e in self._day.pieces.values() if not find_objection(e, self._day))
        return list(dict.fromkeys(label for label, _verdict in self.list_unmet(wearable)))

    def lets_rain_in(self, outfit: Sequence[Piece]) -> bool:
        keeps_dry = any(piece.waterproof or "for_rain" in piece.traits for piece in outfit)
        return self._day.climate.wants_raincoat and not keeps_dry


# Nobody needs to know how far beyond this a closet goes, and stopping keeps a large one quick.
MOST_COUNTED = 99

MainSet = frozenset[str]
# What main pieces need to be an outfit: at least one piece from each of these sets of ids.
Recipe = tuple[frozenset[str], ...]
_Rack = Mapping[Slot, list[Option]]


class Census:
    """An outfit is a dress, or a top and a bottom that go together, with all else that it needs.

    Other shoes or another coat do not make it another outfit.
    """

    def __init__(self, request: Request) -> None:
        self._day = prepare_day(request)
        self._scorer = Scorer(self._day)
        self._needs = [need for need in self._day.code.needs if not need.is_optional]
        self._rack = self._hang(request.closet)

    def list_outfits(self, *, added: Sequence[Piece] = ()) -> set[MainSet]:
        """The ids of each outfit's main pieces, were `added` in the closet too."""
        rack = self._extend(added)
        return self._collect(self._list_mains(rack), rack=rack)

    def list_outfits_with(self, piece: Piece, *, added: Sequence[Piece] = ()) -> set[MainSet]:
        """Only those that one more piece would be worn in."""
        rack, found = self._extend([piece, *added]), set[MainSet]()
        for option in self._place(piece):
            mains = self._list_mains({**rack, option.slot: [option]})
            worn_with = (main for main in mains if self._can_join(option, main))
            found |= self._collect(worn_with, rack=rack)
        return found

    def list_recipes(self) -> Iterator[tuple[MainSet, Recipe]]:
        """Every outfit, however many, with the pieces that could finish it."""
        rack = self._rack
        layers = (*rack[Slot.COAT], *rack[Slot.JACKET], *rack[Slot.MID_LAYER])
        coats = frozenset(each.piece.id for each in layers if has_outerwear([each], self._day))
        for main in self._list_mains(rack):
            recipe = [
                frozenset(each.piece.id for each in options)
                for options in self._list_finishes(main, rack=rack)
            ]
            recipe += [coats] * self._day.climate.needs_outerwear
            if all(recipe):
                yield frozenset(each.piece.id for each in main), tuple(recipe)

    def list_empty_slots(self) -> list[Slot]:
        """What the day needs and nothing suitable fills."""
        rack = self._rack
        needed = [] if rack[Slot.ONE_PIECE] else [Slot.UPPER, Slot.LOWER]
        if needed and any("tailored" in need.description.words for need in self._needs):
            needed.append(Slot.JACKET)
        empty = [slot for slot in (*needed, Slot.SHOES) if not rack[slot]]
        return empty if self._is_warm_enough(rack) else [*empty, Slot.COAT]

    def score(self, piece: Piece, slot: Slot) -> int | None:
        """How well a piece suits the day, or None if it would not be worn."""
        return next((each.points for each in self._place(piece) if each.slot == slot), None)

    def _place(self, piece: Piece) -> Iterator[Option]:
        if find_objection(piece, self._day, FILTERS + DOUBTS):
            return
        for slot in piece.slots:
            option = self._scorer.place(piece, slot)
            if all(verdict.points > MISFIT for verdict in option.verdicts):
                yield option

    def _hang(self, pieces: Sequence[Piece]) -> _Rack:
        rack: dict[Slot, list[Option]] = {slot: [] for slot in Slot}
        for piece in sorted(pieces, key=lambda each: each.id):
            for option in self._place(piece):
                rack[option.slot].append(option)
        return rack

    def _extend(self, added: Sequence[Piece]) -> _Rack:
        return {slot: options + self._rack[slot] for slot, options in self._hang(added).items()}

    def _list_mains(self, rack: _Rack) -> Iterator[tuple[Option, ...]]:
        pairs = product(rack[Slot.UPPER], rack[Slot.LOWER])
        matched = (pair for pair in pairs if self._scorer.score_pair(*pair) > -MARGIN)
        return chain(((dress,) for dress in rack[Slot.ONE_PIECE]), matched)

    def _collect(self, mains: Iterator[tuple[Option, ...]], *, rack: _Rack) -> set[MainSet]:
        if not (rack[Slot.SHOES] and self._is_warm_enough(rack)):
            return set()
        whole = (main for main in mains if self._can_finish(main, rack=rack))
        return {frozenset(each.piece.id for each in main) for main in islice(whole, MOST_COUNTED)}

    def _can_finish(self, main: tuple[Option, ...], *, rack: _Rack) -> bool:
        return all(map(any, self._list_finishes(main, rack=rack)))

    def _list_finishes(
        self, main: tuple[Option, ...], *, rack: _Rack
    ) -> Iterator[Iterator[Option]]:
        """The shoes that go with it, and then what would meet each need. Use each up in turn."""
        yield (each for each in rack[Slot.SHOES] if self._can_join(each, main))
        for need in self._needs:
            if not any(need.fits(each.piece) for each in main):
                others = (each for slot in Slot if slot not in MAIN_SLOTS for each in rack[slot])
                yield (e for e in others if need.fits(e.piece) and self._can_join(e, main))

    def _can_join(self, option: Option, main: tuple[Option, ...]) -> bool:
        if option.slot in MAIN_SLOTS:
            return option in main
        return all(
            each.piece is not option.piece
            and sum(verdict.points for verdict in self._scorer.judge_pair(each, option)) > MISFIT
            for each in main
        )

    def _is_warm_enough(self, rack: _Rack) -> bool:
        layers = [*rack[Slot.COAT], *rack[Slot.JACKET], *rack[Slot.MID_LAYER]]
        return not self._day.climate.needs_outerwear or has_outerwear(layers, self._day)
