"""Review: one doubtful item at a time, one tap each."""

import uuid

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django_stubs_ext import StrOrPromise

from accounts.access import closet_page
from accounts.models import Closet
from wardrobe.models import Item
from wardrobe.pages.item import group_kinds
from wardrobe.pages.worn import describe_together
from wardrobe.queries import review
from wardrobe.queries.items import count_being_read, describe_item, describe_items, find_item
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.items import update_item
from wardrobe.services.review import (
    confirm_confident,
    confirm_item,
    reopen_confirmed,
    reopen_review,
)
from wardrobe.vision.findings import Field, ReviewReason
from wardrobe.vocabulary.lookup import Vocabulary
from wearly_lib.toasts import go_back, report_problems, show_toast

_WHY_HELD = {
    ReviewReason.NO_MODEL: gettext_lazy(
        "Recognition is not ready yet. Say what this is, or leave it and Wearly will catch up."
    ),
    ReviewReason.NO_GARMENT: gettext_lazy(
        "Wearly sees someone here, but found no garment to cut out. The photo is kept."
    ),
    ReviewReason.UNFAMILIAR: gettext_lazy("This is unlike the clothes that Wearly knows."),
    ReviewReason.UNSURE_TYPE: gettext_lazy("Wearly is not sure what this is."),
    ReviewReason.DOUBTFUL_CUTOUT: gettext_lazy("The cut-out may have missed something."),
}


def explain_hold(item: Item) -> StrOrPromise:
    """The weightiest reason why the item waits in review."""
    reasons = item.cover.review_reasons if item.cover else []
    return next((text for reason, text in _WHY_HELD.items() if reason in reasons), "")


_QUEUE_SHOWN = 12
_MAX_KIND_LENGTH = 60


@closet_page("GET")
def show_review(request: HttpRequest, closet: Closet) -> HttpResponse:
    vocabulary = load_vocabulary(closet)
    being_read = count_being_read(closet)
    waiting = list(review.list_questions(closet))
    uids = [str(item.uid) for item in waiting]
    first = uids.index(request.GET["item"]) if request.GET.get("item") in uids else 0
    waiting = waiting[first:] + waiting[:first]
    shown = describe_items(closet, waiting[:_QUEUE_SHOWN], vocabulary=vocabulary)
    context: dict[str, object] = {"count": len(waiting), "being_read": being_read}
    if shown:
        together = review.list_worn_together(waiting[0])
        rest = [item for item in waiting if item not in together and item != waiting[0]]
        context |= _describe_question(waiting[0], vocabulary=vocabulary) | {
            "worn": describe_together(together, vocabulary=vocabulary),
            "current": shown[0],
            "queue": [each for each in shown if each.item in rest],
            "confident": len(review.list_confident(closet)),
            "here": _locate_review(waiting[0].uid),
            # Answering moves on as skipping does, so a skipped item is not asked again at once.
            "onward": _locate_review((rest or waiting)[0].uid),
        }
    return render(request, "wardrobe/review.html", context)


@closet_page("POST")
def confirm(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    kind = request.POST.get("kind", "")[:_MAX_KIND_LENGTH]
    with report_problems(request):
        item = confirm_item(item=find_item(closet, uid), kind=kind)
        undo_url = reverse("reopen_review", args=[uid])
        show_toast(request, _("Saved as “%s”.") % item.name, undo_url=undo_url)
        return go_back(request, otherwise="review")
    return redirect(_locate_review(uid))


@closet_page("POST")
def settle_doubt(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    """Take one of the answers offered. One from an outdated page changes nothing."""
    item = find_item(closet, uid)
    changes = {
        doubt.field.value: choice.value
        for doubt in review.describe_doubts(item, vocabulary=load_vocabulary(closet))
        for choice in doubt.choices
        if request.POST.get(doubt.field) == choice.value
    }
    with report_problems(request):
        update_item(item=item, changes=changes)
    return go_back(request, otherwise=reverse("item", args=[uid]))


@closet_page("POST")
def confirm_together(request: HttpRequest, closet: Closet) -> HttpResponse:
    if items := confirm_confident(closet=closet):
        text = ngettext("Confirmed %d piece.", "Confirmed %d pieces.", len(items)) % len(items)
        undo_url = reverse("reopen_confirmed", args=[items[0].change, items[-1].change])
        show_toast(request, text, undo_url=undo_url)
    return redirect("review")


@closet_page("POST")
def reopen(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    reopen_review(item=find_item(closet, uid))
    return redirect(_locate_review(uid))


@closet_page("POST")
def reopen_together(request: HttpRequest, closet: Closet, first: int, last: int) -> HttpResponse:
    reopen_confirmed(closet=closet, first_change=first, last_change=last)
    return redirect("review")


def _describe_question(item: Item, *, vocabulary: Vocabulary) -> dict[str, object]:
    doubts = review.describe_doubts(item, vocabulary=vocabulary)
    twin = item.cover and review.find_offered_twin(item.cover)
    return {
        "twin": twin and describe_item(twin),
        "why_held": explain_hold(item),
        "doubts": doubts,
        "color_doubt": next((doubt for doubt in doubts if doubt.field == Field.COLOR), None),
        "next_best": review.list_next_best(item, vocabulary=vocabulary),
        "kinds": group_kinds(vocabulary),
    }


def _locate_review(uid: uuid.UUID) -> str:
    return f"{reverse('review')}?item={uid}"
