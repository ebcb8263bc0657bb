"""The one sentence that says what to wear and why."""

from collections.abc import Iterator, Sequence

from styling.engine.climate import Band
from styling.engine.language import join_words, write_line
from styling.engine.packs import occasion
from styling.engine.palettes import Standing
from styling.engine.pieces import LAYER_SLOTS, MAIN_SLOTS, Piece
from styling.engine.report.merits import RESTED_FROM_DAYS
from styling.engine.result import Gap, Step
from styling.engine.selection.dressing import Dressing
from styling.engine.verdict import Quoted, Verdict
from styling.engine.weather import format_temperature
from wardrobe.vocabulary.terms import Formality, Slot

_LIGHT_UP_TO_WARMTH = 1
_MANNERS = {
    Formality.ATHLETIC: "so that you can move freely",
    Formality.CASUAL: "to keep things easy",
    Formality.SMART_CASUAL: "to look smart without being stiff",
    Formality.BUSINESS: "as the day calls for something polished",
    Formality.FORMAL: "as the day calls for your best",
}


def write_summary(dressing: Dressing, *, gaps: Sequence[Gap]) -> str:
    day, outfit = dressing.fitting.day, dressing.outfit
    clothes = [each for each in outfit if each.slot != Slot.ACCESSORY]
    named = [each for each in clothes if each.slot in MAIN_SLOTS] or clothes
    why, piece = next(_list_whys(dressing))
    if not named:
        message = "Nothing in your closet is ready for {occasion} at {felt}"
    elif gaps:
        message = "{pieces} for {occasion} at {felt}; still missing: {gaps}"
    else:
        message = "{pieces} for {occasion} at {felt}, " + why
    params = {
        **day.wording,
        "pieces": Quoted(join_words([each.piece.name for each in named])),
        "felt": format_temperature(day.climate.weather.felt_f, units=day.request.profile.units),
        "gaps": join_words(gaps),
        "kind": piece.kind.name if piece else "",
        "color": piece.color.name if piece and piece.color else "",
    }
    return write_line(Verdict(occasion.READING, 0, message, params), step=Step.BUILD).text


def _list_whys(dressing: Dressing) -> Iterator[tuple[str, Piece | None]]:
    """The weather first, since it is what people most need to hear."""
    day, outfit = dressing.fitting.day, dressing.outfit
    climate = day.climate
    main = [each for each in outfit if each.slot in MAIN_SLOTS]
    layer = next((e.piece for slot in LAYER_SLOTS[::-1] for e in outfit if e.slot == slot), None)
    if climate.is_wet and not climate.is_snowy:
        if layer and layer.waterproof:
            yield "with the {kind} to keep the rain off", layer
        yield "and take an umbrella, as rain is likely", None
    if layer and climate.needs_outerwear:
        is_cold = climate.low_band <= Band.COLD
        yield "with the {kind} against the " + ("cold" if is_cold else "chill"), layer
    if climate.band == Band.HOT and all(e.piece.warmth <= _LIGHT_UP_TO_WARMTH for e in main):
        yield "kept light for the heat", None
    if dressing.is_exact:
        yield "as you chose", None
    for pin in dressing.fitting.pins:
        yield "built around the {kind} that you pinned", pin.piece
    if dressing.by_freshness and all(each.days_unworn >= RESTED_FROM_DAYS for each in main):
        yield "as a change from what you wore this past week", None
    for piece in (each.piece for each in main if each.piece.color and day.coloring.is_personal):
        if day.coloring.find_standing(piece) is Standing.BEST:
            yield "as {color} is among the colours that tend to suit you best", piece
    yield _MANNERS.get(day.purpose.reading.formality, _MANNERS[Formality.SMART_CASUAL]), None
