"""Questions about an outfit: what could replace a piece, and why another is not in it."""

from collections import Counter
from collections.abc import Sequence

from styling.engine.code import Source
from styling.engine.day import prepare_day
from styling.engine.packs import history, occasion, privacy
from styling.engine.pool import Option, Scorer, join_met, list_rivals, weigh_needs
from styling.engine.purpose import CannotDressError
from styling.engine.request import Request
from styling.engine.result import Absence, Step, Swap, write_line
from styling.engine.selection import Fitting, prepare_fitting
from styling.engine.trail import ASKING_RULES, write_reason
from styling.engine.verdict import NEVER, Phrase, Rule, Verdict
from wardrobe.vocabulary.terms import Slot


def rank_swaps(request: Request, outfit_ids: Sequence[str], item_id: str) -> tuple[Swap, ...]:
    """Everything that could take one piece's place, best first."""
    try:
        fitting = prepare_fitting(prepare_day(request))
    except CannotDressError:
        return ()
    outfit = fitting.scorer.place_pieces(outfit_ids)
    if (leaving := next((each for each in outfit if each.piece.id == item_id), None)) is None:
        return ()
    day, scorer, pool, slot = fitting.day, fitting.scorer, fitting.pool, leaving.slot
    rest = [each for each in outfit if each is not leaving]
    unmet = ~join_met(rest)
    firm = sum(
        1 << index
        for index, need in enumerate(day.code.needs)
        if need.source == Source.COVER and not need.is_optional
    )
    options = [
        option
        for option in (scorer.place(piece, slot) for piece in pool.racks[slot])
        if option.piece.id not in outfit_ids
        and not list_rivals(option, rest)
        and not leaving.met & unmet & firm & ~option.met
        and (slot != Slot.ACCESSORY or option.piece.always_worn == leaving.piece.always_worn)
    ]
    points = {
        each: scorer.score_beside(each, rest) + weigh_needs(day, each.met & unmet)
        for each in (leaving, *options)
    }
    gains = {each: points[each] - points[leaving] for each in options}
    options.sort(key=lambda each: (-gains[each], each.staleness, -each.days_unworn, each.piece.id))
    return tuple(
        Swap(
            piece=each.piece,
            slot=slot,
            points=gains[each],
            reason=write_reason(each, [*rest, each], fitting=fitting),
        )
        for each in options
    )


def explain_absence(request: Request, outfit_ids: Sequence[str], item_id: str) -> Absence:
    """The rule that kept a piece out, or the points that it lost by."""
    try:
        fitting = prepare_fitting(prepare_day(request))
    except CannotDressError as error:
        return Absence(line=write_line(error.verdict, step=Step.OCCASION))
    if (piece := fitting.day.pieces.get(item_id)) is None:
        verdict = Verdict(privacy.OWNED_ONLY, 0, "absence.not_owned")
        return Absence(line=write_line(verdict, step=Step.FILTER))
    if item_id in outfit_ids:
        verdict = Verdict(occasion.REQUIRED, 0, "absence.present")
    elif objection := fitting.pool.objections.get(item_id):
        return Absence(line=write_line(objection, step=Step.FILTER, about=[piece]))
    else:
        outfit = fitting.scorer.place_pieces(outfit_ids)
        options = (fitting.scorer.place(piece, slot) for slot in piece.slots)
        verdicts = (_compare(each, outfit=outfit, fitting=fitting) for each in options)
        verdict = max(verdicts, key=lambda each: each.points)
    line = write_line(verdict, step=Step.BUILD, about=[piece])
    is_by_points = NEVER < verdict.points < 0
    return Absence(line=line, lost_by=-verdict.points if is_by_points else None)


def _compare(option: Option, *, outfit: list[Option], fitting: Fitting) -> Verdict:
    day, scorer = fitting.day, fitting.scorer
    rivals = list_rivals(option, outfit)
    if option.slot == Slot.ACCESSORY:
        rivals = sorted(rivals, key=lambda each: each.points)[:1]
    params: dict[str, object] = {"rival": [day.mention(each.piece) for each in rivals]}
    if any(each.piece.id in day.request.pinned_ids for each in rivals):
        return Verdict(occasion.PINS, 0, "absence.pinned", params)
    if option.slot != Slot.ONE_PIECE and any(each.slot == Slot.ONE_PIECE for each in rivals):
        return Verdict(occasion.REQUIRED, 0, "absence.whole", params)
    rest = [each for each in outfit if each not in rivals]
    lost = join_met(outfit) & ~join_met([*rest, option])
    for index, need in enumerate(day.code.needs):
        if lost >> index & 1:
            return Verdict(ASKING_RULES[need.source], 0, "absence.need", {"label": need.label})
    gain = scorer.score_outfit([*rest, option]) - scorer.score_outfit(outfit)
    if gain >= 0:
        return _explain_near_miss(option, rivals=rivals, params=params)
    return _explain_loss(option, gain=gain, rivals=rivals, rest=rest, params=params, scorer=scorer)


def _explain_loss(
    option: Option,
    *,
    gain: int,
    rivals: list[Option],
    rest: list[Option],
    params: dict[str, object],
    scorer: Scorer,
) -> Verdict:
    """By the rule that costs it most."""
    own = _list_verdicts([option], beside=rest, scorer=scorer)
    losses = Counter[Rule]()
    for sign, verdicts in ((-1, own), (1, _list_verdicts(rivals, beside=rest, scorer=scorer))):
        for verdict in verdicts:
            losses[verdict.rule] += sign * verdict.points
    ((rule, _),) = losses.most_common(1)
    faults = [each for each in own if each.rule is rule and each.points < 0 and each.message]
    if rule is occasion.ACCESSORIES and not (faults or rivals):
        return Verdict(rule, 0, "absence.idle")
    params["points"] = Phrase("count.points", {"count": -gain})
    behind = Phrase("absence.behind" if rivals else "absence.costs", params)
    if not faults:
        return Verdict(
            rule, gain, "absence.mostly", {"behind": behind, "title": rule.title.lower()}
        )
    fault = min(faults, key=lambda each: each.points)
    if fault.points <= NEVER:
        return fault
    return Verdict(rule, gain, "absence.fault", {"behind": behind, "fault": fault})


def _explain_near_miss(
    option: Option, *, rivals: list[Option], params: dict[str, object]
) -> Verdict:
    rest = (option.staleness, -option.days_unworn)
    if any((each.staleness, -each.days_unworn) < rest for each in rivals):
        return Verdict(history.ROTATION, 0, "absence.rested", params)
    return Verdict(occasion.FORMALITY, 0, "absence.equal")


def _list_verdicts(options: list[Option], *, beside: list[Option], scorer: Scorer) -> list[Verdict]:
    paired = [scorer.judge_pair(other, each) for each in options for other in beside]
    return [verdict for said in (*(each.verdicts for each in options), *paired) for verdict in said]
