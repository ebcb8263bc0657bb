"""Today: it opens with an answer. Its buttons and its closer looks are here too."""

import re
import uuid
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial, wraps
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core.exceptions import BadRequest, ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.formats import time_format
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.access import View, closet_page, is_htmx
from accounts.models import Closet
from styling import engine
from styling.engine.past import RejectionReason, read_reason
from styling.engine.purpose import settle_purpose
from styling.engine.request import WeatherPick
from styling.engine.result import Step
from styling.engine.sets import find_sets
from styling.today.models import Choice
from styling.today.pages.saved import remove_from_journal
from styling.today.queries import dressing
from styling.today.queries.ahead import list_shortfalls
from styling.today.queries.days import Outfit
from styling.today.queries.dressing import Asked, write_ask
from styling.today.queries.saved import find_saved_with
from styling.today.queries.showing import describe_by_id, lay_out, list_leads, paint_flatlay
from styling.today.services import choices
from styling.today.services.profile import MAX_PHRASE_LENGTH
from wardrobe.pages.pictures import answer_store_failures
from wardrobe.queries import items
from wardrobe.queries.search import Filters, search_items
from wardrobe.services.items import update_item
from wardrobe.services.wears import delete_wear
from wardrobe.vocabulary.terms import Availability, Occasion, Slot
from wearly_lib.signed_links import check_link
from wearly_lib.toasts import go_back, show_toast

_SWAPS_SHOWN = 24
_ITEMS_SHOWN = 120
_STRAY_COMMAS = re.compile(r"\s*,[\s,]*(?=\s)")
# The wish that would have spared a rejection.
_CORRECTIONS = {RejectionReason.TOO_FORMAL: "more relaxed", RejectionReason.TOO_CASUAL: "dressier"}


@dataclass(frozen=True, kw_only=True)
class Tab:
    label: str
    icon: str
    href: str
    is_current: bool
    is_former: bool = False


def outfit_page(*methods: str) -> Callable[[Callable[..., HttpResponseBase | None]], View]:
    """Decorate `view(request, closet, dressed, …)` with the outfit that the query string means.

    A view that answers nothing, or is refused, leads back to that outfit.
    """

    def decorate(view: Callable[..., HttpResponseBase | None]) -> View:
        @closet_page(*methods)
        @wraps(view)
        def dressed_view(request: HttpRequest, closet: Closet, **arguments: Any) -> Any:
            query = ""
            try:
                ask = dressing.read_ask(request.GET, closet=closet)
                query = write_ask(ask, today=closet.profile.today)
                if response := view(request, closet, dressing.dress(closet, ask=ask), **arguments):
                    return response
            except ValidationError as error:
                messages.error(request, " ".join(error.messages))
            return go_back(request, otherwise=reverse("today") + query)

        return dressed_view

    return decorate


