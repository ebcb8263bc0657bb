"""Chooses how to answer a question, by what it mentions.

An intent fits only if it has a use for everything in the question. Answering "what goes with the
skirt but is not black?" as if the last words were not there would be worse than not answering.
"""

from collections.abc import Callable
from typing import NamedTuple

from styling.explain.ask.answer import Answer
from styling.explain.ask.answers import colors, money, outfits, pairing, stock, suiting, wears
from styling.explain.ask.knowledge import Knowledge
from styling.explain.ask.reading.question import Question
from wardrobe.vocabulary.terms import fold

Answerer = Callable[[Question, Knowledge], Answer]

# These turn up in every sort of question.
_WEAK = frozenset({"what", "have", "wear", "pointer", "plural"})
_SUMMING = frozenset({"count", "have", "price"})


class _Intent(NamedTuple):
    """Both hold marks between spaces. Of `a|b` in `needs`, one is enough."""

    answer: Answerer
    needs: str
    allows: str = ""

    def fits(self, marks: set[str]) -> bool:
        needs = [set(each.split("|")) for each in self.needs.split()]
        has_a_use = _WEAK.union(self.allows.split(), *needs)
        return all(marks & each for each in needs) and marks <= has_a_use


_ANY = "garment definite hue"
_PRICED = f"{_ANY} price most least high low how"
_PAIRING = f"{_ANY} pair joined with outfit good clash excess how color occasion weather pick suits"

# A mark is a cue of words.toml, or one of those that `_list_marks` adds. The first fit wins.
_INTENTS = (
    _Intent(stock.list_wishes, "wishes", "count"),
    _Intent(stock.list_turned_down, "turned_down", _ANY),
    _Intent(outfits.list_gaps, "gaps", "most"),
    _Intent(money.rank_by_cost_per_wear, "per_wear", f"{_PRICED} value good clash worst"),
    _Intent(money.tell_prices, "price", f"{_PRICED} spent day span count"),
    _Intent(stock.find_warmest, "warmest", _ANY),
    _Intent(stock.locate, "laundry|loaned|stored|where", f"{_ANY} not count outfit"),
    _Intent(colors.judge_color, "hue suits", "choice garment color good why how not outfit"),
    _Intent(colors.judge_color, "hue good|outfit", "garment color"),
    _Intent(colors.count_colors, "color most", "worn outfit garment owning"),
    _Intent(colors.tell_palette, "color|suits", "good not outfit most with pair how"),
    _Intent(colors.tell_palette, "suits what garment", "color good not most"),
    _Intent(suiting.explain_piece, "special garment", "definite"),
    _Intent(
        outfits.explain_choice,
        "why garment",
        f"{_ANY} pick skipped idle not except ever outfit day ahead occasion weather",
    ),
    _Intent(outfits.explain_choice, "why pick two", f"{_ANY} joined not except day ahead occasion"),
    _Intent(suiting.explain_piece, "garment suits|occasions", f"{_ANY} why good how color"),
    _Intent(suiting.explain_piece, "garment good why|what definite"),
    _Intent(wears.list_worn_once, "once", f"{_ANY} worn"),
    _Intent(wears.rank_by_last_wear, "longest", f"{_ANY} worn idle ever not"),
    _Intent(wears.rank_by_wears, "most|least", f"{_ANY} worn outfit idle not day span occasion"),
    _Intent(wears.list_unworn, "idle", f"{_ANY} worn ever span count"),
    _Intent(wears.list_unworn, "not worn|outfit|wear", f"{_ANY} ever day span count"),
    _Intent(
        wears.tell_wears,
        "garment worn|often|last",
        f"{_ANY} when ever day span count outfit occasion",
    ),
    _Intent(wears.list_worn, "worn", "last day span count outfit occasion"),
    _Intent(wears.list_worn, "outfit last"),
    _Intent(pairing.answer_pairing, "two pair|joined|clash|excess|linked|good", f"{_PAIRING} why"),
    _Intent(pairing.answer_pairing, "two why not pair", f"{_PAIRING} linked why"),
    _Intent(pairing.answer_pairing, "garment pair|joined", f"{_PAIRING} not"),
    _Intent(pairing.answer_pairing, "garment what clash", _PAIRING),
    _Intent(pairing.answer_pairing, "definite garment how outfit|wear"),
    _Intent(outfits.suggest_outfit, "garment day|ahead what", "outfit pick good occasion weather"),
    _Intent(
        outfits.explain_choice,
        "garment day|ahead outfit|good|pick|excess",
        "definite occasion weather",
    ),
    _Intent(
        suiting.judge_for_day,
        "occasion|weather garment",
        f"{_ANY} good excess clash outfit pick suits not count with how when",
    ),
    _Intent(suiting.judge_for_day, "occasion|weather have|plural", "count"),
    _Intent(suiting.judge_for_day, "occasion|weather have plural good"),
    _Intent(
        outfits.suggest_outfit, "occasion|weather outfit|wear|pick|good", "day ahead with how when"
    ),
    _Intent(outfits.suggest_outfit, "occasion", "day ahead weather with"),
    _Intent(outfits.suggest_outfit, "outfit|wear|pick", "good day ahead why how"),
    _Intent(stock.describe_owned, "garment definite describe|color"),
    _Intent(stock.list_owned, "garment have|count|what", f"{_ANY} color describe"),
    _Intent(stock.list_owned, "except excluding", f"{_ANY} two count"),
    _Intent(stock.list_owned, "garment plural with"),
    _Intent(stock.list_owned, "garment", "hue"),
    _Intent(stock.list_owned, "have|count|plural"),
)


