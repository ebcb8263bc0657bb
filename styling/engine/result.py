"""Everything that comes out of one suggestion, and the check that each sentence passes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from styling.engine.pieces import Piece
from styling.engine.request import Event, Profile, Weather
from styling.engine.verdict import Verdict
from styling.engine.wishes import Wish
from styling.engine.wording import capitalize, find_forbidden_words, join_words, render
from wardrobe.vocabulary.lookup import Color, Kind
from wardrobe.vocabulary.situations import Situation
from wardrobe.vocabulary.terms import Occasion, Slot, Term


class Step(IntEnum):
    OCCASION = 1
    PROFILE = 2
    WEATHER = 3
    FILTER = 4
    BUILD = 5
    GAPS = 6
    COLOR = 7

    @property
    def label(self) -> str:
        return STEP_LABELS[self - 1]


STEP_LABELS = (
    "Determine Occasion",
    "Load Style Profile",
    "Check Weather",
    "Filter Wardrobe",
    "Build Outfit",
    "Check for Wardrobe Gaps",
    "Color Coordination Check",
)


class StepStatus(Term):
    OK = "ok"
    FALLBACK = "fallback"
    GAP_FOUND = "gap_found"
    ERROR = "error"


class Gap(Term):
    TOP = "top"
    BOTTOM = "bottom"
    SHOES = "shoes"
    OUTERWEAR = "outerwear"
    ACCESSORY = "accessory"


class ColorBand(Term):
    STRONG = "strong"
    GOOD = "good"
    WORTH_A_LOOK = "worth_a_look"


class Problem(Term):
    """Why a result has an error instead of an outfit."""

    UNKNOWN_OCCASION = "unknown_occasion"
    DECLINED = "declined"
    PINS = "pins"


@dataclass(frozen=True, kw_only=True)
class Line:
    """One decision. `quoted` holds the parts of `text` that are the person's own words."""

    text: str
    verdict: Verdict = field(compare=False)
    rule_id: str
    step: Step
    item_ids: tuple[str, ...] = ()
    quoted: tuple[str, ...] = ()

    @property
    def cited(self) -> str:
        return f"{self.text} [{self.rule_id}]"


@dataclass(frozen=True, kw_only=True)
class Worn:
    """A piece in an outfit. `reason` reads beside the piece, so it leaves the name out."""

    piece: Piece
    slot: Slot
    reason: Line


@dataclass(frozen=True, kw_only=True)
class StepReport:
    step: Step
    status: StepStatus
    output: str


@dataclass(frozen=True, kw_only=True)
class ColorScore:
    score: int
    band: ColorBand
    notes: tuple[str, ...] = ()
    flags: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Offer:
    """An owned piece that would close a gap if it had one more tag."""

    piece: Piece
    tag: Occasion
    gap: Gap
    text: str


@dataclass(frozen=True, kw_only=True)
class Purchase:
    """What a shopping suggestion describes."""

    kind: Kind
    color: Color | None
    gap: Gap


@dataclass(frozen=True, kw_only=True)
class Rejected:
    """`offers_laundry` is set when the page should offer to mark the piece as in the laundry."""

    piece: Piece
    reason: str
    offers_laundry: bool = False


@dataclass(frozen=True, kw_only=True)
class Result:
    """`event` carries the occasion and formality that were settled on.

    `empty_places` are the gaps in which nothing at all is worn. `missing` words every gap, and
    `likely` has three situations to offer when none was recognised. `added_ids` and `removed_ids`
    say what changed since the outfit that was rejected from.
    """

    event: Event
    occasion: Occasion | None
    profile: Profile
    weather: Weather
    layer_advice: str
    summary: str
    color_score: ColorScore
    steps: tuple[StepReport, ...]
    trail: tuple[Line, ...]
    situation: Situation | None = None
    likely: tuple[Situation, ...] = ()
    wishes: tuple[Wish, ...] = ()
    outfit: tuple[Worn, ...] = ()
    alternatives: tuple[tuple[Worn, ...], ...] = ()
    gaps: tuple[Gap, ...] = ()
    empty_places: tuple[Gap, ...] = ()
    missing: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()
    shopping_suggestions: tuple[str, ...] = ()
    purchases: tuple[Purchase, ...] = ()
    rejected: tuple[Rejected, ...] = ()
    added_ids: tuple[str, ...] = ()
    removed_ids: tuple[str, ...] = ()
    awaiting_review: int = 0
    needs_weather_pick: bool = False
    error: str | None = None
    problem: Problem | None = None

    @property
    def item_ids(self) -> tuple[str, ...]:
        return tuple(worn.piece.id for worn in self.outfit)

    def list_lines(self, step: Step) -> list[Line]:
        return [line for line in self.trail if line.step == step]


@dataclass(frozen=True, kw_only=True)
class Swap:
    """`points` is what the outfit gains by the swap, so it is mostly zero or less."""

    piece: Piece
    slot: Slot
    points: int
    reason: Line


@dataclass(frozen=True, kw_only=True)
class Absence:
    """Why a piece is not in an outfit. `lost_by` is None when points did not decide it."""

    line: Line
    lost_by: int | None = None


def write_line(
    verdict: Verdict, *, step: Step, about: Sequence[Piece] = (), named: bool = True
) -> Line:
    """Put a verdict into words, headed by the names of the pieces that it is about.

    Staff can add colours and kinds, so a breach can arrive at run time. The sentence then gives
    way to its rule's title: the person still gets their outfit.
    """
    quoted: list[str] = []
    text = render(verdict, quoted) if verdict.message else ""
    if not text or find_forbidden_words(text, quoted=quoted):
        text = verdict.rule.title
    names = [piece.name for piece in about] if named else []
    text = f"{join_words(names)}: {text}" if names else capitalize(text)
    return Line(
        text=text if text.endswith((".", "?")) else f"{text}.",
        verdict=verdict,
        rule_id=verdict.rule.id,
        step=step,
        item_ids=tuple(piece.id for piece in about),
        quoted=(*names, *quoted),
    )
