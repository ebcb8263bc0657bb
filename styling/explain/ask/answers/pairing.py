"""What goes with a piece, and whether two go together."""

from collections import Counter
from collections.abc import Sequence

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from styling.engine import Piece, Trial, build_piece
from styling.engine.packs import color, occasion
from styling.engine.pieces import LAYER_SLOTS
from styling.engine.verdict import MARGIN, MISFIT, Verdict
from styling.engine.wording import join_words
from styling.explain.ask.answer import Answer, Point, Shown
from styling.explain.ask.knowledge import Knowledge, choose_trial
from styling.explain.ask.reading.garments import Garment
from styling.explain.ask.reading.question import Question
from styling.explain.ask.wording import list_openings, name_any, note_absences, word_verdict
from wardrobe.vocabulary.terms import Availability, ItemType, Slot

_MOST_OF_A_SLOT = 3
_MOST_OF_WHAT_WAS_ASKED = 8
_LEAST_SHARE_OF_DAYS = 0.5
_LAYERED = {"over": LAYER_SLOTS, "under": (Slot.UPPER, Slot.MID_LAYER, Slot.ONE_PIECE)}


def answer_pairing(question: Question, knowledge: Knowledge) -> Answer:
    """Of two descriptions, one may say what is wanted: "which shoes go with my chinos?"."""
    garments = question.garments
    if len(garments) != 2:
        subject = next((each for each in garments if each.is_joined), garments[-1])
        options = [each for each in garments if each is not subject]
        return _list_partners(question, knowledge, subject=subject, wanted=options)
    for wanted, subject in (garments, garments[::-1]):
        is_open = not (wanted.is_definite or wanted.color) and subject.is_definite
        is_among_many = is_open and len(knowledge.find_all([wanted])) > 1
        if (wanted.is_asked_for or is_among_many) and not subject.is_vague:
            return _list_partners(question, knowledge, subject=subject, wanted=[wanted])
    return _judge_together(question, knowledge)


def _list_partners(
    question: Question, knowledge: Knowledge, *, subject: Garment, wanted: Sequence[Garment]
) -> Answer:
    piece, trials = knowledge.find_one(subject), knowledge.list_trials(question)
    trials = [e for e in trials if not e.find_objection(piece)] or [choose_trial(trials, piece)]
    others = [e for e in knowledge.find_some(wanted) if e is not piece]
    others = [each for each in others if not trials[0].are_rivals(piece, each)]
    if slots := next((_LAYERED[word] for word in subject.leads if word in _LAYERED), None):
        others = [each for each in others if each.kind.slot in slots]
    if question.cues & {"clash", "not"}:
        return _list_clashes(piece, others=others, trial=choose_trial(trials, piece))
    most = _MOST_OF_A_SLOT if all(e.is_vague for e in wanted) else _MOST_OF_WHAT_WAS_ASKED
    partners = _rank_partners(piece, others=others, trials=trials)
    shown = [
        each for slot in Slot for each in [e for e in partners if e.piece.kind.slot == slot][:most]
    ]
    if not shown:
        text = _("Nothing like that in your closet goes well with %s.") % piece.name
        return Answer(text=text, items=(Shown(piece=piece),), rules=(occasion.FORMALITY,))
    names = name_any([each.piece for each in shown])
    return Answer(
        text=_("With %(name)s, try %(names)s.") % {"name": piece.name, "names": names},
        points=note_absences(piece, *(each.piece for each in shown)),
        items=(Shown(piece=piece), *shown),
    )


