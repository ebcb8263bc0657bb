"""The insights page, and the pieces that have gone unworn."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.access import closet_page
from accounts.models import Closet
from styling.advice.queries import insights as queries
from styling.advice.queries.gaps import build_timeless_request, list_day_types
from styling.today.queries.showing import describe_by_id, lay_out
from wardrobe.vocabulary.terms import Occasion

_SHOWN = 6
_KINDS_SHOWN = 12
_COSTS_SHOWN = 3


@closet_page("GET")
def show_insights(request: HttpRequest, closet: Closet) -> HttpResponse:
    insights = queries.gather_insights(closet)
    most_worn = [use for use in insights.by_wears[:_SHOWN] if use.tally.count]
    others = [use for use in insights.by_wears[len(most_worn) :] if use.is_daywear]
    context = {
        "insights": insights,
        "most_worn": most_worn,
        "least_worn": others[::-1][:_SHOWN] if most_worn else [],
        "kinds": insights.kinds[:_KINDS_SHOWN],
        "other_kinds": insights.kinds[_KINDS_SHOWN:],
        "spending": [(each, _list_costs(each)) for each in insights.spending],
    }
    return render(request, "styling/advice/insights/insights.html", context)


@closet_page("GET")
def show_idle(request: HttpRequest, closet: Closet) -> HttpResponse:
    idle = queries.list_idle(queries.list_uses(closet), today=closet.profile.today)
    page = Paginator(idle, _SHOWN).get_page(request.GET.get("page"))
    situations = list_day_types(build_timeless_request(closet), occasions=Occasion)
    ways = [
        (use, way)
        for use in page
        if (way := queries.find_way_to_wear(use.id, situations=situations))
    ]
    described = describe_by_id(closet, (id for _use, way in ways for id in way.item_ids))
    cards = [
        (use, way, lay_out(way.outfit, described=described, gaps=way.empty_places, small=True))
        for use, way in ways
    ]
    return render(request, "styling/advice/insights/idle.html", {"page": page, "cards": cards})


def _list_costs(spending: queries.Spending) -> list[tuple[str, list[queries.Use]]]:
    """However few have been worn, the dearer half is never called the lowest."""
    worn = spending.worn
    half = (len(worn) + 1) // 2
    return [
        (_("Lowest"), worn[half:][::-1][:_COSTS_SHOWN]),
        (_("Highest"), worn[:half][:_COSTS_SHOWN]),
        (_("Dearest not worn yet"), spending.unworn[:_COSTS_SHOWN]),
    ]
