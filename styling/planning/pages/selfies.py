"""Logs a day from a photo of what was worn."""

import uuid
from datetime import date

from django import forms
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access import closet_page
from accounts.models import Closet
from styling.planning.models import Selfie
from styling.planning.pages.journal import RemarksForm
from styling.planning.queries.selfies import explain_nothing, list_matches
from styling.planning.services import selfies
from wardrobe.models import Wear
from wardrobe.pages.pictures import answer_store_failures
from wardrobe.queries.items import find_items
from wardrobe.services.store import read_file
from wardrobe.services.uploads import read_upload
from wardrobe.vision.pictures.renditions import CONTENT_TYPE
from wearly_lib.forms import catch_problems
from wearly_lib.toasts import show_toast, toast_refusals


class SelfieForm(RemarksForm):
    keep = forms.BooleanField(label=gettext_lazy("Keep the photo in my journal"), required=False)


@closet_page("POST")
@toast_refusals(otherwise="journal")
def take(request: HttpRequest, closet: Closet, on: date) -> HttpResponse:
    if not (files := request.FILES.getlist("photo")):
        raise ValidationError(_("Choose a photo first."))
    return redirect(
        "selfie", selfies.add_selfie(closet=closet, data=read_upload(files[0]), on=on).uid
    )


@closet_page("GET", "POST")
def show_selfie(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    selfie = Selfie.objects.find(closet, uid)
    form = SelfieForm(request.POST if request.method == "POST" else None)
    picked = [request.POST.get(f"piece-{number}", "") for number in range(len(selfie.pieces))]
    if form.is_valid():
        with catch_problems(form):
            items = find_items(closet, filter(None, picked))
            wear, is_new = selfies.confirm_selfie(
                selfie=selfie, items=items, keeps_photo=form.cleaned_data["keep"], **form.remarks
            )
            text = _("Added to your journal.") if is_new else _("Your journal has this outfit.")
            undo_url = reverse("undo_selfie", args=[uid]) + f"?wear={wear.uid}" * is_new
            show_toast(request, text, undo_url=undo_url)
            return redirect("journal_day", selfie.date)
    matches = list_matches(selfie)
    if not form.is_bound:
        picked = [str(each.proposed.item.uid) if each.proposed else "" for each in matches]
    context = {
        "selfie": selfie,
        "form": form,
        "matches": list(zip(matches, picked, strict=True)),
        "can_match": any(each.candidates for each in matches),
        "problem": explain_nothing(selfie),
    }
    return render(request, "styling/planning/journal/selfie.html", context)


@closet_page("GET")
@answer_store_failures
def show_picture(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    return send_picture(Selfie.objects.find(closet, uid))


def send_picture(selfie: Selfie) -> HttpResponse:
    if not selfie.has_photo:
        raise Http404("This photo was not kept.")
    try:
        data = read_file(selfie.picture)
    except FileNotFoundError:
        raise Http404("This picture is missing from the store.") from None
    return HttpResponse(data, content_type=CONTENT_TYPE, headers={"Cache-Control": "no-store"})


@closet_page("POST")
def undo(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    selfie, wear_id = Selfie.objects.find(closet, uid), request.GET.get("wear")
    selfies.reopen_selfie(
        selfie=selfie, wear=Wear.objects.find(closet, wear_id) if wear_id else None
    )
    return redirect("selfie", uid)


@closet_page("POST")
def remove(request: HttpRequest, closet: Closet, uid: uuid.UUID, is_removed: bool) -> HttpResponse:
    selfie = Selfie.objects.find(closet, uid)
    selfies.set_removed(selfie=selfie, is_removed=is_removed)
    if is_removed:
        undo_url = reverse("restore_selfie", args=[uid])
        show_toast(request, _("The photo is removed."), undo_url=undo_url)
    return redirect("journal_day", selfie.date)


@closet_page("POST")
def add_to_closet(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    selfies.add_to_closet(selfie=Selfie.objects.find(closet, uid))
    return redirect("add")
