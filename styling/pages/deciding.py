"""What the buttons on Today do."""

import uuid

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import closet_page
from accounts.models import Closet
from styling import engine
from styling.asking import write_ask
from styling.models import Choice
from styling.pages.today import outfit_page
from styling.queries.dressing import Dressed
from styling.services import choices
from wardrobe.services.wears import delete_wear
from wearly_lib.toasts import go_back, show_toast


@outfit_page("POST")
def wear(request: HttpRequest, closet: Closet, dressed: Dressed) -> HttpResponse:
    choices.wear_outfit(closet=closet, dressed=dressed, item_ids=request.POST.getlist("item"))
    return _return(closet, dressed)


@outfit_page("POST")
def unwear(request: HttpRequest, closet: Closet, dressed: Dressed) -> HttpResponse:
    if dressed.wear:
        delete_wear(wear=dressed.wear)
    return _return(closet, dressed)


@outfit_page("POST")
def choose(request: HttpRequest, closet: Closet, dressed: Dressed) -> HttpResponse:
    ids = request.POST.getlist("item")
    choices.settle_outfit(closet=closet, on=dressed.ask.on, key=dressed.key, item_ids=ids)
    return _return(closet, dressed, toast=(request, _("This is now your outfit.")))


@outfit_page("POST")
def swap(request: HttpRequest, closet: Closet, dressed: Dressed, uid: uuid.UUID) -> HttpResponse:
    for_id = request.POST.get("for", "")
    names = choices.swap_piece(closet=closet, dressed=dressed, item_id=str(uid), for_id=for_id)
    return _return(closet, dressed, toast=(request, _("Swapped in: %s.") % ", ".join(names)))


@outfit_page("POST")
def reject(request: HttpRequest, closet: Closet, dressed: Dressed, uid: uuid.UUID) -> HttpResponse:
    choices.reject_piece(
        closet=closet,
        dressed=dressed,
        item_id=str(uid),
        reason=request.POST.get("reason", ""),
        is_permanent="permanent" in request.POST,
    )
    return _return(closet, dressed)


@outfit_page("POST")
def start_over(request: HttpRequest, closet: Closet, dressed: Dressed) -> HttpResponse:
    if dressed.choice:
        choices.start_over(closet=closet, choice=dressed.choice)
    return _return(closet, dressed)


@outfit_page("POST")
def pick_weather(request: HttpRequest, closet: Closet, dressed: Dressed) -> HttpResponse:
    name = request.POST.get("pick", "")
    if name not in ("", *engine.WeatherPick):
        raise BadRequest("Unknown weather.")
    pick = engine.WeatherPick(name) if name else None
    choices.pick_weather(closet=closet, on=dressed.ask.on, pick=pick)
    return _return(closet, dressed)


@closet_page("POST")
def undo(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    choices.undo_step(closet=closet, choice=Choice.objects.find(closet, uid))
    return go_back(request, otherwise="today")


def _return(
    closet: Closet, dressed: Dressed, *, toast: tuple[HttpRequest, str] | None = None
) -> HttpResponse:
    if toast:
        choice = Choice.objects.of(closet).get(date=dressed.ask.on, key=dressed.key)
        show_toast(*toast, undo_url=reverse("undo_choice", args=[choice.uid]))
    return redirect(reverse("today") + write_ask(dressed.ask, today=closet.profile.today))