@outfit_page("GET")
def show_today(request: HttpRequest, closet: Closet, dressed: Asked) -> HttpResponse:
    today, result = closet.profile.today, dressed.result
    link = partial(write_ask, dressed.ask, today=today)
    if (shown := request.GET.get("during")) and _is_only_a_wish(dressed, during=shown):
        return redirect(reverse("today") + link(occasion=shown))
    outfits = (result.outfit, *result.alternatives)
    ids = [worn.piece.id for outfit in outfits for worn in outfit]
    described = describe_by_id(closet, ids, vocabulary=dressed.request.vocabulary)
    names = {piece.id: piece.name for piece in dressed.request.closet}
    pins = dressed.request.pinned_ids
    # An offer is shown once, beside its button.
    offered = {offer.text for offer in result.offers}
    day_tabs, other_tabs = _list_tabs(dressed, link=link)
    context = {
        "dressed": dressed,
        "outfit": dressed.outfit,
        "result": result,
        "query": link(),
        "units": closet.profile.units,
        "is_today": dressed.ask.on == today,
        "is_ahead": dressed.ask.on > today,
        "saved": find_saved_with(closet, result.item_ids),
        "tabs": day_tabs + other_tabs,
        "casual_query": link(occasion=Occasion.CASUAL.value, event_id="", sentence=""),
        "other_outfits": _list_other_outfits(day_tabs),
        "flatlay": lay_out(
            result.outfit,
            described=described,
            gaps=result.empty_places,
            link=lambda id: reverse("piece", args=[id]) + link(),
        ),
        "pieces": [(w, described[w.piece.id]) for w in result.outfit if w.piece.id in described],
        "alternatives": [
            (outfit, lay_out(outfit, described=described, small=True))
            for outfit in result.alternatives
        ],
        "steps": [(report, result.list_lines(report.step)) for report in result.steps],
        "gap_lines": [e for e in result.list_lines(Step.GAPS) if e.text not in offered],
        "leads": list_leads(closet, request=dressed.request, result=result),
        "pins": [(names[id], link(pinned_ids=tuple(p for p in pins if p != id))) for id in pins],
        "wishes": [
            (wish, link(sentence=_drop_wish(wish.text, dressed), occasion=_name_situation(dressed)))
            for wish in result.wishes
        ],
        "likely": [(each, link(occasion=each.name)) for each in result.likely],
        "memory": _offer_to_remember(dressed),
        "found_set": _find_unconfirmed_set(dressed),
        "shortfalls": list_shortfalls(closet, request=dressed.dresser.base)
        if dressed.ask.on == today
        else (),
        "came_in": [names[id] for id in result.added_ids if id in names],
        "went_out": [names[id] for id in result.removed_ids if id in names],
        "weather_picks": list(WeatherPick),
        "max_sentence_length": dressing.MAX_SENTENCE_LENGTH,
        "dresser": dressed.dresser,
        "has_basket": any(
            e.availability == Availability.IN_LAUNDRY for e in dressed.request.closet
        ),
        "to_review": items.count_awaiting_review(closet),
        "being_read": items.count_being_read(closet),
    }
    page = "today" if dressed.request.closet else "welcome"
    return render(request, f"styling/today/{page}.html", context)


def _is_only_a_wish(dressed: Asked, *, during: str) -> bool:
    """Typed under a funeral's outfit, "no heels" is about the funeral and not the usual day."""
    if dressed.ask.occasion or dressed.result.error or during == _name_situation(dressed):
        return False
    return settle_purpose(dressed.request).is_usual_day and bool(dressed.ask.sentence)


def _drop_wish(text: str, dressed: Asked) -> str:
    """The sentence without it. An event's wishes are its own, so the rest become a sentence."""
    rest = ", ".join(each.text for each in dressed.result.wishes if each.text != text)
    sentence = dressed.ask.sentence.replace(text, "") if dressed.ask.sentence else rest
    return _STRAY_COMMAS.sub(",", " ".join(sentence.split())).strip(" ,;")


def _name_situation(dressed: Asked) -> str:
    return dressed.result.situation.name if dressed.result.situation else ""


def _offer_to_remember(dressed: Asked) -> tuple[str, str] | None:
    """A question, and the query that remembers what was corrected: a wish, or what words meant."""
    ask, result = dressed.ask, dressed.result
    if (situation := result.situation) is None:
        return None
    custom = next((e for e in dressed.request.profile.customs if e.name == situation.name), None)
    query = {
        "name": situation.name,
        "like": custom.like if custom and custom.like else situation.name,
    }
    wished = [each.text for each in result.wishes if each.is_understood and ask.sentence]
    reasons = {read_reason(each.reason) for each in result.rejected}
    wished += [words for reason, words in _CORRECTIONS.items() if reason in reasons]
    if words := ", ".join(each for each in wished if not custom or each not in custom.wishes):
        question = _("Always “%(words)s” for %(label)s?")
        return question % {"words": words, "label": situation.label}, urlencode(
            query | {"wishes": words}
        )
    is_new = not custom or ask.sentence not in custom.phrases
    if ask.occasion and is_new and 0 < len(ask.sentence) <= MAX_PHRASE_LENGTH:
        unaided = engine.suggest(replace(dressed.request, event=None, closet=()))
        if unaided.error:
            question = _("Does “%(words)s” always mean %(label)s?")
            words = ask.sentence.replace(",", "")
            return question % {"words": words, "label": situation.label}, urlencode(
                query | {"phrases": words}
            )
    return None


def _find_unconfirmed_set(dressed: Asked) -> tuple[engine.Piece, engine.Piece] | None:
    """A jacket and the rest of what looks like its suit, until the person says whether it is."""
    closet = dressed.request.closet
    worn = {each.slot: each.piece for each in dressed.result.outfit if "suit" in each.piece.traits}
    jacket, rest = worn.get(Slot.JACKET), worn.get(Slot.LOWER)
    if not (jacket and rest) or jacket.linked_id or rest.linked_id:
        return None
    if any(each.linked_id in (jacket.id, rest.id) for each in closet):
        return None
    return (jacket, rest) if find_sets([jacket, rest]) else None


