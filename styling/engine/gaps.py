"""Step 6: names what the outfit lacks, and looks in the closet before the shops."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from styling.engine.code import Need, Source
from styling.engine.day import Band, Day
from styling.engine.packs import filtering, privacy, shopping, weather
from styling.engine.pieces import MAIN_SLOTS, Piece
from styling.engine.pool import find_objection, join_met
from styling.engine.request import WishlistEntry
from styling.engine.result import Gap, Line, Offer, Purchase, Step, write_line
from styling.engine.rules import DOUBTS, FILTERS
from styling.engine.rules.filtering import bar_rejected, bar_unready, bar_untagged
from styling.engine.rules.weather import bar_bare_in_the_cold
from styling.engine.selection import Dressing, has_outerwear
from styling.engine.verdict import Phrase, Quoted, Verdict
from wardrobe.vocabulary.lookup import Kind
from wardrobe.vocabulary.terms import Availability, Occasion, Slot, fold

GAPS_BY_SLOT = {
    Slot.UPPER: Gap.TOP,
    Slot.ONE_PIECE: Gap.TOP,
    Slot.MID_LAYER: Gap.TOP,
    Slot.LOWER: Gap.BOTTOM,
    Slot.SHOES: Gap.SHOES,
    Slot.JACKET: Gap.OUTERWEAR,
    Slot.COAT: Gap.OUTERWEAR,
    Slot.ACCESSORY: Gap.ACCESSORY,
}
MOST_SUGGESTIONS = 2
MOST_NAMED = 2
WARM_COAT_FROM = 3
NO_SHOPPING = Verdict(privacy.NO_SHOPPING, 0, "gap.no_shopping")
FOR_THE_JOURNEY = Verdict(weather.OUTERWEAR, 0, "gap.journey")
_TAKEN_AWAY = (bar_rejected, bar_unready)
_FOR_ITS_OWN_SAKE = tuple(each for each in FILTERS if each not in _TAKEN_AWAY)
_APART_FROM_ITS_TAG = tuple(each for each in FILTERS if each is not bar_untagged)


@dataclass(frozen=True, kw_only=True)
class Lack:
    """`fits` tells the pieces that could make it good. `to_buy` is None for a wish.

    Only a lack of a place, and not of what a situation needs, has a `color`.
    """

    slot: Slot
    label: Phrase
    verdict: Verdict
    fits: Callable[[Piece], bool]
    to_buy: Phrase | None
    kind: Kind | None = None
    color: str = ""
    is_empty: bool = False


@dataclass(kw_only=True)
class GapReport:
    gaps: list[Gap] = field(default_factory=list)
    empty_places: list[Gap] = field(default_factory=list)
    missing: list[Phrase] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    suggestions: list[str] = field(default_factory=list)
    purchases: list[Purchase] = field(default_factory=list)

    def say(self, verdict: Verdict, *about: Piece, named: bool = True) -> str:
        self.lines.append(write_line(verdict, step=Step.GAPS, about=about, named=named))
        return self.lines[-1].text


def check_gaps(dressing: Dressing) -> GapReport:
    day, report = dressing.fitting.day, GapReport()
    for lack in _list_lacks(dressing):
        if GAPS_BY_SLOT[lack.slot] not in report.gaps:
            report.gaps.append(GAPS_BY_SLOT[lack.slot])
        report.empty_places += [GAPS_BY_SLOT[lack.slot]] * lack.is_empty
        if lack.label not in report.missing:
            report.missing.append(lack.label)
            report.say(lack.verdict)
            _look_for(lack, dressing=dressing, report=report)
    if report.gaps and not day.request.profile.shopping_suggestions:
        report.say(NO_SHOPPING)
    return report


def _list_lacks(dressing: Dressing) -> Iterator[Lack]:
    """Empty places first, then unmet needs, then places that only a stand-in fills.

    A need names an empty place best: "trainers", and not "shoes and trainers".
    """
    day, outfit, sound = dressing.fitting.day, dressing.outfit, dressing.fitting.pool.sound
    filled = {option.slot for option in outfit}
    needed = [] if Slot.ONE_PIECE in filled else [Slot.UPPER, Slot.LOWER]
    needed += [] if day.climate.is_home else [Slot.SHOES]
    told = [slot for slot in needed if slot not in filled]
    if day.climate.needs_outerwear and not has_outerwear(outfit, day):
        told.append(Slot.COAT)
    met = join_met(outfit)
    unmet = [
        _lack_need(need, day)
        for index, need in enumerate(day.code.needs)
        if not (need.is_optional or met >> index & 1)
    ]
    for slot in told:
        if named := next((each for each in unmet if each.slot == slot and each.kind), None):
            unmet.remove(named)
            yield replace(named, is_empty=True)
        else:
            yield _lack_place(slot, dressing, is_empty=True, is_bare=filled <= {Slot.SHOES})
    yield from unmet
    told += [each.slot for each in unmet]
    for option in outfit:
        is_a_stand_in = any(each.message == "out.too_relaxed" for each in option.doubts)
        is_free = option.piece.id not in day.code.asked_ids and option.slot not in (*told, *sound)
        if is_a_stand_in and is_free and option.slot in (*MAIN_SLOTS, Slot.SHOES):
            slot = Slot.UPPER if option.slot == Slot.ONE_PIECE else option.slot
            yield _lack_place(slot, dressing, is_empty=False, is_bare=False)


def _lack_place(slot: Slot, dressing: Dressing, *, is_empty: bool, is_bare: bool) -> Lack:
    """With neither a top nor a bottom to hand, a dress in the wash is the better explanation."""
    day = dressing.fitting.day
    places = {slot, Slot.ONE_PIECE} if is_bare and slot in MAIN_SLOTS else {slot}
    name, color = name_kind(slot, day), _choose_color(slot, day)
    verdict, piece = (
        word_lack(slot, day, is_empty=is_empty, is_exact=dressing.is_exact),
        Phrase(f"buy.{fold(name).replace(' ', '_')}"),
    )
    return Lack(
        slot=slot,
        label=Phrase(f"gap.{'' if is_empty else 'smarter_'}{GAPS_BY_SLOT[slot]}"),
        verdict=verdict,
        fits=lambda each: not places.isdisjoint(each.slots),
        to_buy=Phrase("buy.in_color", {"piece": piece, "color": color}),
        # Staff may have taken it out of the vocabulary.
        kind=day.request.vocabulary.find_kind(name),
        color=color,
        is_empty=is_empty,
    )


def _lack_need(need: Need, day: Day) -> Lack:
    """Its label, or else its description, says what kind of thing is missing."""
    vocabulary = day.request.vocabulary
    described = filter(None, map(vocabulary.find_kind, sorted(need.description.words)))
    kind = vocabulary.spot_kind(need.label) or next(described, None)
    is_wished = need.source == Source.WISH
    return Lack(
        slot=kind.slot if kind else Slot.UPPER,
        label=Phrase("gap.asked") if is_wished else Phrase("gap.named", {"label": need.label}),
        verdict=word_unmet(need, day),
        fits=need.fits,
        to_buy=None if is_wished else Phrase("gap.named", {"label": need.label}),
        kind=kind,
    )


def _look_for(lack: Lack, *, dressing: Dressing, report: GapReport) -> None:
    day, objections = dressing.fitting.day, dressing.fitting.pool.objections
    worn = [option.piece for option in dressing.outfit]
    owned = [
        piece
        for _, piece in sorted(day.pieces.items())
        if lack.fits(piece) and piece.availability != Availability.RETIRED
    ]
    unworn = [each for each in owned if each not in worn]
    suited = [
        each
        for each in unworn
        if lack.to_buy is None
        or not (find_objection(each, day, _FOR_ITS_OWN_SAKE) or _is_too_relaxed(each, day))
    ]
    for piece in suited[:MOST_NAMED]:
        report.say(word_near_miss(objections.get(piece.id)), piece)
    for piece in [each for each in unworn if bar_bare_in_the_cold(each, day)][:1]:
        report.say(objections[piece.id], piece)
    _offer_nearest(lack, owned=owned, dressing=dressing, report=report)
    if lack.slot == Slot.COAT and lack.color:
        ready = (each for each in unworn if not find_objection(each, day, _TAKEN_AWAY))
        if warm := [each for each in ready if each.warmth >= WARM_COAT_FROM]:
            report.say(FOR_THE_JOURNEY, max(warm, key=lambda each: each.warmth))
    # What a capsule lacks is no reason to shop: the rest of the closet may dress the day.
    may_shop = day.request.profile.shopping_suggestions and not day.has_capsule
    if lack.to_buy and not suited and may_shop:
        if len(report.suggestions) < MOST_SUGGESTIONS:
            _suggest_purchase(lack, to_buy=lack.to_buy, day=day, report=report)
        if wish := _find_wish(lack, day):
            report.say(word_wishlist(wish))


def _is_too_relaxed(piece: Piece, day: Day) -> bool:
    doubts = (doubt(piece, day) for doubt in DOUBTS)
    return any(each and each.message == "out.too_relaxed" for each in doubts)


def _suggest_purchase(lack: Lack, *, to_buy: Phrase, day: Day, report: GapReport) -> None:
    first, last, *_others = (*day.request.favorite_stores, "", "")
    report.suggestions.append(report.say(word_purchase(lack.slot, to_buy, first=first, last=last)))
    if lack.kind:
        shade = day.request.vocabulary.infer_color(lack.color)
        report.purchases.append(Purchase(kind=lack.kind, color=shade, gap=GAPS_BY_SLOT[lack.slot]))


def _offer_nearest(
    lack: Lack, *, owned: list[Piece], dressing: Dressing, report: GapReport
) -> None:
    """A piece that only its tags keep out, or that is worn already as a stand-in."""
    day, scorer = dressing.fitting.day, dressing.fitting.scorer
    worn = [option.piece for option in dressing.outfit]
    untagged = [e for e in owned if day.occasion not in e.tags and (e.has_own_tags or e in worn)]
    ranked = sorted(untagged, key=lambda each: -scorer.place(each, each.slots[0]).points)
    # Judged as if its tags were defaults, so that trainers are never offered for a gala.
    plausible = (
        piece
        for piece in ranked
        if not find_objection(replace(piece, has_own_tags=False), day, _APART_FROM_ITS_TAG)
    )
    nearest = next(plausible, None)
    if nearest and all(offer.piece is not nearest for offer in report.offers):
        text = report.say(word_offer(nearest, day), nearest, named=False)
        report.offers.append(
            Offer(piece=nearest, tag=day.occasion, gap=GAPS_BY_SLOT[lack.slot], text=text)
        )


def word_lack(slot: Slot, day: Day, *, is_empty: bool, is_exact: bool) -> Verdict:
    """An outfit that was handed in whole may lack what the closet has."""
    rule = shopping.OUTERWEAR_GAP if slot == Slot.COAT else shopping.GAP
    gap = GAPS_BY_SLOT[slot].value
    if is_empty and is_exact:
        return Verdict(rule, 0, "gap.without", {"label": Phrase(f"gap.{gap}")})
    if is_empty:
        return Verdict(rule, 0, f"gap.no_{gap}", day.wording)
    message = "gap.stand_in_from_capsule" if day.has_capsule else "gap.stand_in"
    return Verdict(rule, 0, message, {**day.wording, "label": Phrase(f"gap.smarter_{gap}")})


def word_unmet(need: Need, day: Day) -> Verdict:
    message = {Source.WISH: "gap.wish", Source.COVER: "gap.cover"}.get(need.source, "gap.need")
    return Verdict(shopping.GAP, 0, message, {**day.wording, "label": need.label})


def word_near_miss(objection: Verdict | None) -> Verdict:
    if objection is None:
        return Verdict(shopping.GAP, 0, "gap.would_do")
    return Verdict(shopping.GAP, 0, "gap.would_do_but", {"objection": objection})


def word_offer(piece: Piece, day: Day) -> Verdict:
    params = {**day.wording, "piece": day.mention(piece)}
    return Verdict(filtering.SMALL_CLOSET, 0, "gap.offer", params)


def word_purchase(slot: Slot, piece: Phrase, *, first: str, last: str) -> Verdict:
    """`first` and `last` are favourite stores, if the person has any."""
    rule = shopping.SUITED if slot == Slot.COAT else shopping.SUGGESTING
    message = "buy.at_two" if last else "buy.at_one" if first else "buy.piece"
    return Verdict(rule, 0, message, {"piece": piece, "first": Quoted(first), "last": Quoted(last)})


def word_wishlist(wish: WishlistEntry) -> Verdict:
    return Verdict(shopping.WISHLIST, 0, "gap.wishlist", {"wish": Quoted(wish.name)})


# A top, a bottom, shoes and a coat for each rank of formality. Each has a message under `buy`.
_KINDS = (
    ("sports top", "joggers", "running shoes", "windbreaker"),
    ("t-shirt", "jeans", "trainers", "jacket"),
    ("shirt", "trousers", "loafers", "trench coat"),
    *[("dress shirt", "dress trousers", "dress shoes", "trench coat")] * 2,
)
_COLUMNS = {Slot.UPPER: 0, Slot.LOWER: 1, Slot.SHOES: 2, Slot.COAT: 3}


def name_kind(slot: Slot, day: Day) -> str:
    climate, is_smart = day.climate, day.rank > 1
    if day.occasion != Occasion.GYM:
        if slot == Slot.COAT and climate.low_band <= Band.COLD:
            return "wool coat" if is_smart else "parka"
        if slot == Slot.COAT and climate.is_wet:
            return "raincoat"
        is_wintry = climate.band <= Band.COLD or climate.is_snowy
        if slot == Slot.SHOES and is_wintry and day.occasion != Occasion.FORMAL:
            return "boots"
    return _KINDS[day.rank][_COLUMNS[slot]]


def _find_wish(lack: Lack, day: Day) -> WishlistEntry | None:
    gap, vocabulary = GAPS_BY_SLOT[lack.slot], day.request.vocabulary
    for wish in day.request.wishlist:
        occasions = set(wish.tags) & set(Occasion)
        if occasions and day.occasion not in occasions:
            continue
        kind = vocabulary.find_kind(wish.category) or vocabulary.spot_kind(wish.name)
        if not lack.color:
            closes = kind is not None and kind == lack.kind
        elif kind and not kind.is_daywear:
            closes = False
        elif lack.slot == Slot.COAT and kind:
            closes = kind.slot == lack.slot or fold(wish.linked_gap) == gap
        else:
            is_of_its_type = gap in (fold(wish.category), fold(wish.linked_gap))
            closes = is_of_its_type or (kind is not None and kind.slot == lack.slot)
        if closes:
            return wish
    return None


def _choose_color(slot: Slot, day: Day) -> str:
    """A top can carry the palette's best colour. Anything else goes further in a neutral."""
    if day.code.is_sombre:
        return "black"
    if slot == Slot.UPPER and day.occasion == Occasion.FORMAL:
        return "white"
    palette, vocabulary = day.coloring.palette, day.request.vocabulary
    names = (*palette.best, *palette.good)
    neutrals = [name for name in names if (color := vocabulary.find_color(name)) and color.neutral]
    return next(iter(names if slot == Slot.UPPER else neutrals or names), "navy")
