"""Which colours suit the person, and which they own and wear."""

from collections import Counter

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from styling.engine import Piece
from styling.engine.packs import color, fit, history
from styling.engine.request import Standing, load_coloring
from styling.engine.wording import join_words
from styling.explain.ask.answer import Answer, Point, Shown
from styling.explain.ask.knowledge import Knowledge
from styling.explain.ask.reading.question import Question

_MOST_NAMED = 5
_STANDINGS = {
    Standing.BEST: gettext_lazy("%s is among the colours that tend to work best for you."),
    Standing.GOOD: gettext_lazy("%s tends to work well for you."),
    Standing.AVOID: gettext_lazy("%s sits outside your palette; wear it if you love it."),
    None: gettext_lazy("%s is not in your palette either way, so it neither gains nor loses."),
}
_NO_PALETTE = gettext_lazy(
    "You have not chosen a palette, so Wearly counts black, navy, white and camel as best. "
    "Choose one in your style profile."
)


def tell_palette(question: Question, knowledge: Knowledge) -> Answer:
    coloring = load_coloring(knowledge.request)
    if not coloring.is_personal:
        return Answer(text=str(_NO_PALETTE), rules=(color.NO_TONE, fit.DECLARED))
    palette, is_negated = coloring.palette, "not" in question.cues
    groups = {
        Standing.BEST: (_("These tend to work best for you: %s."), palette.best),
        Standing.GOOD: (_("These work well too: %s."), palette.good),
        Standing.AVOID: (_("These are harder to wear in your palette: %s."), palette.avoid),
    }
    asked = Standing.AVOID if is_negated else Standing.BEST
    lines = {key: text % (join_words(names) or _("none")) for key, (text, names) in groups.items()}
    pieces = knowledge.find_all(question.garments)
    return Answer(
        text=lines.pop(asked),
        points=tuple(Point(text=text, rule=color.PALETTE) for text in lines.values()),
        items=tuple(Shown(piece=each) for each in pieces if coloring.find_standing(each) is asked),
    )


def judge_color(question: Question, knowledge: Knowledge) -> Answer:
    """Of "green", each shade that the palette names is told too."""
    coloring, vocabulary = load_coloring(knowledge.request), knowledge.request.vocabulary
    if not coloring.is_personal:
        return tell_palette(question, knowledge)
    names = [each.color for each in question.garments if each.color]
    shades = [e.name for e in vocabulary.colors if e.basic in names and e.name not in names]
    return Answer(
        text=" ".join(_word_standing(name, coloring.standings.get(name)) for name in names),
        points=tuple(
            Point(text=_word_standing(each, coloring.standings[each]), rule=color.PALETTE)
            for each in shades
            if each in coloring.standings
        ),
        items=tuple(Shown(piece=each) for each in knowledge.find_all(question.garments)),
        rules=(color.PALETTE, color.MATCHING),
    )


def count_colors(question: Question, knowledge: Knowledge) -> Answer:
    by_wears = bool(question.cues & {"wear", "worn", "outfit"})
    counts = Counter[str]()
    for piece in knowledge.find_some(question.garments):
        if piece.color and (use := knowledge.uses.get(piece.id)):
            counts[piece.color.basic.value] += use.tally.count if by_wears else 1
    common = [f"{name} ({count})" for name, count in (+counts).most_common(_MOST_NAMED)]
    text = _("Most worn, by wears: %s.") if by_wears else _("Most owned, by pieces: %s.")
    rule = history.RECORD if by_wears else color.MATCHING
    return Answer(text=text % (join_words(common) or _("none yet")), rules=(rule,))


def note_standing(piece: Piece, knowledge: Knowledge) -> Point | None:
    coloring = load_coloring(knowledge.request)
    if not (coloring.is_personal and (standing := coloring.find_standing(piece))):
        return None
    return Point(text=_word_standing(piece.color_name, standing), rule=color.PALETTE)


def _word_standing(name: str, standing: Standing | None) -> str:
    return str(_STANDINGS[standing]) % name.capitalize()
