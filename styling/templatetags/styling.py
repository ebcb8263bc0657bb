"""Tags for the pages about outfits."""

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.models import Closet
from styling.assistant.services.calls import is_switched_on
from styling.engine.packs import find_rule
from styling.engine.request import Units, format_temperature
from styling.planning.pages.week import locate_day
from styling.planning.queries.washing import list_washing
from styling.today.queries.outfits import Dresser

register = template.Library()


@register.simple_tag
def cite(rule_id: str) -> SafeString:
    """A small link to the rule, in place of its bracketed tag."""
    rule = find_rule(rule_id)
    if rule is None:
        raise ValueError(f"{rule_id} is not in the registry.")
    return format_html(
        '<a class="cite" href="{}#R{}" title="{}">{} R{}</a>',
        reverse("rule_pack", args=[rule.pack.id]),
        rule.number,
        rule.title,
        rule.pack.id.partition("-")[0],
        rule.number,
    )


@register.filter
def degrees(fahrenheit: float, units: str) -> str:
    return format_temperature(fahrenheit, units=Units(units))


@register.inclusion_tag("styling/planning/_washing.html")
def show_washing(closet: Closet, dresser: Dresser | None = None) -> dict[str, object]:
    return {"washing": list(list_washing(dresser or Dresser(closet)))}


# For what the rooms above add to the pages of those below.
register.simple_tag(locate_day)
register.filter("uses_model", is_switched_on)