def choose_answerer(question: Question, knowledge: Knowledge) -> Answerer | None:
    if question.unknown:
        return None
    marks = _list_marks(question, knowledge)
    return next((intent.answer for intent in _INTENTS if intent.fits(marks)), None)


def _list_marks(question: Question, knowledge: Knowledge) -> set[str]:
    garments, period, marks = question.garments, question.period, set(question.cues)
    told = [each for each in garments if not each.is_vague]
    is_a_sum = bool(marks & _SUMMING) and all("and" in each.leads for each in told[1:])
    is_choice = len(told) > 1 and ("or" in marks or (is_a_sum and "pair" not in marks))
    if is_choice:
        marks.discard("or")
    # Alternatives can be counted, or ranked for a day or beside one piece, but no more.
    is_beside_one = len(told) > 2 and sum(each.is_joined for each in told) == 1
    is_settled = question.occasion or question.weather or marks & _SUMMING or is_beside_one
    is_one_day = period is not None and period.since == period.until
    facts = {
        "garment": told,
        "two": len(told) == 2 and not is_choice,
        "many": len(garments) > 2 and not is_choice,
        "statement": fold(question.text).startswith("i wore") and "what" not in marks,
        # "Blue and white shirts" may be of one colour each, or of both.
        "mixed": is_choice and told[0].noun is None and told[-1].noun,
        "choice": is_choice and not is_settled,
        "plural": any(each.is_vague and each.said not in ("something", "one") for each in garments),
        "definite": any(each.is_definite for each in told),
        "hue": told and all(each.color for each in told),
        "joined": any(each.is_joined and (each.noun or each.color) for each in told),
        "linked": len(told) == 2 and "for" in told[1].leads,
        "occasion": question.occasion,
        "weather": question.weather,
        "day": period and is_one_day and period.since <= knowledge.today,
        "ahead": period and is_one_day and period.since > knowledge.today,
        "span": period and not is_one_day,
    }
    if marks <= _WEAK | {"except", "count"} and len(garments) == 2 and garments[1].is_excluded:
        marks.add("excluding")
    return marks | {mark for mark, is_so in facts.items() if is_so}
