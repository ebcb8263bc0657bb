"""Review: one doubtful item at a time, one tap each."""

import uuid

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.access import closet_page
from accounts.models import Closet
from wardrobe.pages.item_form import group_kinds
from wardrobe.queries.items import count_being_read, describe_items, find_item
from wardrobe.queries.review import list_questions, list_confident, list_next_best
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.review import confirm_confident, confirm_item, reopen_review
from wardrobe.vision.findings import ReviewReason
from wearly_lib.toasts import show_toast

_QUEUE_SHOWN = 12
_WHY_HELD = {
    ReviewReason.NO_MODEL: gettext_lazy(
        "Recognition is not ready yet. Say what this is, or leave it and Wearly will catch up."
    ),
    ReviewReason.UNFAMILIAR: gettext_lazy("This is unlike the clothes that Wearly knows."),
    ReviewReason.UNSURE_TYPE: gettext_lazy("Wearly is not sure what this is."),
    ReviewReason.DOUBTFUL_CUTOUT: gettext_lazy("The cut-out may have missed something."),
}


@closet_page("GET")
def show_review(request: HttpRequest, closet: Closet) -> HttpResponse:
    vocabulary = load_vocabulary(closet)
    waiting = list(list_questions(closet))
    uids = [str(item.uid) for item in waiting]
    first = uids.index(request.GET["item"]) if request.GET.get("item") in uids else 0
    waiting = waiting[first:] + waiting[:first]
    shown = describe_items(closet, waiting[:_QUEUE_SHOWN], vocabulary=vocabulary)
    context: dict[str, object] = {"count": len(waiting), "being_read": count_being_read(closet)}
    if shown:
        item = shown[0].item
        reasons = item.cover.review_reasons if item.cover else []
        context |= {
            "current": shown[0],
            "queue": shown[1:],
            "why_held": [text for reason, text in _WHY_HELD.items() if reason in reasons],
            "next_best": list_next_best(item, vocabulary=vocabulary),
            "kinds": group_kinds(vocabulary),
            "confident": len(list_confident(closet)),
        }
    return render(request, "wardrobe/review.html", context)


@closet_page("POST")
def confirm(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    try:
        item = confirm_item(item=find_item(closet, uid), kind=request.POST.get("kind", "")[:60])
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
    else:
        undo_url = reverse("reopen_review", args=[uid])
        show_toast(request, _("Saved as “%s”.") % item.name, undo_url=undo_url)
    return redirect("review")


@closet_page("POST")
def confirm_together(request: HttpRequest, closet: Closet) -> HttpResponse:
    count = len(confirm_confident(closet=closet))
    show_toast(request, ngettext("Confirmed %d piece.", "Confirmed %d pieces.", count) % count)
    return redirect("review")


@closet_page("POST")
def reopen(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    reopen_review(item=find_item(closet, uid))
    return redirect(f"{reverse('review')}?item={uid}")
