"""Saved outfits: the list, one outfit, putting one together, and what their buttons do."""

import uuid
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from accounts.access import closet_page
from accounts.models import Closet
from styling.journal import services
from styling.journal.pages.picking import OutfitForm, describe_picker, list_picked, write_pieces
from styling.journal.queries import describe_saved, list_saved_outfits
from styling.models import SavedOutfit
from styling.planner.pages import announce_wear, locate_day, read_date
from wearly_lib.forms import show_problems
from wearly_lib.refusals import toast_refusals
from wearly_lib.toasts import go_back, show_toast


@closet_page("GET")
def list_saved(request: HttpRequest, closet: Closet) -> HttpResponse:
    saved = describe_saved(closet, list_saved_outfits(closet, even_in_bin=True))
    return render(request, "styling/journal/saved_list.html", {"saved": saved})


@closet_page("GET")
def show_saved(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    (saved,) = describe_saved(closet, [SavedOutfit.objects.find(closet, uid)], small=False)
    today = closet.profile.today
    context = {"saved": saved, "today": today, "tomorrow": today + timedelta(days=1)}
    return render(request, "styling/journal/saved.html", context)


@closet_page("GET", "POST")
def compose(request: HttpRequest, closet: Closet, uid: uuid.UUID | None = None) -> HttpResponse:
    outfit = SavedOutfit.objects.find(closet, uid) if uid else None
    initial = {"name": outfit.name, "occasion": outfit.occasion} if outfit else {"occasion": ""}
    form = OutfitForm(request.POST if request.method == "POST" else None, initial=initial)
    if form.is_valid():
        try:
            if outfit:
                services.revise_outfit(outfit=outfit, even_in_bin=True, **form.cleaned_data)
            else:
                outfit, _is_new = services.save_outfit(
                    closet=closet, even_in_bin=True, **form.cleaned_data
                )
        except ValidationError as error:
            show_problems(form, error)
        else:
            show_toast(request, _("Saved."))
            return redirect("saved_outfit", outfit.uid)
    picked = list_picked(form.data)
    if outfit and not form.is_bound:
        picked = [str(item.uid) for item in outfit.items.all()]
    context = {"form": form, "outfit": outfit, **describe_picker(closet, picked=picked)}
    return render(request, "styling/journal/compose.html", context)


@closet_page("POST")
@toast_refusals(otherwise="saved_outfits")
def save(request: HttpRequest, closet: Closet) -> HttpResponse:
    """One tap on an outfit, and the undo of a deletion, whose pieces come in the query string."""
    form = OutfitForm(request.GET or request.POST)
    if not form.is_valid():
        raise ValidationError(form.errors.as_data())
    outfit, is_new = services.save_outfit(closet=closet, even_in_bin=True, **form.cleaned_data)
    if is_new:
        show_toast(
            request, _("Outfit saved."), undo_url=reverse("delete_outfit", args=[outfit.uid])
        )
    else:
        show_toast(request, _("That outfit is already saved."))
    return go_back(request, otherwise="saved_outfits")


@closet_page("POST")
def delete(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    outfit = SavedOutfit.objects.find(closet, uid)
    items = list(outfit.items.all())
    services.delete_outfit(outfit=outfit)
    query = write_pieces(items, name=outfit.name, occasion=outfit.occasion)
    show_toast(request, _("No longer saved."), undo_url=reverse("save_outfit") + query)
    return go_back(request, otherwise="saved_outfits")


@closet_page("POST")
@toast_refusals(otherwise="saved_outfits")
def wear(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    on = read_date(request.POST["date"]) if "date" in request.POST else None
    worn = services.wear_saved(outfit=SavedOutfit.objects.find(closet, uid), on=on)
    announce_wear(request, worn)
    return redirect("journal_day", worn.date)


@closet_page("POST")
@toast_refusals(otherwise="saved_outfits")
def plan(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    outfit, on = SavedOutfit.objects.find(closet, uid), read_date(request.POST.get("date"))
    choice = services.plan_saved(outfit=outfit, on=on)
    undo_url = reverse("undo_planning", args=[choice.change, choice.change])
    show_toast(
        request, _("Planned for %s.") % date_format(on, "MONTH_DAY_FORMAT"), undo_url=undo_url
    )
    return redirect(locate_day(on, today=closet.profile.today))
