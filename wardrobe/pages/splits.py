"""Splitting a picture into its garments, declining to, and taking a split back."""

import uuid

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.access import closet_page
from accounts.models import Closet
from wardrobe.models import Photo
from wardrobe.pages.photo_actions import report_problems
from wardrobe.queries.photos import find_photo, list_parts
from wardrobe.services.splitting import close_proposal, join_photo, split_photo
from wardrobe.vision.pictures import Box
from wearly_lib.toasts import go_back, show_toast


@closet_page("POST")
def split_as_proposed(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    photo = find_photo(closet, uid)
    with report_problems(request):
        split_photo(photo=photo, boxes=[Box(*box) for box in photo.proposed_boxes])
        _offer_undo(request, whole=photo)
    return _go_back(request, photo=photo)


@closet_page("POST")
def keep_whole(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    return _go_back(request, photo=close_proposal(photo=find_photo(closet, uid)))


@closet_page("GET")
def leave_editor(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    """The editor splits through the API, and passes through here for its toast."""
    photo = find_photo(closet, uid)
    _offer_undo(request, whole=photo)
    return _go_back(request, photo=photo)


@closet_page("POST")
def undo(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    whole = find_photo(closet, uid)
    join_photo(photo=whole)
    show_toast(request, _("The photo is whole again."))
    return redirect("item", whole.item.uid)


def _offer_undo(request: HttpRequest, *, whole: Photo) -> None:
    if count := len({part.item_id for part in list_parts(whole)}):
        text = ngettext("Split into %d piece.", "Split into %d pieces.", count) % count
        show_toast(request, text, undo_url=reverse("undo_split", args=[whole.uid]))


def _go_back(request: HttpRequest, *, photo: Photo) -> HttpResponse:
    return go_back(request, otherwise=reverse("item", args=[photo.item.uid]))
