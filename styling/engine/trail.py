"""Words the trail and the summary, from the verdicts that chose the outfit.

Devices get most of this as tables, which cannot count or format. So where a `describe_` function
has a `word_` partner, the first works out the figures and the second, which is traced, words them.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from styling.engine.day import RAIN_POSSIBLE_ABOVE_PCT, WINDY_ABOVE_MPH, Band, Climate, Day
from styling.engine.packs import color, filtering, fit, history, occasion, privacy, weather
from styling.engine.past import Rejection
from styling.engine.pieces import INDOOR_LAYER_SLOTS, LAYER_SLOTS, MAIN_SLOTS, TORSO_SLOTS, Piece
from styling.engine.pool import Option, find_objection
from styling.engine.request import Request, Standing, WeatherSource, format_temperature, format_wind
from styling.engine.result import Gap, Line, Step, Worn, count_words, join_words, write_line
from styling.engine.rules.fit import can_cover, list_unknown_cuts, needs_cover
from styling.engine.rules.history import RETURNING_DAYS, note_last_wear
from styling.engine.rules.weather import find_ideal_warmth
from styling.engine.selection import Dressing, Fitting, wants_dress_first
from styling.engine.verdict import Quoted, Verdict
from wardrobe.vocabulary.terms import Availability, Formality, Hem, Occasion, Slot

RESTED_FROM_DAYS = 7
COVERING = Verdict(fit.MODESTY, 0, "adds the cover that you prefer")
# A pair that loses more than this on colour is no reason to wear either piece.
HARMONIOUS_FROM = -2


def choose_reasons(outfit: Sequence[Option], *, fitting: Fitting) -> dict[Option, Verdict]:
    """No two pieces get the same sentence while either has something else to say."""
    chosen: dict[Option, Verdict] = {}
    said: set[str] = set()
    for option in outfit:
        reasons = list_reasons(option, outfit, fitting=fitting)
        first = next(reasons)
        if first.message in said:
            first = next((each for each in reasons if each.message not in said), first)
        chosen[option] = first
        said.add(first.message)
    return chosen


def list_reasons(
    option: Option, outfit: Sequence[Option], *, fitting: Fitting
) -> Iterator[Verdict]:
    """What speaks for a piece, from what is particular to today down to its formality."""
    day = fitting.day
    verdicts = [each for each in option.verdicts if each.message]
    if option.slot in INDOOR_LAYER_SLOTS:
        for under in (each for each in outfit if each.slot in TORSO_SLOTS):
            if needs_cover(under.piece, day) and can_cover(
                layer=option.piece, piece=under.piece, day=day
            ):
                yield COVERING
            verdicts += [e for e in fitting.scorer.judge_pair(under, option) if e.points > 0]
    gains = sorted((each for each in verdicts if each.points > 0), key=lambda each: -each.points)
    # Any accessory can be called a finishing touch, so that comes after the rest.
    plain = [e for e in gains if e.rule is occasion.ACCESSORIES and not option.piece.always_worn]
    yield from (each for each in gains if each not in plain)
    yield from describe_rest(option, day)
    formality = next(each for each in verdicts if each.rule is occasion.FORMALITY)
    if option.slot in TORSO_SLOTS and formality.points == 0:
        yield formality
    yield from _describe_color(option, outfit, fitting=fitting)
    yield from plain
    if formality.points == 0:
        yield formality
    yield from describe_warmth(option, day)
    yield formality


def describe_rest(option: Option, day: Day) -> Iterator[Verdict]:
    days = day.count_days_since_worn(option.piece)
    if days is None or days < RESTED_FROM_DAYS:
        return
    if days >= RETURNING_DAYS and (returning := note_last_wear(option.piece, day)):
        yield returning
    else:
        yield Verdict(history.ROTATION, 0, "rested for {days} days", {"days": days})


def _describe_color(
    option: Option, outfit: Sequence[Option], *, fitting: Fitting
) -> Iterator[Verdict]:
    anchor = next((each for each in outfit if each.slot in MAIN_SLOTS), option)
    if anchor is option:
        return
    paired = fitting.scorer.judge_pair(anchor, option)
    if not any(each.rule is color.HARMONY and each.points < HARMONIOUS_FROM for each in paired):
        yield from describe_harmony(option.piece, anchor=anchor.piece)


def describe_harmony(piece: Piece, *, anchor: Piece) -> Iterator[Verdict]:
    own, other = piece.color, anchor.color
    if own is None or other is None or "metal" in piece.traits:
        return
    if own.name == other.name:
        message = "picks up the {other} of the {kind}"
    elif not piece.is_calm and anchor.is_calm:
        message = "{own} brings colour to the {other} {kind}"
    elif piece.is_calm and not anchor.is_calm:
        message = "{own} lets the {other} {kind} stand out"
    else:
        message = "{own} tends to work well with {other}"
    params = {"own": own.name, "other": other.name, "kind": anchor.kind.name}
    yield Verdict(color.HARMONY, 0, message, params)


def describe_warmth(option: Option, day: Day) -> Iterator[Verdict]:
    ideal = None if option.slot == Slot.ACCESSORY else find_ideal_warmth(option.slot, day)
    if ideal and ideal[0] <= option.piece.warmth <= ideal[1]:
        yield Verdict(weather.WARMTH, 0, "a good weight for a {feel} day", day.wording)


def write_rejections(day: Day) -> Iterator[Line]:
    for item_id, rejection in day.rejections.items():
        for verdict in word_rejection(rejection, day.request):
            yield write_line(verdict, step=Step.FILTER, about=[day.pieces[item_id]])


def word_rejection(rejection: Rejection, request: Request) -> Iterator[Verdict]:
    if rejection.permanent:
        return
    message = "left out, because you said “{reason}”" if rejection.reason else "left out, as asked"
    yield Verdict(filtering.REJECTED, 0, message, {"reason": Quoted(rejection.wording)})
    if rejection.item_id in request.pinned_ids:
        yield Verdict(privacy.BINDING, 0, "pinned too, but turning it down comes first")


def describe_profile(day: Day) -> Iterator[Verdict]:
    return word_profile(day, needs=join_words([e.label.lower() for e in day.fit.comfort_needs]))


def word_profile(day: Day, *, needs: str) -> Iterator[Verdict]:
    if day.coloring.is_personal:
        own = day.request.profile.palette
        message = "Colours follow your own palette" if own else "Colours follow the {name} palette"
        yield Verdict(color.PALETTE, 0, message, {"name": day.coloring.palette.name})
    else:
        yield Verdict(color.NO_TONE, 0, "With no palette to go on, classic neutrals count as best")
    if modesty := day.fit.modesty_preference:
        yield Verdict(fit.MODESTY, 0, "Your modesty preference is {level}", {"level": modesty})
    if needs:
        yield Verdict(fit.COMFORT, 0, "For comfort: {needs}", {"needs": needs})


def needs_weather_pick(request: Request, climate: Climate) -> bool:
    return climate.weather.source == WeatherSource.SEASONAL and request.profile.latitude is None


def describe_weather(day: Day) -> Iterator[Verdict]:
    units, outside = day.request.profile.units, day.climate.weather
    felt = dict.fromkeys(format_temperature(each, units=units) for each in outside.felt_range_f)
    return word_weather(
        day,
        felt=" to ".join(felt),
        advice=day.climate.layer_advice.lower(),
        chance=round(outside.precip_chance_pct or 0),
        wind=format_wind(outside.wind_mph or 0, units=units),
    )


def word_weather(day: Day, *, felt: str, advice: str, chance: int, wind: str) -> Iterator[Verdict]:
    request, climate, outside = day.request, day.climate, day.climate.weather
    params = {
        "felt": felt,
        "advice": advice,
        "season": day.wording["season"],
        "chance": chance,
        "fall": "snow" if climate.is_snowy else "rain",
        "wind": wind,
        "runs": request.profile.runs,
    }
    if needs_weather_pick(request, climate):
        message = (
            "No place is known, so this estimate assumes a mild day. Pick the weather to refine it"
        )
        yield Verdict(weather.ESTIMATE, 0, message)
    elif outside.source == WeatherSource.SEASONAL:
        yield Verdict(weather.ESTIMATE, 0, "There is no forecast, so this is a seasonal estimate")
    yield Verdict(weather.LAYER_ADVICE, 0, "It feels like {felt}: {advice}", params)
    if request.profile.runs:
        yield Verdict(weather.WARMTH, 0, "You run {runs}, and the layers allow for it", params)
    yield Verdict(weather.SEASON, 0, "That counts as {season} weather", params)
    if climate.is_wet:
        advice = "waterproofs come first" if climate.wants_raincoat else "take an umbrella"
        yield Verdict(weather.RAIN, 0, "{fall} is likely, so " + advice, params)
    elif (outside.precip_chance_pct or 0) > RAIN_POSSIBLE_ABOVE_PCT:
        yield Verdict(weather.RAIN, 0, "{fall} is possible, at {chance}%", params)
    if (outside.wind_mph or 0) > WINDY_ABOVE_MPH:
        yield Verdict(weather.WIND, 0, "It is windy, at {wind}, so fasten loose layers", params)


def count_awaiting_review(request: Request) -> int:
    return sum(piece.awaits_review for piece in request.closet)


def describe_filters(dressing: Dressing) -> Iterator[Verdict]:
    day, pool = dressing.fitting.day, dressing.fitting.pool
    return word_filters(
        day,
        ready=len(day.pieces) - len(pool.objections),
        owned=count_words(len(day.pieces), "piece"),
        washing=sum(each.availability == Availability.IN_LAUNDRY for each in day.pieces.values()),
        waiting=count_awaiting_review(day.request),
        private=sum(each.kind.is_private for each in day.pieces.values()),
    )


def word_filters(
    day: Day, *, ready: int, owned: str, washing: int, waiting: int, private: int
) -> Iterator[Verdict]:
    message = "Ready for {occasion} in this weather: {ready} of your {owned}"
    yield Verdict(filtering.TAG, 0, message, {**day.wording, "ready": ready, "owned": owned})
    if washing:
        yield Verdict(filtering.READY, 0, "In the laundry: {washing}", {"washing": washing})
    if private:
        message = "Underwear, socks and nightwear, which are never suggested: {private}"
        yield Verdict(filtering.PRIVATE, 0, message, {"private": private})
    if waiting:
        yield Verdict(
            filtering.READY, 0, "Waiting for your review: {waiting}", {"waiting": waiting}
        )


# Smaller losses are part of any outfit, and listing them would bury the reasons.
NOTABLE_LOSS = -10


def list_worn(outfit: Sequence[Option], *, fitting: Fitting) -> tuple[Worn, ...]:
    reasons = choose_reasons(outfit, fitting=fitting)
    return tuple(
        Worn(piece=each.piece, slot=each.slot, reason=_write_beside(each, reasons[each]))
        for each in outfit
    )


def write_reason(option: Option, outfit: Sequence[Option], *, fitting: Fitting) -> Line:
    return _write_beside(option, next(list_reasons(option, outfit, fitting=fitting)))


def _write_beside(option: Option, verdict: Verdict) -> Line:
    return write_line(verdict, step=Step.BUILD, about=[option.piece], named=False)


def write_outfit_lines(dressing: Dressing) -> Iterator[Line]:
    fitting, outfit = dressing.fitting, dressing.outfit
    slots = frozenset(option.slot for option in outfit)
    has_dresses = bool(fitting.pool.in_season[Slot.ONE_PIECE])
    for verdict in describe_choice(dressing, slots=slots, has_dresses=has_dresses):
        yield write_line(verdict, step=Step.BUILD)
    for option, reason in choose_reasons(outfit, fitting=fitting).items():
        verdicts = [reason]
        for verdict in (*filter(_is_notable, option.verdicts), *_list_notes(option, dressing)):
            if verdict not in verdicts:
                verdicts.append(verdict)
        yield from (write_line(each, step=Step.BUILD, about=[option.piece]) for each in verdicts)
    for first, second in combinations(outfit, 2):
        are_main = first.slot in MAIN_SLOTS and second.slot in MAIN_SLOTS
        for verdict in fitting.scorer.judge_pair(first, second):
            if verdict.points <= NOTABLE_LOSS or verdict.rule is occasion.PINS or are_main:
                yield write_line(verdict, step=Step.BUILD, about=[first.piece, second.piece])


def is_out_of_season(option: Option, dressing: Dressing) -> bool:
    pool = dressing.fitting.pool
    is_chosen_by_person = option in dressing.fitting.pins
    return not is_chosen_by_person and option.piece.id in pool.objections


def _is_notable(verdict: Verdict) -> bool:
    is_told_elsewhere = verdict.rule is color.PALETTE
    is_large = verdict.points > 0 or verdict.points <= NOTABLE_LOSS
    return bool(verdict.message) and is_large and not is_told_elsewhere


def _list_notes(option: Option, dressing: Dressing) -> Iterator[Verdict]:
    piece, day = option.piece, dressing.fitting.day
    objection = find_objection(piece, day) or dressing.fitting.pool.objections.get(piece.id)
    is_held = option in dressing.fitting.pins
    yield from describe_standing(option, day, objection=objection, is_held=is_held)
    for note in NOTES:
        yield from note(option, day)


def describe_standing(
    option: Option, day: Day, *, objection: Verdict | None, is_held: bool
) -> Iterator[Verdict]:
    """Why a piece is worn although a filter objects to it, or because the person said so."""
    piece = option.piece
    if is_held:
        is_pinned = piece.id in day.request.pinned_ids
        chosen = "pinned by you" if is_pinned else day.request.chooser.for_piece
        if objection:
            message = (
                f"{chosen}, so it stays, though Wearly would pass it over: {objection.message}"
            )
            yield Verdict(occasion.PINS, 0, message, objection.params)
        elif is_pinned:
            yield Verdict(occasion.PINS, 0, chosen)
    elif objection and option.slot in (Slot.MID_LAYER, Slot.JACKET) and day.fit.modesty_preference:
        yield Verdict(filtering.SEASON, 0, "outside its usual season, and kept for its cover")
    elif objection:
        yield Verdict(
            filtering.RELAXING, 0, "out of season, but nothing in season could take its place"
        )


def note_unknown_cuts(option: Option, day: Day) -> Iterator[Verdict]:
    if day.fit.modesty_preference and (unknown := list_unknown_cuts(option.piece, option.slot)):
        message = "{cuts} not recorded, so check that it covers as you like"
        yield Verdict(fit.MODESTY, 0, message, {"cuts": join_words(unknown)})


def note_weather(option: Option, day: Day) -> Iterator[Verdict]:
    if option.slot == Slot.COAT and day.climate.is_wet and not option.piece.waterproof:
        yield Verdict(weather.RAIN, 0, "not known to be waterproof, so take an umbrella")
    shows_legs = option.slot in (Slot.LOWER, Slot.ONE_PIECE) and option.piece.hem != Hem.FULL
    if shows_legs and day.climate.band <= Band.COLD and day.occasion != Occasion.GYM:
        yield Verdict(weather.WARMTH, 0, "warm tights would help in this cold")


def note_history(option: Option, day: Day) -> Iterator[Verdict]:
    if last_wear := note_last_wear(option.piece, day):
        yield last_wear


NOTES: tuple[Callable[[Option, Day], Iterator[Verdict]], ...] = (
    note_unknown_cuts,
    note_weather,
    note_history,
)


def describe_choice(
    dressing: Dressing, *, slots: frozenset[Slot], has_dresses: bool
) -> Iterator[Verdict]:
    day = dressing.fitting.day
    if dressing.is_exact:
        yield Verdict(occasion.PINS, 0, day.request.chooser.for_outfit)
        return
    if wants_dress_first(day) and Slot.ONE_PIECE in slots:
        yield Verdict(occasion.DRESS_FIRST, 0, "For {occasion}, a dress comes first", day.wording)
    elif wants_dress_first(day) and has_dresses:
        yield Verdict(occasion.DRESS_FIRST, 0, "Separates take a turn ahead of your dresses")
    elif all(slot in slots for slot in (Slot.UPPER, Slot.LOWER, Slot.SHOES)):
        yield Verdict(occasion.REQUIRED, 0, "A top, a bottom and shoes make the base")
    if dressing.is_repeat:
        message = (
            "These main pieces were together in the last two weeks; no other set suits as well"
        )
        yield Verdict(filtering.SMALL_CLOSET, 0, message)
    elif dressing.by_freshness:
        yield Verdict(history.ROTATION, 0, "Of several good outfits, this is the freshest")


LIGHT_UP_TO_WARMTH = 1
_MANNERS = {
    Formality.ATHLETIC: "so that you can move freely",
    Formality.CASUAL: "to keep things easy",
    Formality.SMART_CASUAL: "to look smart without being stiff",
    Formality.BUSINESS: "as the day calls for something polished",
    Formality.FORMAL: "as the day calls for your best",
}


@dataclass(frozen=True, kw_only=True)
class Outline:
    """What the sentence may mention. `best` is a main piece in one of the best colours."""

    pieces: str
    felt: str
    gaps: str
    layer: Piece | None
    pinned: Piece | None
    best: Piece | None
    is_empty: bool
    is_light: bool
    is_rested: bool


def write_summary(dressing: Dressing, *, gaps: Sequence[Gap]) -> str:
    day, outfit = dressing.fitting.day, dressing.outfit
    main = [each for each in outfit if each.slot in MAIN_SLOTS]
    named = main or [each for each in outfit if each.slot != Slot.ACCESSORY]
    colored = (each.piece for each in main if each.piece.color)
    outline = Outline(
        pieces=join_words([each.piece.name for each in named]),
        felt=format_temperature(day.climate.weather.felt_f, units=day.request.profile.units),
        gaps=join_words(gaps),
        layer=next((e.piece for slot in LAYER_SLOTS[::-1] for e in outfit if e.slot == slot), None),
        pinned=next((pin.piece for pin in dressing.fitting.pins), None),
        best=next((e for e in colored if day.coloring.find_standing(e) == Standing.BEST), None),
        is_empty=not named,
        is_light=all(each.piece.warmth <= LIGHT_UP_TO_WARMTH for each in main),
        is_rested=all(each.days_unworn >= RESTED_FROM_DAYS for each in main),
    )
    return write_line(word_summary(dressing, outline), step=Step.BUILD).text


def word_summary(dressing: Dressing, outline: Outline) -> Verdict:
    piece = None
    if outline.is_empty:
        message = "Nothing in your closet is ready for {occasion} at {felt}"
    elif outline.gaps:
        message = "{pieces} for {occasion} at {felt}; still missing: {gaps}"
    else:
        why, piece = next(_list_whys(dressing, outline))
        message = "{pieces} for {occasion} at {felt}, " + why
    params = {
        **dressing.fitting.day.wording,
        "pieces": Quoted(outline.pieces),
        "felt": outline.felt,
        "gaps": outline.gaps,
        "kind": piece.kind.name if piece else "",
        "color": piece.color.name if piece and piece.color else "",
    }
    return Verdict(occasion.READING, 0, message, params)


def _list_whys(dressing: Dressing, outline: Outline) -> Iterator[tuple[str, Piece | None]]:
    """The weather first, since it is what people most need to hear."""
    day, layer = dressing.fitting.day, outline.layer
    climate = day.climate
    if climate.is_wet and not climate.is_snowy:
        if layer and layer.waterproof:
            yield "with the {kind} to keep the rain off", layer
        yield "and take an umbrella, as rain is likely", None
    if layer and climate.needs_outerwear:
        is_cold = climate.low_band <= Band.COLD
        yield "with the {kind} against the " + ("cold" if is_cold else "chill"), layer
    if climate.band == Band.HOT and outline.is_light:
        yield "kept light for the heat", None
    if dressing.is_exact:
        yield day.request.chooser.in_summary, None
    if outline.pinned:
        yield "built around the {kind} that you pinned", outline.pinned
    if dressing.by_freshness and outline.is_rested:
        yield "as a change from what you wore this past week", None
    if day.coloring.is_personal and outline.best:
        yield "as {color} is among the colours that tend to suit you best", outline.best
    yield _MANNERS.get(day.purpose.reading.formality, _MANNERS[Formality.SMART_CASUAL]), None
