"""The trail's lines for steps 2 to 4: the profile, the weather and the filters."""

from collections.abc import Iterator

from styling.engine.climate import RAIN_POSSIBLE_ABOVE_PCT, WINDY_ABOVE_MPH, Climate
from styling.engine.day import Day
from styling.engine.language import count_words, join_words, write_line
from styling.engine.packs import color, filtering, fit, privacy, weather
from styling.engine.rejections import Rejection
from styling.engine.request import Request
from styling.engine.result import Line, Step
from styling.engine.selection.dressing import Dressing
from styling.engine.verdict import Quoted, Verdict
from styling.engine.weather import WeatherSource, format_temperature, format_wind
from wardrobe.vocabulary.terms import Availability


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
