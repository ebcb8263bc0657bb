"""Lookbooks: named collections of saved outfits."""

import uuid

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access import closet_page
from accounts.models import Closet
from styling.today.models import MAX_NAME_LENGTH, Lookbook, SavedOutfit
from styling.today.pages.undoing import find_for_undo, keep_for_undo
from styling.today.queries.saved import describe_saved, list_lookbooks, list_saved_outfits
from styling.today.services.saved import (
    add_lookbook,
    delete_lookbook,
    restore_lookbook,
    revise_lookbook,
    set_membership,
)
from wearly_lib.forms import catch_problems, identify_submission
from wearly_lib.toasts import show_toast, toast_refusals


class LookbookForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_NAME_LENGTH)


@closet_page("GET")
def show(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    lookbook = Lookbook.objects.find(closet, uid)
    outfits = list_saved_outfits(closet, even_in_bin=True).filter(lookbooks=lookbook)
    context = {
        "lookbook": lookbook,
        "lookbooks": list_lookbooks(closet),
        "saved": describe_saved(closet, outfits),
    }
    return render(request, "styling/today/saved/lookbook.html", context)


@closet_page("GET", "POST")
def edit(request: HttpRequest, closet: Closet, uid: uuid.UUID | None = None) -> HttpResponse:
    lookbook = Lookbook.objects.find(closet, uid) if uid else None
    initial = {"name": lookbook and lookbook.name}
    form = LookbookForm(request.POST if request.method == "POST" else None, initial=initial)
    outfits = list_saved_outfits(closet, even_in_bin=True)
    sent = (request.POST if form.is_bound else request.GET).getlist("outfit_ids")
    ticked = [each.uid for each in outfits if str(each.uid) in sent]
    if form.is_valid():
        name = form.cleaned_data["name"]
        with catch_problems(form):
            if lookbook:
                revise_lookbook(lookbook=lookbook, name=name, outfit_ids=ticked)
            else:
                lookbook, _is_new = add_lookbook(
                    closet=closet, name=name, outfit_ids=ticked, uid=identify_submission(request)
                )
            show_toast(request, _("Saved."))
            return redirect("lookbook", lookbook.uid)
    if lookbook and not form.is_bound:
        ticked = [each.uid for each in lookbook.outfits.all()]
    context = {
        "form": form,
        "lookbook": lookbook,
        "saved": describe_saved(closet, outfits),
        "ticked": ticked,
    }
    return render(request, "styling/today/saved/lookbook_form.html", context)


@closet_page("POST")
def collect(
    request: HttpRequest, closet: Closet, uid: uuid.UUID, outfit_id: uuid.UUID
) -> HttpResponse:
    lookbook, is_member = Lookbook.objects.find(closet, uid), request.POST.get("member") != "no"
    outfit = SavedOutfit.objects.find(closet, outfit_id)
    set_membership(lookbook=lookbook, outfit=outfit, is_member=is_member)
    said = _("Added to “%s”.") if is_member else _("Taken out of “%s”.")
    show_toast(request, said % lookbook.name)
    return redirect("saved_outfit", outfit_id)


@closet_page("POST")
def delete(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    deleted = delete_lookbook(lookbook=Lookbook.objects.find(closet, uid))
    undo_url = f"{reverse('restore_lookbook')}?id={uid}"
    keep_for_undo(request, closet, deleted, undo_url=undo_url)
    show_toast(request, _("Lookbook deleted. Its outfits are still saved."), undo_url=undo_url)
    return redirect("saved_outfits")


@closet_page("POST")
@toast_refusals(otherwise="saved_outfits")
def restore(request: HttpRequest, closet: Closet) -> HttpResponse:
    lookbook = restore_lookbook(closet=closet, deleted=find_for_undo(request, closet))
    show_toast(request, _("The lookbook is back."))
    return redirect("lookbook", lookbook.uid)
