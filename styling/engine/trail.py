"""Words the trail and the summary, from the verdicts that chose the outfit.

Devices get most of this as tables, which cannot count or format. So where a `describe_` function
has a `word_` partner, the first works out the figures and the second, which is traced, words them.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from styling.engine.code import Need, Source
from styling.engine.day import RAIN_POSSIBLE_ABOVE_PCT, WINDY_ABOVE_MPH, Band, Climate, Day
from styling.engine.packs import color, filtering, fit, history, occasion, privacy, weather
from styling.engine.past import Rejection
from styling.engine.pieces import LAYER_SLOTS, MAIN_SLOTS, TORSO_SLOTS, Piece
from styling.engine.pool import Option
from styling.engine.purpose import word_purpose, word_wish
from styling.engine.request import Request, WeatherSource, format_temperature, format_wind
from styling.engine.result import Line, Step, Worn, write_line
from styling.engine.rules.fit import list_unknown_cuts
from styling.engine.rules.history import RETURNING_DAYS, note_last_wear
from styling.engine.selection import Dressing, Fitting
from styling.engine.verdict import Phrase, Quoted, Verdict
from wardrobe.vocabulary.terms import Availability, Occasion, Setting, Slot

RESTED_FROM_DAYS = 7
# A pair that loses more than this on colour is no reason to wear either piece.
HARMONIOUS_FROM = -2
ASKING_RULES = {
    Source.WISH: occasion.WISHES,
    Source.COVER: fit.MODESTY,
    Source.SITUATION: occasion.SITUATIONS,
    Source.WEATHER: weather.WARMTH,
}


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
    for index, need in enumerate(day.code.needs):
        if option.met >> index & 1:
            yield from word_need(need, option, day)
    verdicts = [each for each in option.verdicts if each.message]
    if option.slot not in MAIN_SLOTS:
        for under in (each for each in outfit if each.slot in MAIN_SLOTS):
            paired = fitting.scorer.judge_pair(under, option)
            verdicts += [each for each in paired if each.message and each.points > 0]
    yield from sorted((each for each in verdicts if each.points > 0), key=lambda e: -e.points)
    yield from describe_rest(option, day)
    formality = next(each for each in verdicts if each.rule is occasion.FORMALITY)
    if option.slot in TORSO_SLOTS and formality.points == 0:
        yield formality
    yield from _describe_color(option, outfit, fitting=fitting)
    yield formality


def word_need(need: Need, option: Option, day: Day) -> Iterator[Verdict]:
    """The weather has words of its own, and only a layer is worn for the sake of cover."""
    is_plain_cover = need.source == Source.COVER and option.slot not in LAYER_SLOTS
    if need.source != Source.WEATHER and not is_plain_cover:
        params = {"label": need.label, "occasion": day.wording["occasion"]}
        yield Verdict(ASKING_RULES[need.source], 0, f"need.{need.source.value}", params)


def describe_rest(option: Option, day: Day) -> Iterator[Verdict]:
    days = day.count_days_since_worn(option.piece)
    if days is None or days < RESTED_FROM_DAYS:
        return
    if days >= RETURNING_DAYS and (returning := note_last_wear(option.piece, day)):
        yield returning
    else:
        yield Verdict(history.ROTATION, 0, "history.rested", {"count": days})


def _describe_color(
    option: Option, outfit: Sequence[Option], *, fitting: Fitting
) -> Iterator[Verdict]:
    anchor = next((each for each in outfit if each.slot in MAIN_SLOTS), option)
    if anchor is option:
        return
    paired = fitting.scorer.judge_pair(anchor, option)
    if not any(each.rule is color.HARMONY and each.points < HARMONIOUS_FROM for each in paired):
        yield from describe_harmony(option.piece, anchor=anchor.piece, day=fitting.day)


def describe_harmony(piece: Piece, *, anchor: Piece, day: Day) -> Iterator[Verdict]:
    own, other = piece.color, anchor.color
    if own is None or other is None or "metal" in piece.traits:
        return
    if own.name == other.name:
        message = "color.echoes"
    elif piece.is_calm == anchor.is_calm:
        message = "color.agrees"
    else:
        message = "color.lifts" if anchor.is_calm else "color.grounds"
    params = {"own": own.name, "other": other.name, "piece": day.mention(anchor)}
    yield Verdict(color.HARMONY, 0, message, params)


def describe_occasion(day: Day) -> Iterator[Verdict]:
    yield from word_purpose(day.purpose)
    yield from map(word_wish, day.purpose.wishes)


def write_rejections(day: Day) -> Iterator[Line]:
    for item_id, rejection in day.rejections.items():
        for verdict in word_rejection(rejection, day.request, reason=rejection.wording):
            yield write_line(verdict, step=Step.FILTER, about=[day.pieces[item_id]])


def word_rejection(rejection: Rejection, request: Request, *, reason: str) -> Iterator[Verdict]:
    if rejection.permanent:
        return
    message = "rejection.because" if rejection.reason else "rejection.plain"
    yield Verdict(filtering.REJECTED, 0, message, {"reason": Quoted(reason)})
    if rejection.item_id in request.pinned_ids:
        yield Verdict(privacy.BINDING, 0, "rejection.pinned")


def describe_profile(day: Day) -> Iterator[Verdict]:
    return word_profile(day, needs=[Phrase(f"comfort.{each}") for each in day.fit.comfort_needs])


def word_profile(day: Day, *, needs: Sequence[Phrase]) -> Iterator[Verdict]:
    if day.coloring.is_personal:
        message = "profile.own_palette" if day.request.profile.palette else "profile.palette"
        yield Verdict(color.PALETTE, 0, message, {"name": day.coloring.palette.name})
    else:
        yield Verdict(color.NO_TONE, 0, "profile.no_palette")
    if day.code.cover:
        yield Verdict(fit.MODESTY, 0, f"profile.{day.code.cover}")
    if needs:
        yield Verdict(fit.COMFORT, 0, "profile.comfort", {"needs": needs})


def needs_weather_pick(request: Request, climate: Climate) -> bool:
    return climate.weather.source == WeatherSource.SEASONAL and request.profile.latitude is None


def describe_weather(day: Day) -> Iterator[Verdict]:
    units, outside = day.request.profile.units, day.climate.weather
    low, high = (format_temperature(each, units=units) for each in outside.felt_range_f)
    return word_weather(
        day,
        low=low,
        high=high,
        chance=round(outside.precip_chance_pct or 0),
        wind=format_wind(outside.wind_mph or 0, units=units),
    )


def word_weather(day: Day, *, low: str, high: str, chance: int, wind: str) -> Iterator[Verdict]:
    request, climate, outside = day.request, day.climate, day.climate.weather
    if outside.source == WeatherSource.SEASONAL:
        message = "weather.no_place" if needs_weather_pick(request, climate) else "weather.estimate"
        yield Verdict(weather.ESTIMATE, 0, message)
    params = {"felt": low, "low": low, "high": high, "advice": Phrase(climate.advice)}
    yield Verdict(
        weather.LAYER_ADVICE, 0, "weather.felt" if low == high else "weather.felt_between", params
    )
    if runs := request.profile.runs:
        yield Verdict(weather.WARMTH, 0, f"weather.runs_{runs}")
    if day.occasion == Occasion.GYM and day.setting == Setting.OUTDOORS:
        yield Verdict(weather.WARMTH, 0, "weather.exertion")
    yield Verdict(weather.SEASON, 0, "weather.season", day.wording)
    if climate.is_home:
        return
    fall = "snow" if climate.is_snowy else "rain"
    if climate.is_wet:
        yield Verdict(weather.RAIN, 0, f"weather.{fall if climate.wants_raincoat else 'warm_rain'}")
    elif (outside.precip_chance_pct or 0) > RAIN_POSSIBLE_ABOVE_PCT:
        yield Verdict(weather.RAIN, 0, f"weather.{fall}_possible", {"chance": chance})
    if (outside.wind_mph or 0) > WINDY_ABOVE_MPH:
        yield Verdict(weather.WIND, 0, "weather.wind", {"wind": wind})


def count_awaiting_review(request: Request) -> int:
    return sum(piece.awaits_review for piece in request.closet)


def describe_filters(dressing: Dressing) -> Iterator[Verdict]:
    day, pool = dressing.fitting.day, dressing.fitting.pool
    return word_filters(
        day,
        ready=len(day.pieces) - len(pool.objections),
        owned=len(day.pieces),
        washing=sum(each.availability == Availability.IN_LAUNDRY for each in day.pieces.values()),
        waiting=count_awaiting_review(day.request),
        private=sum(each.kind.is_private for each in day.pieces.values()),
    )


def word_filters(
    day: Day, *, ready: int, owned: int, washing: int, waiting: int, private: int
) -> Iterator[Verdict]:
    params = {**day.wording, "ready": ready, "owned": Phrase("count.pieces", {"count": owned})}
    yield Verdict(filtering.TAG, 0, "filter.ready", params)
    if washing:
        yield Verdict(filtering.READY, 0, "filter.washing", {"count": washing})
    if private:
        yield Verdict(filtering.PRIVATE, 0, "filter.private", {"count": private})
    if waiting:
        yield Verdict(filtering.READY, 0, "filter.waiting", {"count": waiting})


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
    day, slots = fitting.day, frozenset(option.slot for option in outfit)
    for verdict in describe_choice(dressing, slots=slots):
        yield write_line(verdict, step=Step.BUILD)
    untagged = [
        e.piece for e in outfit if day.occasion not in e.piece.tags and not e.piece.has_own_tags
    ]
    if untagged:
        yield write_line(word_untagged(day), step=Step.BUILD, about=untagged)
    for option, reason in choose_reasons(outfit, fitting=fitting).items():
        verdicts = [reason]
        for verdict in (*filter(_is_notable, option.verdicts), *_list_notes(option, dressing)):
            if verdict not in verdicts:
                verdicts.append(verdict)
        yield from (write_line(each, step=Step.BUILD, about=[option.piece]) for each in verdicts)
    for first, second in combinations(outfit, 2):
        are_main = first.slot in MAIN_SLOTS and second.slot in MAIN_SLOTS
        for verdict in fitting.scorer.judge_pair(first, second):
            is_notable = verdict.points <= NOTABLE_LOSS or verdict.rule is occasion.PINS
            if verdict.message and (is_notable or are_main):
                yield write_line(verdict, step=Step.BUILD, about=[first.piece, second.piece])


def word_untagged(day: Day) -> Verdict:
    return Verdict(filtering.TAG, 0, "filter.untagged", day.wording)


def _is_notable(verdict: Verdict) -> bool:
    is_told_elsewhere = verdict.rule is color.PALETTE
    is_large = verdict.points > 0 or verdict.points <= NOTABLE_LOSS
    return bool(verdict.message) and is_large and not is_told_elsewhere


def _list_notes(option: Option, dressing: Dressing) -> Iterator[Verdict]:
    fitting = dressing.fitting
    objection, is_held = fitting.pool.objections.get(option.piece.id), option in fitting.pins
    yield from describe_standing(option, fitting.day, objection=objection, is_held=is_held)
    for note in NOTES:
        yield from note(option, fitting.day)


def describe_standing(
    option: Option, day: Day, *, objection: Verdict | None, is_held: bool
) -> Iterator[Verdict]:
    """Why a piece is worn although something speaks against it, or because the person said so."""
    is_pinned = option.piece.id in day.request.pinned_ids
    if objection and (is_held or option.piece.id in day.code.asked_ids):
        by_hand = f"{day.request.chooser.value}.piece"
        chosen = Phrase("choice.pinned" if is_pinned else by_hand)
        yield Verdict(occasion.PINS, 0, "choice.kept", {"chosen": chosen, "objection": objection})
    elif objection:
        message = "choice.nearest_in_capsule" if day.has_capsule else "choice.nearest"
        yield Verdict(filtering.RELAXING, 0, message, {"objection": objection})
    elif is_pinned:
        yield Verdict(occasion.PINS, 0, "choice.pinned")


def note_unknown_cuts(option: Option, day: Day) -> Iterator[Verdict]:
    if day.fit.modesty_preference and (unknown := list_unknown_cuts(option.piece, option.slot)):
        cuts = [Phrase(f"cut.{each}") for each in unknown]
        yield Verdict(fit.MODESTY, 0, "fit.unknown", {"cuts": cuts})


def note_rain(option: Option, day: Day) -> Iterator[Verdict]:
    is_raining = day.climate.is_wet and not day.climate.is_snowy
    if option.slot == Slot.COAT and is_raining and not option.piece.waterproof:
        yield Verdict(weather.RAIN, 0, "rain.unknown")


def note_history(option: Option, day: Day) -> Iterator[Verdict]:
    if last_wear := note_last_wear(option.piece, day):
        yield last_wear


NOTES: tuple[Callable[[Option, Day], Iterator[Verdict]], ...] = (
    note_unknown_cuts,
    note_rain,
    note_history,
)


def describe_choice(dressing: Dressing, *, slots: frozenset[Slot]) -> Iterator[Verdict]:
    if dressing.is_exact:
        yield Verdict(occasion.PINS, 0, f"{dressing.fitting.day.request.chooser.value}.outfit")
        return
    if all(slot in slots for slot in (Slot.UPPER, Slot.LOWER, Slot.SHOES)):
        yield Verdict(occasion.REQUIRED, 0, "choice.base")
    if dressing.is_repeat:
        yield Verdict(filtering.SMALL_CLOSET, 0, "choice.repeat")
    elif dressing.by_freshness:
        yield Verdict(history.ROTATION, 0, "choice.freshest")


LIGHT_UP_TO_WARMTH = 1


@dataclass(frozen=True, kw_only=True)
class Outline:
    """What the summary may mention. `is_to_code` means that nothing speaks against any garment."""

    pieces: Sequence[Quoted]
    missing: Sequence[Phrase]
    unheard: str
    is_to_code: bool
    felt: str
    low: str
    coat: Piece | None
    umbrella: Piece | None
    swimwear: Piece | None
    is_light: bool


def write_summary(dressing: Dressing, *, missing: Sequence[Phrase]) -> str:
    """One sentence for the outfit, and one more for what else matters most."""
    day, outfit = dressing.fitting.day, dressing.outfit
    units, outside = day.request.profile.units, day.climate.weather
    clothes = [each for each in outfit if each.slot != Slot.ACCESSORY]
    main = [each for each in clothes if each.slot in MAIN_SLOTS]
    named = main + [each for each in clothes if each.slot == Slot.JACKET]
    if not main:
        # Shoes alone are no outfit, unless the person says so.
        named = clothes if dressing.is_exact else []

    def find(trait: str) -> Piece | None:
        return next((each.piece for each in outfit if trait in each.piece.traits), None)

    outline = Outline(
        pieces=[day.mention(each.piece) for each in named],
        missing=missing,
        unheard=next((each.text for each in day.purpose.wishes if not each.is_understood), ""),
        is_to_code=not any(each.piece.id in dressing.fitting.pool.objections for each in clothes),
        felt=format_temperature(outside.felt_f, units=units),
        low=format_temperature(outside.felt_range_f[0], units=units),
        coat=find("coat"),
        umbrella=find("umbrella"),
        swimwear=find("swim_bottom"),
        is_light=all(each.piece.warmth <= LIGHT_UP_TO_WARMTH for each in main),
    )
    said = [word_lead(dressing, outline), *word_rest(day, outline)]
    return " ".join(write_line(each, step=Step.BUILD).text for each in said)


def word_lead(dressing: Dressing, outline: Outline) -> Verdict:
    day = dressing.fitting.day
    gist = day.purpose.situation.gist
    if not outline.pieces:
        message = "summary.empty_capsule" if day.has_capsule else "summary.empty"
    elif dressing.is_exact:
        message = f"{day.request.chooser.value}.summary"
    elif outline.missing:
        message = "summary.nearest_in_capsule" if day.has_capsule else "summary.nearest"
    elif gist and outline.is_to_code and day.code.is_as_shipped:
        message = "summary.gist"
    else:
        message = "summary.plain"
    params = {"occasion": day.wording["occasion"], "gist": gist, "pieces": outline.pieces}
    return Verdict(occasion.READING, 0, message, params)


def word_rest(day: Day, outline: Outline) -> Iterator[Verdict]:
    """The most pressing thing beside the outfit, if there is one."""
    climate, coat = day.climate, outline.coat

    def say(message: str, piece: Piece | None = None, **params: object) -> Verdict:
        named = {"piece": day.mention(piece)} if piece else {}
        return Verdict(occasion.READING, 0, f"summary.{message}", {**named, **params})

    is_raining = climate.is_wet and not climate.is_snowy
    if outline.unheard:
        yield say("not_understood", words=Quoted(outline.unheard))
    elif outline.missing:
        yield say("missing", missing=outline.missing)
    elif outline.swimwear:
        yield say("bring", outline.swimwear)
    elif is_raining and coat and coat.waterproof:
        yield say("raincoat", coat)
    elif is_raining:
        yield say("umbrella", outline.umbrella) if outline.umbrella else say("unprotected")
    elif coat and climate.needs_outerwear:
        is_steady = outline.low == outline.felt
        yield say("coat" if is_steady else "coat_low", coat, felt=outline.felt, low=outline.low)
    elif climate.feel == Band.HOT and outline.is_light:
        yield say("heat", felt=outline.felt)
