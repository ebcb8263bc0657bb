"""What to wear, and why a piece is or is not in the day's outfit."""

from dataclasses import replace

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from styling import engine
from styling.advice.queries.gaps import describe_day_types, report_gaps
from styling.engine.packs import filtering, find_rule, occasion, shopping, weather
from styling.engine.result import Line, Step
from styling.explain.ask.answer import Answer, Point, Shown
from styling.explain.ask.knowledge import Knowledge
from styling.explain.ask.reading.question import Question
from styling.explain.ask.wording import name_or_count, note_tags, write_day
from styling.today.queries.dressing import Ask, dress

_MOST_EXPLAINED = 8


def suggest_outfit(question: Question, knowledge: Knowledge) -> Answer:
    """With garments named, as in "which shoes today?", only those of the outfit are shown."""
    _request, result = _dress(question, knowledge)
    wanted = {piece.id for piece in knowledge.find_all(question.garments)}
    worn = [each for each in result.outfit if each.piece.id in wanted] or result.outfit
    lines = [each for each in result.trail if each.step in (Step.OCCASION, Step.GAPS)]
    lines += (each for each in result.trail if each.rule_id == weather.ESTIMATE.id)
    text = result.error or result.summary
    if len(worn) < len(result.outfit):
        text = f"{name_or_count([each.piece for each in worn])}. {_('The outfit:')} {text}"
    return Answer(
        text=text,
        points=tuple(map(_cite, lines)),
        items=tuple(Shown(piece=each.piece, note=_cite(each.reason)) for each in worn),
    )


def explain_choice(question: Question, knowledge: Knowledge) -> Answer:
    request, result = _dress(question, knowledge)
    pieces = knowledge.find_some(question.garments)
    worn = [each for each in result.outfit if each.piece in pieces]
    words = {"day": write_day(request.date), "occasion": result.event.title}
    if worn and len(question.garments) == 1 and not question.cues & {"not", "except", "skipped"}:
        pieces = [each.piece for each in worn]
    pieces, ids = pieces[:_MOST_EXPLAINED], {each.piece.id for each in worn}
    points: list[Point] = []
    for piece in pieces:
        if piece.id in ids:
            points += (_cite(line) for line in result.trail if piece.id in line.item_ids)
        else:
            points.append(_cite(engine.explain_absence(request, result.item_ids, piece.id).line))
    text = _("Left out for %(day)s (%(occasion)s): %(names)s.")
    if worn:
        text = _("In the outfit for %(day)s (%(occasion)s): %(names)s.")
    if len(pieces) == 1 and not worn:
        points.append(note_tags(pieces[0]))
    return Answer(
        text=text % (words | {"names": name_or_count([each.piece for each in worn] or pieces)}),
        points=tuple(points),
        items=tuple(Shown(piece=piece) for piece in pieces),
    )


def list_gaps(question: Question, knowledge: Knowledge) -> Answer:
    report = report_gaps(knowledge.closet)
    ahead = tuple(Point(text=each.sentence, rule=occasion.SITUATIONS) for each in report.ahead)
    if not any(each.is_thin for each in report.situations):
        if ahead:
            text = _("Your closet has enough for ordinary days, but not for all that is coming.")
            return Answer(text=text, points=ahead, rules=(shopping.GAP,))
        text = _("Nothing is missing: your closet has enough outfits for the days that you have.")
        return Answer(text=text, rules=(shopping.GAP, occasion.REQUIRED))
    helps = _("Would add outfits for %s.")
    return Answer(
        text=_("Your closet is short of outfits for %s.")
        % describe_day_types([each for each in report.situations if each.is_thin]),
        points=ahead
        + tuple(
            Point(text=f"{each.piece.name}: {helps % each.helps_with}", rule=shopping.SUGGESTING)
            for each in report.missing
        ),
        items=tuple(
            Shown(piece=e.piece, note=Point(text=helps % e.helps_with, rule=filtering.SMALL_CLOSET))
            for e in report.owned
        ),
        rules=(shopping.GAP,),
    )


def _dress(question: Question, knowledge: Knowledge) -> tuple[engine.Request, engine.Result]:
    """As Today would, unless the question names other weather."""
    on = question.period.since if question.period else knowledge.today
    dressed = dress(knowledge.closet, ask=Ask(on=on, sentence=question.occasion))
    if question.weather is None:
        return dressed.request, dressed.result
    request = replace(dressed.request, weather=question.weather, previous_ids=())
    return request, engine.suggest(request)


def _cite(line: Line) -> Point:
    return Point(text=capfirst(line.text), rule=find_rule(line.rule_id))
