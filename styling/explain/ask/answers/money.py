"""What pieces cost. Money is only ever compared or added within one currency."""

from collections.abc import Callable, Sequence
from decimal import Decimal

from django.utils.translation import gettext as _

from shopping.templatetags.shopping import money
from styling.advice.queries.insights import Spending, Use, split_by_currency
from styling.engine import Piece
from styling.engine.wording import join_words
from styling.explain.ask.answer import Answer, Point, Shown
from styling.explain.ask.knowledge import Knowledge
from styling.explain.ask.reading.question import Question
from styling.explain.ask.wording import count_pieces, name_or_count, write_period, write_times

_LOW, _HIGH = frozenset({"low", "least"}), frozenset({"high", "most"})


def tell_prices(question: Question, knowledge: Knowledge) -> Answer:
    """What was spent takes in retired pieces. What the closet is worth does not."""
    period, cues = question.period, question.cues
    is_about_one = any(each.is_definite for each in question.garments)
    if period or ("spent" in cues and not is_about_one):
        pieces = knowledge.find_some(question.garments, with_retired=True)
    else:
        pieces = knowledge.find_even_retired(question.garments)
    uses, when, points = [knowledge.uses[each.id] for each in pieces], "", []
    if period:
        when = " " + write_period(period, today=knowledge.today)
        days = {use.id: use.described.item.purchased_on for use in uses}
        undated = [use for use in uses if use.price and not days[use.id]]
        points = _note(_("Left out, with no date of purchase: %s."), undated, knowledge)
        uses = [use for use in uses if (day := days[use.id]) and day in period]
        if not uses:
            return Answer(text=_("No purchase is recorded%s.") % when, points=tuple(points))
    if not (spending := split_by_currency(uses)) or (len(uses) == 1 and not period):
        return _tell_of_one(uses, knowledge)
    unpriced = [use for use in uses if use.described.item.price is None]
    points += _note(_("Left out, with no price: %s."), unpriced, knowledge)
    is_low = bool(cues & _LOW)
    rankings = [each.uses[:: -1 if is_low else 1] for each in spending]
    if cues & (_LOW | _HIGH):
        text = (
            _("The cheapest%(when)s: %(what)s.") if is_low else _("The dearest%(when)s: %(what)s.")
        )
        text %= {"when": when, "what": _name_leaders(rankings, knowledge, by=_write_price)}
        return _show(text, rankings, knowledge, points=points)
    text = _("Prices are recorded for %(count)s, %(total)s in all. The dearest comes first.")
    if period or "spent" in cues:
        text = _("You spent %(total)s on %(count)s%(when)s.")
    text %= {
        "count": count_pieces(len(uses) - len(unpriced)),
        "total": join_words([money(each.total, each.currency) for each in spending]),
        "when": when,
    }
    return _show(text, rankings, knowledge, points=points)


def rank_by_cost_per_wear(question: Question, knowledge: Knowledge) -> Answer:
    """The best value is the lowest cost, and the least value the highest."""
    uses = [knowledge.uses[each.id] for each in knowledge.find_even_retired(question.garments)]
    if not (spending := split_by_currency(uses)) or len(uses) == 1:
        return _tell_of_one(uses, knowledge)
    unworn = [use for each in spending for use in each.unworn]
    points = _note(_("Not worn yet, so with no cost per wear: %s."), unworn, knowledge)
    if not (worn := [each for each in spending if each.worn]):
        return Answer(text=points[0].text)
    poor = _LOW if "value" in question.cues else _HIGH
    is_worst = bool(question.cues & {"worst", "clash", *poor})
    rankings = [each.worn[:: 1 if is_worst else -1] for each in worn]
    text = _("Taken together, these cost %s a wear.")
    text %= join_words([_write_cost_per_wear(each) for each in worn])
    if question.cues & {"good", "worst", "clash", *_LOW, *_HIGH}:
        points.append(Point(text=text))
        text = (
            _("The highest cost per wear: %s.") if is_worst else _("The lowest cost per wear: %s.")
        )
        text %= _name_leaders(rankings, knowledge, by=_write_cost_per_wear)
    return _show(text, rankings, knowledge, points=points)


def _tell_of_one(uses: Sequence[Use], knowledge: Knowledge) -> Answer:
    """Or of several, none of which has a price."""
    pieces = _get_pieces(uses, knowledge)
    text = f"{pieces[0].name}: {_write_cost(uses[0])}"
    if uses[0].described.item.price is None:
        text = _("No price is recorded for %s.") % name_or_count(pieces)
    return Answer(text=text, items=tuple(Shown(piece=each) for each in pieces))


def _show(
    text: str, rankings: Sequence[Sequence[Use]], knowledge: Knowledge, *, points: list[Point]
) -> Answer:
    if len(rankings) > 1:
        points = [*points, Point(text=_("Each currency is counted apart."))]
    items = (
        Shown(piece=knowledge.by_id[use.id], note=Point(text=_write_cost(use)))
        for ranking in rankings
        for use in ranking
    )
    return Answer(text=text, points=tuple(points), items=tuple(items))


def _name_leaders(
    rankings: Sequence[Sequence[Use]], knowledge: Knowledge, *, by: Callable[[Use], str]
) -> str:
    """The first of each currency, with any that tie with it."""
    ties = ([use for use in ranking if by(use) == by(ranking[0])] for ranking in rankings)
    return "; ".join(f"{name_or_count(_get_pieces(e, knowledge))}, {by(e[0])}" for e in ties)


def _note(text: str, uses: Sequence[Use], knowledge: Knowledge) -> list[Point]:
    return [Point(text=text % name_or_count(_get_pieces(uses, knowledge)))] if uses else []


def _get_pieces(uses: Sequence[Use], knowledge: Knowledge) -> list[Piece]:
    return [knowledge.by_id[use.id] for use in uses]


def _write_price(use: Use) -> str:
    return money(use.price, use.currency)


def _write_cost_per_wear(of: Use | Spending) -> str:
    return money(of.cost_per_wear or Decimal(), of.currency)


def _write_cost(use: Use) -> str:
    text = _("%(price)s, and not worn yet.")
    if use.tally.count:
        text = _("%(price)s, worn %(times)s, so %(each)s a wear.")
    text %= {
        "price": _write_price(use),
        "times": write_times(use.tally.count),
        "each": _write_cost_per_wear(use),
    }
    return f"{text} {_('Retired.')}" if use.is_retired else text
