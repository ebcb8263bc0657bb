"""The pages of "Should I buy this?"."""

import uuid
from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import closet_page
from accounts.models import Closet
from shopping.models import MAX_LINK_LENGTH, Wish
from styling import engine
from styling.advice import services
from styling.advice.models import Appraisal
from styling.advice.queries.verdict import Verdict, judge_appraisal
from styling.today.flatlay import Flatlay, Shown, build_flatlay
from styling.today.queries.showing import describe_by_id, draw_piece
from wardrobe.pages.item import group_kinds
from wardrobe.pages.pictures import answer_store_failures
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.store import read_file
from wardrobe.services.uploads import read_upload
from wardrobe.vision.pictures.renditions import CONTENT_TYPE
from wardrobe.vocabulary.terms import Pattern
from wearly_lib.choices import list_choices
from wearly_lib.errors import Unavailable
from wearly_lib.forms import catch_problems


class SourceForm(forms.Form):
    url = forms.CharField(label=_("A link to it"), required=False, max_length=MAX_LINK_LENGTH)
    photo = forms.FileField(
        label=_("Or a photo"), required=False, widget=forms.FileInput({"accept": "image/*"})
    )


class PieceForm(forms.Form):
    kind = forms.ChoiceField(label=_("Kind"))
    color = forms.ChoiceField(label=_("Colour"), required=False)
    pattern = forms.ChoiceField(
        label=_("Pattern"), choices=[("", _("Not set")), *list_choices(Pattern)], required=False
    )

    def __init__(self, data: Any, *, appraisal: Appraisal) -> None:
        super().__init__(
            data, initial={name: getattr(appraisal, name) for name in self.base_fields}
        )
        vocabulary, blank = load_vocabulary(appraisal.closet), ("", _("Choose…"))
        colors = sorted({appraisal.color, *(each.name for each in vocabulary.colors)} - {""})
        fields: dict[str, Any] = self.fields
        fields["kind"].choices = [blank, *group_kinds(vocabulary)]
        fields["color"].choices = [blank, *((name, name.capitalize()) for name in colors)]


@closet_page("GET", "POST")
def ask(request: HttpRequest, closet: Closet) -> HttpResponse:
    form = SourceForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        with catch_problems(form):
            return redirect("appraisal", _open(request, closet, sent=form.cleaned_data).uid)
    return render(request, "styling/advice/ask.html", {"form": form})


@closet_page("GET", "POST")
def show_appraisal(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    appraisal = Appraisal.objects.find(closet, uid)
    form = PieceForm(request.POST or None, appraisal=appraisal)
    if form.is_valid():
        services.correct_appraisal(appraisal=appraisal, fields=form.cleaned_data)
        return redirect("appraisal", uid)
    picture = reverse("appraisal_picture", args=[uid]) if appraisal.picture else ""
    context: dict[str, Any] = {"appraisal": appraisal, "form": form, "picture": picture}
    context["wish"] = services.find_wish(appraisal)
    if verdict := judge_appraisal(closet, appraisal):
        context |= _present(closet, verdict, picture=picture if appraisal.cutout else "")
        context["picture"] = picture or draw_piece(verdict.piece)
    return render(request, "styling/advice/appraisal.html", context)


@closet_page("GET")
def watch_reading(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    if Appraisal.objects.find(closet, uid).awaits_reading:
        return HttpResponse(status=204)
    return HttpResponseClientRefresh()


@closet_page("GET")
@answer_store_failures
def show_picture(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    appraisal = Appraisal.objects.find(closet, uid)
    if not appraisal.picture:
        raise Http404("This piece has no picture.")
    return HttpResponse(read_file(appraisal.cutout or appraisal.picture), content_type=CONTENT_TYPE)


@closet_page("POST")
def wish_for(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    try:
        wish = services.wish_for(appraisal=Appraisal.objects.find(closet, uid))
    except (ValidationError, Unavailable):
        messages.error(request, _("It could not be added. Add it from the wishlist instead."))
        return redirect("wishlist")
    return redirect("wish", wish.uid)


def _open(request: HttpRequest, closet: Closet, *, sent: dict[str, Any]) -> Appraisal:
    if wish_id := request.POST.get("wish"):
        return services.appraise_wish(wish=Wish.objects.kept().find(closet, wish_id))
    if sent["photo"] or not sent["url"]:
        picture = read_upload(sent["photo"]) if sent["photo"] else None
        return services.open_appraisal(closet=closet, fields={}, picture=picture)
    appraisal, problem = services.appraise_link(closet=closet, url=sent["url"])
    if problem:
        messages.error(request, problem)
    return appraisal


def _present(closet: Closet, verdict: Verdict, *, picture: str) -> dict[str, Any]:
    tempting = verdict.piece
    ids = [
        *(id for each in verdict.outfits for id in each.item_ids),
        *(p.id for p in verdict.duplicates),
    ]
    described = describe_by_id(closet, ids)
    urls = {id: each.thumbnail_url for id, each in described.items()}
    urls[tempting.id] = picture or draw_piece(tempting)
    return {
        "verdict": verdict,
        "duplicates": [described[each.id] for each in verdict.duplicates if each.id in described],
        "outfits": [(each, _lay_out(each, urls=urls)) for each in verdict.outfits],
    }


def _lay_out(result: engine.Result, *, urls: dict[str, str]) -> Flatlay:
    return build_flatlay(
        [
            Shown(
                id=piece.id,
                name=piece.name,
                slot=worn.slot,
                kind=piece.kind.name,
                image_url=urls[piece.id],
            )
            for worn in result.outfit
            if (piece := worn.piece).id in urls
        ]
    )
