"""The style profile, and the taste that Wearly has learnt."""

import uuid
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import closet_page
from accounts.models import Closet
from styling.models import Rejection
from styling.pages.profile_forms import BasicsForm, ColorsForm, FitForm, ProfilePart
from styling.queries.cuts import list_unsettled
from styling.queries.request import build_request
from styling.services.choices import allow_again
from styling.services.profile import PALETTE_PARTS, reset_taste, update_style_profile
from wardrobe.queries.vocabulary import load_vocabulary
from wearly_lib.forms import show_problems
from wearly_lib.toasts import show_toast


@closet_page("GET", "POST")
def edit_basics(request: HttpRequest, closet: Closet) -> HttpResponse:
    return _edit(request, closet, part=BasicsForm, page="basics")


@closet_page("GET", "POST")
def edit_fit(request: HttpRequest, closet: Closet) -> HttpResponse:
    unsettled = len(list_unsettled(closet)) if closet.profile.modesty_preference else 0
    return _edit(request, closet, part=FitForm, page="fit", unsettled=unsettled)


@closet_page("GET", "POST")
def edit_colors(request: HttpRequest, closet: Closet) -> HttpResponse:
    vocabulary, profile = load_vocabulary(), closet.profile
    of_tone = vocabulary.find_palette(profile.skin_tone)
    names = profile.palette or {part: getattr(of_tone, part, ()) for part in PALETTE_PARTS}
    swatches = {
        part: [color for name in names[part] if (color := vocabulary.find_color(name))]
        for part in PALETTE_PARTS
    }
    return _edit(request, closet, part=ColorsForm, page="colors", swatches=swatches)


@closet_page("GET", "POST")
def show_taste(request: HttpRequest, closet: Closet) -> HttpResponse:
    if request.method == "POST":
        reset_taste(closet=closet)
        show_toast(request, _("Wearly starts learning afresh."))
        return redirect("taste")
    bans = Rejection.objects.of(closet).filter(is_permanent=True, item__binned_at=None)
    context = {
        "sentences": build_request(closet, on=closet.profile.today).taste.sentences,
        "bans": bans.select_related("item"),
        "page": "taste",
    }
    return render(request, "styling/profile/taste.html", context)


@closet_page("POST")
def lift_ban(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    allow_again(closet=closet, rejection=Rejection.objects.find(closet, uid))
    return redirect("taste")


def _edit(
    request: HttpRequest, closet: Closet, *, part: type[ProfilePart], page: str, **context: Any
) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = part(data, profile=closet.profile, vocabulary=load_vocabulary())
    if form.is_valid():
        try:
            update_style_profile(closet=closet, changes=form.list_changes())
        except ValidationError as error:
            show_problems(form, error)
        else:
            show_toast(request, _("Saved."))
            return redirect(request.path)
    return render(request, f"styling/profile/{page}.html", {"form": form, "page": page, **context})
