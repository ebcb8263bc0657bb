"""What is owned and where it is."""

from dataclasses import replace

from django.utils.translation import gettext as _

from styling.engine import Piece
from styling.engine.packs import filtering, privacy, shopping, weather
from styling.engine.wording import join_words
from styling.explain.ask import wording
from styling.explain.ask.answer import Answer, Point, Shown
from styling.explain.ask.knowledge import Knowledge
from styling.explain.ask.reading.question import Question
from wardrobe.vocabulary.terms import MAX_WARMTH, Availability, Slot

_MOST_WISHES = 10
_SLEEVED = (Slot.UPPER, Slot.ONE_PIECE)
_PLACES = {
    "laundry": Availability.IN_LAUNDRY,
    "loaned": Availability.LOANED_OUT,
    "stored": Availability.STORED,
}


def list_owned(question: Question, knowledge: Knowledge) -> Answer:
    wanted = [each for each in question.garments if not each.is_excluded]
    pieces = knowledge.find_all(wanted)
    said = join_words([f"“{e.said}”" for e in wanted if not e.is_vague], last=_("or"))
    for garment in (each for each in question.garments if each.is_excluded):
        unwanted = knowledge.find_all([garment])
        pieces = [each for each in pieces if each not in unwanted]
        said = _("%(all)s but not “%(some)s”") % {
            "all": said or _("anything"),
            "some": garment.said,
        }
    words = {"count": wording.count_pieces(len(pieces)), "said": said}
    if not said:
        text = _("Your closet has %(count)s.")
    elif pieces and "count" in question.cues:
        text = _("You have %(count)s matching %(said)s.")
    elif pieces:
        text, words["count"] = _("Matching %(said)s: %(count)s."), wording.name_or_count(pieces)
    else:
        text = _("Nothing in your closet matches %(said)s.")
    items = tuple(Shown(piece=each, note=_describe(each, knowledge)) for each in pieces)
    points = _note_unknown_sleeves(question, knowledge)
    return Answer(text=text % words, points=points, items=items, rules=(privacy.OWNED_ONLY,))


def _note_unknown_sleeves(question: Question, knowledge: Knowledge) -> tuple[Point, ...]:
    """A shirt may have either length, so it is neither counted nor forgotten."""
    unknown: list[Piece] = []
    for garment in question.garments:
        others = tuple(each for each in garment.adjectives if not each.meaning.endswith("sleeves"))
        if others != garment.adjectives:
            alike = knowledge.find_all([replace(garment, adjectives=others)])
            unknown += (e for e in alike if e.sleeve is None and e.kind.slot in _SLEEVED)
    text = _("No sleeve length is recorded for %s.") % wording.name_or_count(unknown)
    return (Point(text=text),) if unknown else ()


def describe_owned(question: Question, knowledge: Knowledge) -> Answer:
    piece = knowledge.find_one(question.garments[0])
    return Answer(
        text=f"{piece.name}: {_describe(piece, knowledge).text}",
        points=(wording.note_tags(piece), *wording.note_absences(piece)),
        items=(Shown(piece=piece),),
    )


def locate(question: Question, knowledge: Knowledge) -> Answer:
    pieces = knowledge.find_even_retired(question.garments)
    if len(pieces) == 1:
        text = wording.write_whereabouts(pieces[0])
        return Answer(text=text, items=(Shown(piece=pieces[0]),), rules=(filtering.READY,))
    place = next((_PLACES[cue] for cue in _PLACES if cue in question.cues), None)
    is_negated = "not" in question.cues
    if place is None and not is_negated and any(each.is_definite for each in question.garments):
        text = _("Here is where each one is.")
    else:
        place = place or Availability.AVAILABLE
        pieces = [each for each in pieces if (each.availability == place) != is_negated]
        text = _("Not %(where)s: %(what)s.") if is_negated else _("Now %(where)s: %(what)s.")
        text %= {"where": wording.WHEREABOUTS[place], "what": wording.name_or_count(pieces)}
    items = tuple(
        Shown(piece=e, note=Point(text=f"{wording.WHEREABOUTS[e.availability]}.".capitalize()))
        for e in pieces
    )
    return Answer(text=text, items=items, rules=(filtering.READY,))


def find_warmest(question: Question, knowledge: Knowledge) -> Answer:
    pieces = knowledge.find_some(question.garments)
    warmth = max(each.warmth for each in pieces)
    warmest = [each for each in pieces if each.warmth == warmth]
    words = {"what": wording.name_or_count(warmest), "warmth": warmth, "most": MAX_WARMTH}
    text = _("The warmest, at %(warmth)d out of %(most)d: %(what)s.") % words
    return Answer(text=text, items=tuple(Shown(piece=e) for e in warmest), rules=(weather.WARMTH,))


def list_wishes(question: Question, knowledge: Knowledge) -> Answer:
    names = [wish.name for wish in knowledge.facts.wishes]
    if len(names) > _MOST_WISHES:
        names[_MOST_WISHES:] = [_("%d more") % (len(names) - _MOST_WISHES)]
    text = _("On your wishlist: %s.") % join_words(names) if names else _("Your wishlist is empty.")
    return Answer(text=text, rules=(shopping.WISHLIST,))


def list_turned_down(question: Question, knowledge: Knowledge) -> Answer:
    wanted = {piece.id: piece for piece in knowledge.find_some(question.garments)}
    for_good, for_a_day = _("Turned down for good."), _("Turned down for a day.")
    shown: dict[str, Shown] = {}
    for feedback in knowledge.facts.feedback:
        if piece := wanted.get(str(feedback.item.uid)):
            note = Point(text=for_good if feedback.is_permanent else for_a_day)
            shown.setdefault(piece.id, Shown(piece=piece, note=note))
    text = _("Turned down lately: %s.") % wording.name_or_count([e.piece for e in shown.values()])
    return Answer(text=text, items=tuple(shown.values()), rules=(privacy.LASTING,))


def _describe(piece: Piece, knowledge: Knowledge) -> Point:
    use = knowledge.uses.get(piece.id)
    fabric = use.described.item.fabric if use else ""
    parts = (piece.kind.label, piece.color_name, fabric, piece.formality.label.lower())
    return Point(text=", ".join(filter(None, parts)) + ".")
