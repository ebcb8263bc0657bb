"""Serves photos to their owner or to a signed link, and drawings to anyone."""

import uuid
from datetime import timedelta
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.cache import patch_cache_control
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_safe

from accounts.access import View, closet_page
from accounts.models import Closet
from wardrobe.drawings.drawing import draw_garment, list_drawings
from wardrobe.models import Photo
from wardrobe.services.store import read_file
from wardrobe.vision.pictures.renditions import CONTENT_TYPE
from wardrobe.vocabulary.terms import Pattern, Slot
from wearly_lib.errors import RETRY_HEADERS, Unavailable
from wearly_lib.signed_links import check_link


def answer_store_failures(view: View) -> View:
    """Put it outside any `cache_control`, or the browser would keep the outage."""

    @wraps(view)
    def guarded(request: HttpRequest, *args: Any, **arguments: Any) -> HttpResponseBase:
        try:
            return view(request, *args, **arguments)
        except FileNotFoundError:
            raise Http404("This picture has just changed, or is missing from the store.") from None
        except Unavailable as error:
            plain = "text/plain; charset=utf-8"
            return HttpResponse(str(error), status=503, content_type=plain, headers=RETRY_HEADERS)

    return guarded


_PHOTO_LIFE = timedelta(days=365)
_DRAWING_LIFE = timedelta(days=7)


@closet_page("GET")
@answer_store_failures
def show_picture(
    request: HttpRequest, closet: Closet, uid: uuid.UUID, rendition: str
) -> HttpResponse:
    return _serve(request, Photo.objects.find(closet, uid), rendition)


@require_safe
@answer_store_failures
def show_signed_picture(
    request: HttpRequest, closet_id: int, uid: uuid.UUID, rendition: str
) -> HttpResponse:
    check_link(request)
    photo = get_object_or_404(Photo, closet_id=closet_id, uid=uid, item__binned_at=None)
    return _serve(request, photo, rendition)


@require_safe
@gzip_page
@cache_control(public=True, max_age=int(_DRAWING_LIFE.total_seconds()))
def show_drawing(request: HttpRequest, name: str) -> HttpResponse:
    if name not in list_drawings():
        raise Http404("There is no such drawing.")
    accent, pattern = request.GET.get("accent"), request.GET.get("pattern")
    try:
        drawing = draw_garment(
            kind=name,
            slot=Slot.UPPER,
            color="#" + request.GET.get("color", ""),
            accent=f"#{accent}" if accent else None,
            pattern=Pattern(pattern) if pattern else None,
        )
    except ValueError:
        raise Http404("There is no such colour or pattern.") from None
    return HttpResponse(drawing, content_type="image/svg+xml")


def _serve(request: HttpRequest, photo: Photo, rendition: str) -> HttpResponse:
    if rendition not in photo.files:
        raise Http404("There is no such picture.")
    response = HttpResponse(read_file(photo.files[rendition]), content_type=CONTENT_TYPE)
    is_current = request.GET.get("v") == str(photo.version)
    max_age = int(_PHOTO_LIFE.total_seconds()) if is_current else 0
    patch_cache_control(response, private=True, max_age=max_age)
    return response