@outfit_page("POST")
def settle_set(request: HttpRequest, closet: Closet, dressed: Asked, uid: uuid.UUID) -> None:
    """With no partner, the piece is not part of a suit."""
    item = items.find_item(closet, uid)
    if partner := request.POST.get("partner"):
        update_item(item=item, changes={"linked_id": items.find_item(closet, partner).uid})
    else:
        update_item(item=item, changes={"traits": f"{item.traits}, not suit".lstrip(", ")[-200:]})
    show_toast(request, _("Noted. You can change it on the piece’s page."))


def _list_other_outfits(day_tabs: list[Tab]) -> list[Tab]:
    """The rest of the day's outfits, from the one after that on show. None on a side path."""
    for index, tab in enumerate(day_tabs):
        if tab.is_current:
            return [each for each in day_tabs[index + 1 :] + day_tabs[:index] if not each.is_former]
    return []


def _list_tabs(dressed: Asked, *, link: Callable[..., str]) -> tuple[list[Tab], list[Tab]]:
    """The day's own outfits in the order that they are worn, and the other occasions."""
    ask, outfits = dressed.ask, dressed.day.outfits
    is_typed = bool(ask.occasion or ask.sentence)
    # A pin's outfit has another key, but the same part.
    current = next((each for each in outfits if each.part.lead is dressed.outfit.part.lead), None)

    def for_occasion(occasion: Occasion) -> Tab:
        return Tab(
            label=occasion.label,
            icon=occasion.value,
            href=reverse("today") + link(occasion=occasion.value, event_id="", sentence=""),
            is_current=(is_plain or (is_typed and not current))
            and occasion == dressed.result.occasion,
        )

    def for_outfit(each: Outfit) -> Tab:
        icon = "calendar" if each.event_id else each.occasion.value
        return Tab(
            label=f"{time_format(each.starts)} {each.title}" if each.starts else each.title,
            icon="check" if each.worn else "lock" if each.is_locked else icon,
            href=reverse("today")
            + link(event_id=each.event_id or each.key, occasion="", sentence=""),
            is_current=each is current,
            is_former=each.is_former,
        )

    is_plain = not (outfits[1:] or outfits[0].event_id or dressed.day.trip)
    if is_plain:
        return [], [for_occasion(occasion) for occasion in Occasion]
    usual = {each.title for each in outfits}
    return (
        [for_outfit(each) for each in dressed.day.by_the_clock],
        [for_occasion(occasion) for occasion in Occasion if occasion.label not in usual],
    )


@outfit_page("POST")
def wear(request: HttpRequest, closet: Closet, dressed: Asked) -> None:
    choices.wear_outfit(closet=closet, dressed=dressed, item_ids=request.POST.getlist("item"))


@outfit_page("POST")
def unwear(request: HttpRequest, closet: Closet, dressed: Asked) -> None:
    wear = dressed.outfit.wear
    if wear and (wear.note or wear.rating):
        # Wearing it again would not bring these back.
        remove_from_journal(request, wear)
    elif wear:
        delete_wear(wear=wear)


@outfit_page("POST")
def choose(request: HttpRequest, closet: Closet, dressed: Asked) -> None:
    ids = request.POST.getlist("item")
    choice = choices.choose_outfit(closet=closet, dressed=dressed, item_ids=ids)
    _offer_undo(request, choice, text=_("This is now your outfit."))


@outfit_page("POST")
def swap(request: HttpRequest, closet: Closet, dressed: Asked, uid: uuid.UUID) -> None:
    for_id = request.POST.get("for", "")
    choice = choices.swap_piece(closet=closet, dressed=dressed, item_id=str(uid), for_id=for_id)
    added = set(choice.item_ids) - set(dressed.item_ids)
    names = ", ".join(each.name for each in dressed.request.closet if each.id in added)
    _offer_undo(request, choice, text=_("Swapped in: %s.") % names)


