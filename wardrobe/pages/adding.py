"""The ways in: photos, ticked basics and the demo."""

import re
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from accounts.access import closet_page
from accounts.models import Closet
from wardrobe.models import BEING_READ
from wardrobe.queries import items
from wardrobe.queries.review import list_twins
from wardrobe.services import starters, uploads
from wardrobe.vision.pictures.decoding import MAX_BYTES
from wearly_lib.errors import Unavailable
from wearly_lib.toasts import go_back, show_toast

_RECENT = timedelta(hours=12)
_MOST_SHOWN = 200
# Apps put a link among other words, and a sentence's full stop is no part of it.
_LINK = re.compile(r"https?://\S{1,2000}(?<![.,!?)])")


@closet_page("GET", "POST")
def add_photos(request: HttpRequest, closet: Closet) -> HttpResponse:
    """The page's script sends each file to the API. This POST serves a browser without it."""
    problems = []
    for file in request.FILES.getlist("photos"):
        try:
            uploads.add_item_from_photo(closet=closet, data=uploads.read_upload(file))
        except ValidationError as error:
            problems.append((file.name, " ".join(error.messages)))
        except Unavailable as error:
            problems.append((file.name, str(error)))
    if request.method == "POST" and not problems:
        return redirect("add")
    context = _describe_progress(closet) | {
        "problems": problems,
        "max_bytes": MAX_BYTES,
        "max_megabytes": MAX_BYTES >> 20,
        "has_demo": items.list_items(closet).filter(is_demo=True).exists(),
    }
    return render(request, "wardrobe/add.html", context)


@csrf_exempt
@require_POST
def receive_shared(request: HttpRequest) -> HttpResponse:
    """Where a phone's share sheet posts. Any site could too, so this only leads to a form.

    The service worker answers in its place, and keeps pictures until the person accepts them.
    """
    words = " ".join(request.POST.get(name, "") for name in ("url", "text", "title"))
    if link := _LINK.search(words):
        query = urlencode({"url": link[0], "to": "closet"})
        return redirect(f"{reverse('add_from_link')}?{query}")
    messages.error(request, _("No picture or link arrived. Choose the pictures here instead."))
    return redirect("add")


@closet_page("GET")
def show_progress(request: HttpRequest, closet: Closet) -> HttpResponse:
    return render(request, "wardrobe/_progress.html", _describe_progress(closet))


@closet_page("GET", "POST")
def tick_basics(request: HttpRequest, closet: Closet) -> HttpResponse:
    if request.method == "POST":
        count, owned = starters.add_basics(closet=closet, names=request.POST.getlist("basic"))
        text = ngettext("Added %d piece.", "Added %d pieces.", count) % count
        note = " " + _("Already in your closet: %s.") % ", ".join(owned) if owned else ""
        show_toast(request, text + note)
        return redirect("today")
    previews = starters.build_starters(closet, starters.list_basics().values())
    context = {
        "basics": items.describe_items(closet, previews),
        "owned": starters.list_owned_basics(closet),
    }
    return render(request, "wardrobe/basics.html", context)


@closet_page("POST")
def try_demo(request: HttpRequest, closet: Closet, demo: starters.Demo) -> HttpResponse:
    starters.load_demo(closet=closet, demo=demo)
    show_toast(request, _("The demo wardrobe is in."), undo_url=reverse("remove_demo"))
    return go_back(request, otherwise="today")


@closet_page("POST")
def end_demo(request: HttpRequest, closet: Closet) -> HttpResponse:
    is_menswear = starters.recognize_demo(closet) == starters.Demo.MENSWEAR
    text = _("The demo wardrobe is gone.")
    if count := starters.remove_demo(closet=closet):
        note = ngettext(
            "%d piece that you had changed, worn or saved is in the bin.",
            "%d pieces that you had changed, worn or saved are in the bin.",
            count,
        )
        text += " " + note % count
    show_toast(request, text, undo_url=reverse("load_menswear" if is_menswear else "load_demo"))
    return redirect("closet")


def _describe_progress(closet: Closet) -> dict[str, Any]:
    being_read = items.count_being_read(closet)
    is_recent = Q(created_at__gt=timezone.now() - _RECENT) | Q(classification_status__in=BEING_READ)
    # Latest change first, so that each cut-out appears at the top as it is finished.
    recent = items.list_items(closet).exclude(cover=None).filter(is_recent).order_by("-change")
    return {
        "recent": items.describe_items(closet, recent[:_MOST_SHOWN]),
        "being_read": being_read,
        "twins": list(list_twins(closet)),
        "to_review": items.count_awaiting_review(closet),
    }
