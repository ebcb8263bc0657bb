"""Step 6: names what the outfit lacks, and looks in the closet before the shops."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from styling.engine.day import Band, Day
from styling.engine.packs import filtering, privacy, shopping, weather
from styling.engine.pieces import Piece
from styling.engine.pool import Option, find_objection
from styling.engine.request import Wish
from styling.engine.result import Gap, Line, Offer, Purchase, Step, join_words, write_line
from styling.engine.rules import FILTERS
from styling.engine.rules.filtering import bar_rejected, bar_unready, bar_untagged
from styling.engine.rules.weather import bar_bare_in_the_cold
from styling.engine.selection import Dressing, has_outerwear, is_tailored_enough
from styling.engine.verdict import Quoted, Verdict
from wardrobe.vocabulary.terms import Availability, Occasion, Slot, fold

GAPS_BY_SLOT = {
    Slot.UPPER: Gap.TOP,
    Slot.LOWER: Gap.BOTTOM,
    Slot.SHOES: Gap.SHOES,
    Slot.JACKET: Gap.OUTERWEAR,
    Slot.COAT: Gap.OUTERWEAR,
}
MOST_STORES = 2
MOST_SUGGESTIONS = 2
MOST_NAMED = 2
WARM_COAT_FROM = 3
_LACKING = {
    Slot.UPPER: "No top is ready for {occasion}",
    Slot.LOWER: "No bottom is ready for {occasion}",
    Slot.SHOES: "No shoes are ready for {occasion}",
    Slot.JACKET: "Formal separates need a tailored jacket, and none is ready",
    Slot.COAT: "The weather calls for outerwear, and none is ready for {occasion}",
}
NO_SHOPPING = Verdict(privacy.NO_SHOPPING, 0, "Shopping suggestions are switched off")
TOO_BARE = Verdict(weather.WARMTH, 0, "too bare for this weather")
FOR_THE_JOURNEY = Verdict(weather.OUTERWEAR, 0, "would keep you warm on the journey")
_FOR_ITS_OWN_SAKE = tuple(each for each in FILTERS if each not in (bar_rejected, bar_unready))
_APART_FROM_ITS_TAG = tuple(each for each in FILTERS if each is not bar_untagged)


@dataclass(kw_only=True)
class GapReport:
    gaps: list[Gap] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    suggestions: list[str] = field(default_factory=list)
    purchases: list[Purchase] = field(default_factory=list)

    def say(self, verdict: Verdict, *about: Piece, named: bool = True) -> str:
        self.lines.append(write_line(verdict, step=Step.GAPS, about=about, named=named))
        return self.lines[-1].text


def check_gaps(dressing: Dressing) -> GapReport:
    day, report = dressing.fitting.day, GapReport()
    for slot in _list_missing_slots(dressing.outfit, day):
        if GAPS_BY_SLOT[slot] not in report.gaps:
            report.gaps.append(GAPS_BY_SLOT[slot])
        report.say(word_lack(slot, day))
        _look_for(slot, dressing=dressing, report=report)
    if report.gaps and not day.request.profile.shopping_suggestions:
        report.say(NO_SHOPPING)
    return report


def _list_missing_slots(outfit: Sequence[Option], day: Day) -> Iterator[Slot]:
    filled = {option.slot for option in outfit}
    needed = [] if Slot.ONE_PIECE in filled else [Slot.UPPER, Slot.LOWER]
    needs_jacket = bool(needed) and day.occasion == Occasion.FORMAL
    yield from (slot for slot in (*needed, Slot.SHOES) if slot not in filled)
    if needs_jacket and not any(
        each.slot == Slot.JACKET and is_tailored_enough(each.piece) for each in outfit
    ):
        yield Slot.JACKET
    if day.climate.needs_outerwear and not has_outerwear(outfit, day):
        yield Slot.COAT


def _look_for(slot: Slot, *, dressing: Dressing, report: GapReport) -> None:
    day = dressing.fitting.day
    worn = {option.piece.id for option in dressing.outfit}
    owned = [
        piece
        for _, piece in sorted(day.pieces.items())
        if piece.id not in worn and piece.availability != Availability.RETIRED
    ]
    in_slot = [each for each in owned if slot in each.slots]
    if slot == Slot.JACKET:
        in_slot = list(filter(is_tailored_enough, in_slot))
    # With neither a top nor a bottom to hand, a dress in the wash is the better explanation.
    is_bare = slot != Slot.SHOES and all(each.slot == Slot.SHOES for each in dressing.outfit)
    dresses = [each for each in owned if each.kind.slot == Slot.ONE_PIECE]
    stand_ins = dresses if is_bare and slot != Slot.COAT else []
    suited = [
        each for each in in_slot + stand_ins if not find_objection(each, day, _FOR_ITS_OWN_SAKE)
    ]
    for piece in suited[:MOST_NAMED]:
        report.say(word_near_miss(dressing.fitting.pool.objections.get(piece.id)), piece)
    if too_bare := [e for e in in_slot if day.occasion in e.tags and bar_bare_in_the_cold(e, day)]:
        report.say(TOO_BARE, too_bare[0])
    _offer_nearest(slot, owned=in_slot, dressing=dressing, report=report)
    if not suited and day.request.profile.shopping_suggestions:
        if len(report.suggestions) < MOST_SUGGESTIONS:
            _suggest_purchase(slot, day, report=report)
        if wish := _find_wish(slot, day):
            report.say(word_wish(wish))


def _suggest_purchase(slot: Slot, day: Day, *, report: GapReport) -> None:
    vocabulary, color = day.request.vocabulary, _choose_color(slot, day)
    stores = join_words(day.request.favorite_stores[:MOST_STORES], last="or")
    report.suggestions.append(report.say(word_purchase(slot, day, color=color, stores=stores)))
    # Staff may have taken its kind out of the vocabulary.
    if kind := vocabulary.spot_kind(_name_piece(slot, day)):
        shade = vocabulary.infer_color(color)
        report.purchases.append(Purchase(kind=kind, color=shade, gap=GAPS_BY_SLOT[slot]))


def _offer_nearest(
    slot: Slot, *, owned: list[Piece], dressing: Dressing, report: GapReport
) -> None:
    day, scorer = dressing.fitting.day, dressing.fitting.scorer
    # Judged as if its tags were defaults, so that trainers are never offered for a gala.
    untagged = [each for each in owned if day.occasion not in each.tags]
    ranked = sorted(untagged, key=lambda each: -scorer.place(each, slot).points)
    plausible = (
        piece
        for piece in ranked
        if is_near(piece, day)
        and not find_objection(replace(piece, has_own_tags=False), day, _APART_FROM_ITS_TAG)
    )
    if nearest := next(plausible, None):
        text = report.say(word_offer(nearest, day), nearest, named=False)
        report.offers.append(
            Offer(piece=nearest, tag=day.occasion, gap=GAPS_BY_SLOT[slot], text=text)
        )
    if slot == Slot.COAT:
        ready = [
            each for each in owned if not find_objection(each, day, (bar_rejected, bar_unready))
        ]
        if warm := [each for each in ready if each.warmth >= WARM_COAT_FROM]:
            coat = max(warm, key=lambda each: each.warmth)
            report.say(FOR_THE_JOURNEY, coat)


def is_near(piece: Piece, day: Day) -> bool:
    if day.occasion == Occasion.GYM:
        return (
            "soft" in piece.traits
            or (piece.kind.slot == Slot.COAT and piece.rank == 1)
            or ("bare" in piece.traits and piece.kind.slot == Slot.LOWER)
        )
    return piece.rank is None or abs(piece.rank - day.rank) <= 2


def word_lack(slot: Slot, day: Day) -> Verdict:
    rule = shopping.OUTERWEAR_GAP if slot == Slot.COAT else shopping.GAP
    return Verdict(rule, 0, _LACKING[slot], day.wording)


def word_near_miss(objection: Verdict | None) -> Verdict:
    if objection is None:
        return Verdict(shopping.GAP, 0, "would do")
    message = f"would do, but for one thing: {objection.message}"
    return Verdict(shopping.GAP, 0, message, objection.params)


def word_offer(piece: Piece, day: Day) -> Verdict:
    params = {**day.wording, "name": Quoted(piece.name)}
    return Verdict(filtering.SMALL_CLOSET, 0, "Use {name} for {occasion}?", params)


def word_wish(wish: Wish) -> Verdict:
    message = "“{wish}”, on your wishlist, would close this gap"
    return Verdict(shopping.WISHLIST, 0, message, {"wish": Quoted(wish.name)})


_PIECES = {
    Occasion.WORK: ("A smart shirt", "Smart trousers", "Smart loafers", "A smart trench coat"),
    Occasion.CASUAL: ("A casual top", "Casual trousers", "Casual trainers", "A casual jacket"),
    Occasion.DINNER: ("A smart shirt", "Smart trousers", "Smart shoes", "A smart light coat"),
    Occasion.GYM: (
        *("An athletic top", "Athletic joggers", "Athletic trainers"),
        "An athletic windbreaker",
    ),
    Occasion.FORMAL: ("A formal shirt", "Formal trousers", "Formal shoes", "A formal light coat"),
}
_COLUMNS = {Slot.UPPER: 0, Slot.LOWER: 1, Slot.SHOES: 2, Slot.COAT: 3}


def word_purchase(slot: Slot, day: Day, *, color: str, stores: str) -> Verdict:
    message = "{piece} in {color} would close this gap"
    return Verdict(
        shopping.SUITED if slot == Slot.COAT else shopping.SUGGESTING,
        0,
        f"{message}. You might look at {{stores}}" if stores else message,
        {
            "piece": _name_piece(slot, day),
            "color": color or "a colour that you like",
            "stores": Quoted(stores),
        },
    )


def _find_wish(slot: Slot, day: Day) -> Wish | None:
    gap, vocabulary = GAPS_BY_SLOT[slot], day.request.vocabulary
    for wish in day.request.wishlist:
        occasions = set(wish.tags) & set(Occasion)
        if occasions and day.occasion not in occasions:
            continue
        kind = vocabulary.find_kind(wish.category) or vocabulary.spot_kind(wish.name)
        if kind and not kind.is_daywear:
            continue
        if slot in (Slot.JACKET, Slot.COAT) and kind:
            closes = kind.slot == slot
        else:
            closes = fold(wish.category) == gap or (kind is not None and kind.slot == slot)
        if closes or fold(wish.linked_gap) == gap:
            return wish
    return None


def _name_piece(slot: Slot, day: Day) -> str:
    if slot == Slot.JACKET:
        return "A formal tailored jacket"
    if slot == Slot.COAT and day.occasion != Occasion.GYM and day.climate.low_band <= Band.COLD:
        return "A casual parka" if day.occasion == Occasion.CASUAL else "A smart wool coat"
    if slot == Slot.COAT and day.occasion != Occasion.GYM and day.climate.is_wet:
        return "A casual raincoat" if day.occasion == Occasion.CASUAL else "A smart raincoat"
    is_wintry = day.climate.band <= Band.COLD or day.climate.is_snowy
    if slot == Slot.SHOES and is_wintry and day.occasion not in (Occasion.GYM, Occasion.FORMAL):
        return "Warm casual boots" if day.occasion == Occasion.CASUAL else "Warm smart boots"
    return _PIECES[day.occasion][_COLUMNS[slot]]


def _choose_color(slot: Slot, day: Day) -> str:
    """A top can carry the palette's best colour. Anything else goes further in a neutral."""
    palette, vocabulary = day.coloring.palette, day.request.vocabulary
    names = (*palette.best, *palette.good)
    if slot == Slot.UPPER and day.occasion == Occasion.FORMAL:
        names = tuple(sorted(names, key=lambda name: "white" not in name.split()))
    neutrals = [name for name in names if (color := vocabulary.find_color(name)) and color.neutral]
    return next(iter(names if slot == Slot.UPPER else neutrals or names), "")
