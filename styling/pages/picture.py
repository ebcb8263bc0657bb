"""An outfit as one PNG, behind a signed link."""

import uuid

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from accounts.models import Closet
from styling.queries.showing import paint_flatlay
from wardrobe.vocabulary.terms import Slot
from wearly_lib.errors import Unavailable
from wearly_lib.signed_links import check_link


@require_safe
@cache_control(private=True, max_age=600)
def show_flatlay(request: HttpRequest, closet_id: int, pieces: str) -> HttpResponse:
    check_link(request)
    closet = get_object_or_404(Closet, pk=closet_id)
    named = (piece.split(".") for piece in pieces.split("-") if piece != "none")
    try:
        png = paint_flatlay(closet, [(Slot(slot), str(uuid.UUID(id))) for slot, id in named])
    except FileNotFoundError:
        raise Http404("A picture has just changed. Ask again.") from None
    except Unavailable as error:
        return HttpResponse(str(error), status=503, content_type="text/plain; charset=utf-8")
    return HttpResponse(png, content_type="image/png")
