"""Runs the seven steps: the engine chooses an outfit, or explains one that was chosen."""

from collections.abc import Sequence
from dataclasses import replace

from styling.engine import trail
from styling.engine.day import Day, prepare_day, read_climate
from styling.engine.gaps import check_gaps
from styling.engine.packs import color as pack
from styling.engine.past import RejectionReason
from styling.engine.pieces import Piece
from styling.engine.purpose import CannotDressError
from styling.engine.request import Coloring, Event, Request, Standing, WeatherSource
from styling.engine.result import (
    ColorBand,
    ColorScore,
    Line,
    Problem,
    Rejected,
    Result,
    Step,
    StepReport,
    StepStatus,
    write_line,
)
from styling.engine.selection import Dressing, dress, dress_exactly
from styling.engine.verdict import Phrase, Quoted, Verdict
from styling.engine.wording import capitalize, render

BASE_SCORE = 60
TOP_SCORE = 100
STRONG_FROM = 80
GOOD_FROM = 60

_WORTH = {
    Standing.BEST: (8, "score.best"),
    Standing.GOOD: (4, "score.good"),
    Standing.AVOID: (-10, "score.avoid"),
}


def suggest(request: Request) -> Result:
    """Run the seven steps. The same request always gives the same result."""
    try:
        return _assemble_result(dress(prepare_day(request)))
    except CannotDressError as error:
        return _assemble_error(request, error)


def explain_outfit(request: Request, item_ids: Sequence[str]) -> Result:
    """The full result for exactly these pieces, less any that the request rejects."""
    try:
        return _assemble_result(dress_exactly(prepare_day(request), item_ids=item_ids))
    except CannotDressError as error:
        return _assemble_error(request, error)


def _assemble_result(dressing: Dressing) -> Result:
    fitting, day = dressing.fitting, dressing.fitting.day
    request, climate = day.request, day.climate
    pieces = [option.piece for option in dressing.outfit]
    item_ids, previous_ids = [piece.id for piece in pieces], dressing.previous_ids
    gaps = check_gaps(dressing)
    color_score, color_lines = _score_colors(pieces, coloring=day.coloring)
    opening = {
        Step.OCCASION: trail.describe_occasion(day),
        Step.PROFILE: trail.describe_profile(day),
        Step.WEATHER: trail.describe_weather(day),
        Step.FILTER: trail.describe_filters(dressing),
    }
    lines = {step: [write_line(each, step=step) for each in said] for step, said in opening.items()}
    missing = gaps.missing
    is_relaxed = any(each.doubts and each not in fitting.pins for each in dressing.outfit)
    washing = {
        each.piece.id for each in day.complaints if each.reason == RejectionReason.IN_LAUNDRY
    }
    return Result(
        event=day.purpose.event,
        occasion=day.occasion,
        profile=request.profile,
        weather=climate.weather,
        layer_advice=capitalize(render(Phrase(climate.advice))),
        situation=replace(day.purpose.situation, setting=day.setting),
        wishes=day.purpose.wishes,
        summary=trail.write_summary(dressing, missing=missing),
        color_score=color_score,
        steps=tuple(
            StepReport(
                step=step,
                status=find_status(step, day, is_relaxed=is_relaxed, missing=missing),
                output=" ".join(line.text for line in lines[step])
                if step in lines
                else render(
                    word_outcome(step, chosen=len(pieces), missing=missing, score=color_score.score)
                ),
            )
            for step in Step
        ),
        trail=(
            *trail.write_rejections(day),
            *(line for said in lines.values() for line in said),
            *trail.write_outfit_lines(dressing),
            *dict.fromkeys(gaps.lines),
            *color_lines,
        ),
        outfit=trail.list_worn(dressing.outfit, fitting=fitting),
        alternatives=tuple(
            trail.list_worn(each, fitting=fitting) for each in dressing.alternatives
        ),
        gaps=tuple(gaps.gaps),
        empty_places=tuple(gaps.empty_places),
        missing=tuple(map(render, missing)),
        offers=tuple(gaps.offers),
        shopping_suggestions=tuple(gaps.suggestions),
        purchases=tuple(gaps.purchases),
        rejected=tuple(
            Rejected(
                piece=day.pieces[item_id],
                reason=rejection.wording,
                offers_laundry=item_id in washing,
            )
            for item_id, rejection in day.rejections.items()
            if not rejection.permanent
        ),
        added_ids=tuple(each for each in item_ids if previous_ids and each not in previous_ids),
        removed_ids=tuple(each for each in previous_ids if each not in item_ids),
        awaiting_review=trail.count_awaiting_review(request),
        needs_weather_pick=trail.needs_weather_pick(request, climate),
    )


