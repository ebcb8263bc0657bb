"""Splitting a picture into its garments, and taking that back."""

import uuid
from collections.abc import Sequence
from urllib.parse import urlencode

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.access import closet_page
from accounts.models import Closet
from wardrobe.models import Item, Photo
from wardrobe.pages.photo_actions import report_problems
from wardrobe.queries.items import find_items
from wardrobe.queries.photos import find_photo
from wardrobe.services.bin import bin_item, destroy_items
from wardrobe.services.gallery import choose_cover, remove_photo
from wardrobe.services.splitting import MAX_BOXES, split_photo
from wardrobe.vision.pictures import Box
from wearly_lib.toasts import go_back, show_toast


@closet_page("POST")
def split_as_proposed(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    photo = find_photo(closet, uid)
    with report_problems(request):
        items = split_photo(photo=photo, boxes=[Box(*box) for box in photo.proposed_boxes])
        _offer_undo(request, whole=photo, items=items)
    return go_back(request, otherwise=reverse("item", args=[photo.item.uid]))


@closet_page("GET")
def leave_editor(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    """The editor splits through the API, and passes through here for its toast."""
    photo = find_photo(closet, uid)
    with report_problems(request):
        if items := _find_parts(request, closet):
            _offer_undo(request, whole=photo, items=items)
    return go_back(request, otherwise=reverse("item", args=[photo.item.uid]))


@closet_page("POST")
def undo(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    whole = find_photo(closet, uid)
    with report_problems(request):
        items = _find_parts(request, closet)
        try:
            _join(whole, items=items)
        except ValidationError as error:
            # A part is still being read, so the offer stands.
            show_toast(request, " ".join(error.messages), undo_url=request.get_full_path())
        else:
            show_toast(request, _("The photo is whole again."))
    return redirect("item", whole.item.uid)


def _find_parts(request: HttpRequest, closet: Closet) -> Sequence[Item]:
    return find_items(closet, request.GET.getlist("item")[:MAX_BOXES])


def _offer_undo(request: HttpRequest, *, whole: Photo, items: Sequence[Item]) -> None:
    query = urlencode([("item", item.uid.hex) for item in items])
    text = ngettext("Split into %d piece.", "Split into %d pieces.", len(items)) % len(items)
    show_toast(request, text, undo_url=f"{reverse('undo_split', args=[whole.uid])}?{query}")


def _join(whole: Photo, *, items: Sequence[Item]) -> None:
    """The whole picture is its item's cover again, and the other parts go to the bin."""
    closet = whole.closet
    with closet.lock():
        for item in items:
            part = item.cover
            if not part or part.sha256 != whole.sha256 or len(part.region) <= len(whole.region):
                continue
            if item.pk != whole.item_id:
                bin_item(item=item)
                continue
            choose_cover(photo=whole)
            # Left in the bin, this crop would come back as a second item at the next split.
            remove_photo(photo=part)
            destroy_items(closet=closet, items=[Photo.objects.find(closet, part.uid).item])
