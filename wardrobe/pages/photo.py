"""One picture of an item: its page, its two editors, and waiting for it to be read."""

import uuid

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import closet_page
from accounts.models import Closet
from wardrobe.queries.photos import find_photo, list_parts
from wardrobe.services.splitting import MAX_BOXES
from wardrobe.vision.pictures import MIN_CROP_SIDE
from wearly_lib.toasts import go_back


@closet_page("GET")
def show_photo(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    photo = find_photo(closet, uid)
    context = {"photo": photo, "item": photo.item, "is_split": bool(list_parts(photo))}
    return render(request, "wardrobe/photo.html", context)


@closet_page("GET")
def await_photo(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    if find_photo(closet, uid).is_about_to_change:
        return HttpResponse(status=204)
    return HttpResponseClientRefresh()


@closet_page("GET")
def edit_mask(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    return render(request, "wardrobe/edit_mask.html", _open_editor(request, closet, uid))


@closet_page("GET")
def edit_boxes(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    limits = {"max_boxes": MAX_BOXES, "min_side": MIN_CROP_SIDE}
    return render(request, "wardrobe/edit_boxes.html", _open_editor(request, closet, uid) | limits)


def _open_editor(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> dict[str, object]:
    """An editor saves through the API, so that a failure leaves the work on the screen."""
    photo = find_photo(closet, uid)
    if not photo.has_picture:
        raise Http404("This photo has not been read yet.")
    back = go_back(request, otherwise=reverse("item", args=[photo.item.uid]))
    return {"photo": photo, "back_url": back.url}