def _assemble_error(request: Request, error: CannotDressError) -> Result:
    failed = Step.BUILD if error.problem == Problem.PINS else Step.OCCASION
    line = write_line(error.verdict, step=failed)
    climate = read_climate(request)
    event = request.event or Event(title=request.everyday_request)
    return Result(
        event=replace(event, date=request.date, type=None),
        occasion=None,
        profile=request.profile,
        weather=climate.weather,
        layer_advice=capitalize(render(Phrase(climate.advice))),
        likely=error.likely,
        summary=line.text,
        color_score=ColorScore(score=BASE_SCORE, band=find_band(BASE_SCORE)),
        steps=tuple(
            StepReport(
                step=step,
                status=StepStatus.ERROR,
                output=line.text if step == failed else render(Phrase("step.not_run")),
            )
            for step in Step
        ),
        trail=(line,),
        awaiting_review=trail.count_awaiting_review(request),
        needs_weather_pick=trail.needs_weather_pick(request, climate),
        error=line.text,
        problem=error.problem,
    )


def find_status(step: Step, day: Day, *, is_relaxed: bool, missing: Sequence[Phrase]) -> StepStatus:
    if step == Step.GAPS and missing:
        return StepStatus.GAP_FOUND
    fell_back = {
        Step.OCCASION: day.purpose.is_usual_day,
        Step.WEATHER: day.climate.weather.source == WeatherSource.SEASONAL,
        Step.FILTER: is_relaxed,
    }
    return StepStatus.FALLBACK if fell_back.get(step) else StepStatus.OK


def word_outcome(step: Step, *, chosen: int, missing: Sequence[Phrase], score: int) -> Phrase:
    """What one of the last three steps came to."""
    if step == Step.BUILD:
        return Phrase("step.chosen", {"pieces": Phrase("count.pieces", {"count": chosen})})
    if step == Step.GAPS:
        return Phrase("step.missing" if missing else "step.whole", {"missing": missing})
    return Phrase(f"band.{find_band(score)}", {"score": score})


def _score_colors(pieces: Sequence[Piece], *, coloring: Coloring) -> tuple[ColorScore, list[Line]]:
    total = BASE_SCORE
    notes: list[str] = []
    flags: list[str] = []
    for piece in pieces:
        if verdict := judge_color(piece, coloring):
            total += verdict.points
            line = write_line(verdict, step=Step.COLOR, about=[piece])
            (flags if verdict.points < 0 else notes).append(line.text)
    score = max(0, min(TOP_SCORE, total))
    return (
        ColorScore(score=score, band=find_band(score), notes=tuple(notes), flags=tuple(flags)),
        [write_line(word_score(score), step=Step.COLOR)] if pieces else [],
    )


def judge_color(piece: Piece, coloring: Coloring) -> Verdict | None:
    if (standing := coloring.find_standing(piece)) is None:
        return None
    points, message = _WORTH[standing]
    if not coloring.is_personal:
        message = "score.neutral"
    return Verdict(pack.NOTES, points, message, {"color": Quoted(piece.color_name)})


def word_score(score: int) -> Verdict:
    return Verdict(pack.SCORE, 0, "score.total", {"score": score})


def find_band(score: int) -> ColorBand:
    if score >= STRONG_FROM:
        return ColorBand.STRONG
    return ColorBand.GOOD if score >= GOOD_FROM else ColorBand.WORTH_A_LOOK
