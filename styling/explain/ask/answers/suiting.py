"""What a piece has going for it, and which pieces suit an occasion or the weather."""

from dataclasses import replace

from django.utils.translation import gettext as _

from styling.engine import Piece, Trial
from styling.engine.packs import color, list_rules, occasion, weather
from styling.engine.request import format_temperature
from styling.engine.verdict import MISFIT
from styling.explain.ask import wording
from styling.explain.ask.answer import Answer, Point, Shown
from styling.explain.ask.answers.colors import note_standing
from styling.explain.ask.knowledge import Knowledge, choose_trial
from styling.explain.ask.reading.garments import Garment
from styling.explain.ask.reading.question import Question
from wardrobe.vocabulary.terms import Slot

_MOST_NAMED = 3
_OUTDOOR = ("jacket", "jackets", "coat", "coats")


def explain_piece(question: Question, knowledge: Knowledge) -> Answer:
    piece = knowledge.find_one(question.garments[0])
    trial = choose_trial(knowledge.list_trials(question), piece)
    if objection := trial.find_objection(piece):
        text = _("Wearly leaves %s out of its outfits.") % piece.name
        why = wording.word_verdict(objection)
        return Answer(text=text, points=(why,), items=(Shown(piece=piece),))
    said = (e for e in trial.list_verdicts(piece) if e.message and e.rule is not color.PALETTE)
    points = (
        *map(wording.word_verdict, sorted(said, key=lambda each: -each.points)),
        *filter(None, [note_standing(piece, knowledge)]),
        wording.note_tags(piece),
        *wording.note_absences(piece),
    )
    words = {"name": piece.name, "occasion": trial.occasion_name}
    text = _("Wearly rates %(name)s highest for %(occasion)s.") % words
    return Answer(text=text, points=points, items=(Shown(piece=piece),))


def judge_for_day(question: Question, knowledge: Knowledge) -> Answer:
    """A yes or a no for one piece, and a ranking for several."""
    is_to_go_out = question.weather and not question.cues & {"count", "have"}
    garments = map(_widen_jacket, question.garments) if is_to_go_out else question.garments
    pieces, trials = knowledge.find_some(list(garments)), knowledge.list_trials(question)
    chosen = {piece: choose_trial(trials, piece) for piece in pieces}
    # With only the weather named, a piece should not lose for being smart or casual.
    rules = () if question.occasion else list_rules(weather.PACK)
    points = {piece: trial.score(piece, rules=rules) for piece, trial in chosen.items()}
    ranked = sorted(pieces, key=lambda each: -points[each])
    fitting = [e for e in ranked if points[e] > MISFIT and not chosen[e].find_objection(e)]
    is_general = all(each.is_general for each in question.garments)
    listed, names = fitting or ranked, ""
    yes, no = wording.list_openings(question)
    if "not" in question.cues and (is_general or "what" in question.cues):
        listed = sorted(set(ranked) - set(fitting), key=lambda each: (points[each], each.name))
        text, names = _("Less suited to %(day)s: %(names)s."), wording.name_or_count(listed)
    elif not fitting and len(pieces) > _MOST_NAMED:
        text, listed = _("Nothing like that in your closet suits %(day)s."), []
    elif not fitting:
        text = no + _("Wearly would not choose %(names)s for %(day)s.")
        names = wording.name_any(ranked)
    elif len(pieces) == 1:
        text, names = yes + _("Wearly would choose %(names)s for %(day)s."), pieces[0].name
    elif is_general or question.cues & {"count", "have"}:
        text, names = _("For %(day)s you have %(names)s."), wording.name_or_count(fitting)
    else:
        best = [each for each in fitting if points[each] == points[fitting[0]]]
        text, names = _("For %(day)s, try %(names)s."), wording.name_any(best)
    day = _name_day(question, trial=trials[0], knowledge=knowledge)
    return Answer(
        text=text % {"day": day, "names": names},
        points=wording.note_absences(*listed[:_MOST_NAMED]),
        items=tuple(Shown(piece=e, note=_say_why(e, chosen[e], question=question)) for e in listed),
    )


def _widen_jacket(garment: Garment) -> Garment:
    """ "Which jacket, in this rain?" means any coat or outdoor jacket, and no blazer."""
    if garment.noun is None or garment.is_definite or garment.said not in _OUTDOOR:
        return garment
    return replace(garment, noun=garment.noun._replace(meaning=f"{Slot.COAT} slot"))


def _name_day(question: Question, *, trial: Trial, knowledge: Knowledge) -> str:
    if question.weather is None:
        return trial.occasion_name
    temperature = format_temperature(question.weather.temp_f, units=knowledge.request.profile.units)
    sky = ", ".join(filter(None, (question.weather.condition, temperature)))
    return f"{trial.occasion_name if question.occasion else _('that weather')} ({sky})"


def _say_why(piece: Piece, trial: Trial, *, question: Question) -> Point:
    if objection := trial.find_objection(piece):
        return wording.word_verdict(objection)
    packs = [weather.PACK] * bool(question.weather) + [occasion.PACK] * bool(question.occasion)
    said = [each for each in trial.list_verdicts(piece) if each.message and each.rule.pack in packs]
    if said:
        return wording.word_verdict(max(said, key=lambda each: abs(each.points)))
    return Point(text=_("Nothing speaks against it in that weather."), rule=weather.WARMTH)