def _rank_partners(
    piece: Piece, *, others: Sequence[Piece], trials: Sequence[Trial]
) -> list[Shown]:
    """Those that lose little beside it and share a day with it, best first.

    What joins it in few sorts of weather, as snow boots join anything in a freeze, is left out
    where its slot has better.
    """
    days, points, notes = {}, {}, {}
    for other in others:
        if shared := [trial for trial in trials if not trial.find_objection(other)]:
            trial = max(shared, key=lambda each: each.score(piece) + each.score(other))
            verdicts = trial.judge_pair(piece, other)
            if (together := sum(each.points for each in verdicts)) > -MARGIN:
                points[other] = together + trial.score(piece) + trial.score(other)
                days[other] = len({each.weather for each in shared})
                notes[other] = _praise(verdicts)
    most = Counter[Slot]()
    for other, count in days.items():
        most[other.kind.slot] = max(most[other.kind.slot], count)
    kept = [each for each in days if days[each] >= _LEAST_SHARE_OF_DAYS * most[each.kind.slot]]
    kept.sort(key=lambda each: (each.availability != Availability.AVAILABLE, -points[each]))
    return [Shown(piece=each, note=notes[each]) for each in kept]


def _list_clashes(piece: Piece, *, others: Sequence[Piece], trial: Trial) -> Answer:
    shown = [
        Shown(piece=other, note=word_verdict(faults[0]))
        for other in others
        if (faults := _list_faults(trial.judge_pair(piece, other)))
    ]
    text = _("These sit less well with %s.") if shown else _("Nothing like that clashes with %s.")
    return Answer(
        text=text % piece.name, items=(Shown(piece=piece), *shown), rules=(color.HARMONY,)
    )


def _judge_together(question: Question, knowledge: Knowledge) -> Answer:
    first, second = pieces = _find_pair(question.garments, knowledge)
    owned = [piece for piece in pieces if piece.id in knowledge.by_id]
    trial = choose_trial(knowledge.list_trials(question), *owned)
    items, names = tuple(Shown(piece=each) for each in owned), join_words([first.name, second.name])
    if len(owned) == len(pieces) and trial.are_rivals(first, second):
        text = _("%s take the same place in an outfit, so it is one or the other.") % names
        return Answer(text=text, items=items, rules=(occasion.REQUIRED,))
    verdicts = trial.judge_pair(first, second)
    if len(owned) < len(pieces):
        verdicts = [each for each in verdicts if each.rule is color.HARMONY]
    faults = [word_verdict(each) for each in _list_faults(verdicts)]
    objections = [
        Point(text=f"{piece.name}: {word_verdict(why).text}", rule=why.rule)
        for piece in owned
        if (question.occasion or question.weather) and (why := trial.find_objection(piece))
    ]
    yes, no = list_openings(question)
    if objections:
        text = no + _("Wearly would not choose %s for a day like that.")
    elif sum(each.points for each in verdicts) <= MISFIT:
        text = no + _("Wearly would keep %s apart.")
    elif faults:
        text = _("%s can go together, though Wearly marks the pair down.")
    else:
        text = yes + _("%s go well together.")
    points = (*objections, *(faults or [_praise(verdicts)]), *note_absences(*owned))
    return Answer(text=capfirst(text % names), points=points, items=items)


def _find_pair(garments: Sequence[Garment], knowledge: Knowledge) -> list[Piece]:
    """A bare colour is tried on a plain piece that stands in for any."""
    types = (ItemType.TOP, ItemType.BOTTOM)
    return [
        build_piece(
            vocabulary=knowledge.request.vocabulary, id=type, name=shade, type=type, color=shade
        )
        if (shade := garment.color)
        else knowledge.find_one(garment)
        for garment, type in zip(garments, types, strict=True)
    ]


def _list_faults(verdicts: Sequence[Verdict]) -> list[Verdict]:
    """The worst first, or none if together they cost less than the engine overlooks."""
    if sum(each.points for each in verdicts) > -MARGIN:
        return []
    losses = sorted((e for e in verdicts if e.message and e.points < 0), key=lambda e: e.points)
    return [each for each in losses if each.points <= -MARGIN] or losses


def _praise(verdicts: Sequence[Verdict]) -> Point:
    said = [e for e in verdicts if e.message and (e.points > 0 or e.rule is color.HARMONY)]
    if said:
        return word_verdict(max(said, key=lambda each: each.points))
    return Point(text=_("Close enough in formality."), rule=occasion.FORMALITY)