@outfit_page("POST")
def reject(request: HttpRequest, closet: Closet, dressed: Asked, uid: uuid.UUID) -> None:
    choices.reject_piece(
        closet=closet,
        dressed=dressed,
        item_id=str(uid),
        reason=request.POST.get("reason", ""),
        is_permanent="permanent" in request.POST,
    )
    choice = Choice.objects.of(closet).filter(date=dressed.ask.on, key=dressed.key).first()
    if choice and dressed.outfit.worn:
        _offer_undo(request, choice, text=_("That piece is out."))


@outfit_page("POST")
def start_over(request: HttpRequest, closet: Closet, dressed: Asked) -> None:
    choice = choices.start_over(closet=closet, on=dressed.ask.on, key=dressed.key)
    _offer_undo(request, choice, text=_("Your changes to that outfit are forgotten."))


@outfit_page("POST")
def pick_weather(request: HttpRequest, closet: Closet, dressed: Asked) -> None:
    name = request.POST.get("pick", "")
    if name not in ("", *WeatherPick):
        raise BadRequest("Unknown weather.")
    pick = WeatherPick(name) if name else None
    choices.pick_weather(closet=closet, on=dressed.ask.on, pick=pick)


@closet_page("POST")
def undo(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    choice = Choice.objects.find(closet, uid)
    if request.GET.get("change", str(choice.change)) == str(choice.change):
        choices.undo_step(closet=closet, choice=choice)
    else:
        messages.error(request, _("That outfit has changed again since, so nothing was undone."))
    return go_back(request, otherwise="today")


def _offer_undo(request: HttpRequest, choice: Choice, *, text: str) -> None:
    if "wear_id" in (choice.undo or {}):
        text = f"{text} {_('Your journal has the change too.')}"
    undo_url = reverse("undo_choice", args=[choice.uid], query={"change": choice.change})
    show_toast(request, text, undo_url=undo_url)


@outfit_page("GET")
def show_piece(
    request: HttpRequest, closet: Closet, dressed: Asked, uid: uuid.UUID
) -> HttpResponse:
    """Its swaps, or why it is absent: in a sheet over the page that asked, or as a page."""
    id, result, pins = str(uid), dressed.result, dressed.ask.pinned_ids
    link = partial(write_ask, dressed.ask, today=closet.profile.today)
    context: dict[str, Any] = {
        "each": items.describe_item(items.find_item(closet, uid)),
        "query": link(),
        "pin_query": link(pinned_ids=(*pins, id)),
        "is_pinned": id in pins,
    }
    if worn := next((worn for worn in result.outfit if worn.piece.id == id), None):
        swaps = engine.rank_swaps(dressed.request, result.item_ids, id)[:_SWAPS_SHOWN]
        described = describe_by_id(closet, (swap.piece.id for swap in swaps))
        shown = [(swap, described[swap.piece.id]) for swap in swaps if swap.piece.id in described]
        part = "styling/today/_piece.html"
        context |= {"worn": worn, "swaps": shown, "reasons": list(RejectionReason)}
    else:
        part = "styling/today/_absence.html"
        context["absence"] = engine.explain_absence(dressed.request, result.item_ids, id)
    page = part if is_htmx(request) else "styling/today/sheet_page.html"
    return render(request, page, context | {"part": part})


@outfit_page("GET")
def ask_why_not(request: HttpRequest, closet: Closet, dressed: Asked) -> HttpResponse:
    query = write_ask(dressed.ask, today=closet.profile.today)
    if "item" in request.GET:
        item = items.find_item(closet, request.GET["item"])
        return redirect(reverse("piece", args=[item.uid]) + query)
    found = search_items(closet, Filters(q=request.GET.get("q", "")[:200]))
    others = [each for each in found if str(each.item.uid) not in dressed.result.item_ids]
    context = {
        "others": others[:_ITEMS_SHOWN],
        "has_more": len(others) > _ITEMS_SHOWN,
        "query": query,
    }
    return render(request, "styling/today/why_not.html", context)


@require_safe
@answer_store_failures
@cache_control(private=True, max_age=600)
def show_flatlay(request: HttpRequest, closet_id: int, pieces: str) -> HttpResponse:
    check_link(request)
    closet = get_object_or_404(Closet, pk=closet_id)
    named = (piece.split(".") for piece in pieces.split("-") if piece != "none")
    png = paint_flatlay(closet, [(Slot(slot), str(uuid.UUID(id))) for slot, id in named])
    return HttpResponse(png, content_type="image/png")
