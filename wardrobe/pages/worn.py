"""Review of a photo of a person: all of their garments on one card."""

from collections.abc import Sequence
from dataclasses import dataclass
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
from wardrobe.queries import review
from wardrobe.queries.items import Described, describe_items, find_items
from wardrobe.services.outfits import Answer, Verdict, reopen_pieces, settle_pieces
from wardrobe.vision.findings import ReviewReason
from wardrobe.vocabulary.lookup import Vocabulary
from wearly_lib.toasts import go_back, show_toast

_MAX_KIND_LENGTH = 60


@dataclass(frozen=True, kw_only=True)
class Offer:
    piece: Described
    twin: Item | None
    is_partly_hidden: bool

    @property
    def proposed(self) -> Verdict:
        if self.twin:
            return Verdict.OWNED
        return Verdict.DROP if self.is_partly_hidden or not self.piece.kind else Verdict.ADD


@dataclass(frozen=True, kw_only=True)
class Together:
    offers: list[Offer]
    is_being_read: bool
    binned_count: int


def describe_together(items: Sequence[Item], *, vocabulary: Vocabulary) -> Together | None:
    covers = {item: item.cover for item in items if item.cover}
    if not covers:
        return None
    closet, sha256 = items[0].closet, covers[items[0]].sha256
    return Together(
        offers=[
            Offer(
                piece=each,
                twin=review.find_offered_twin(covers[each.item]),
                is_partly_hidden=ReviewReason.PARTLY_HIDDEN in covers[each.item].review_reasons,
            )
            for each in describe_items(closet, items, vocabulary=vocabulary)
        ],
        is_being_read=any(item.is_being_read for item in items),
        binned_count=Item.objects.of(closet).binned().filter(cover__sha256=sha256).count(),
    )


@closet_page("POST")
def settle(request: HttpRequest, closet: Closet) -> HttpResponse:
    """A piece that has been settled since the page was drawn stays as it is."""
    shown = find_items(closet, request.POST.getlist("item"), even_in_bin=True)
    covers = {e: e.cover for e in shown if e.cover and e.awaits_review and not e.binned_at}
    answers = {item: _read_answer(request, item=item) for item in covers}
    settle_pieces(closet=closet, answers=answers)
    if answers:
        query = [pair for e in covers for pair in (("item", e.uid), ("photo", covers[e].uid))]
        text = _sum_up([each.verdict for each in answers.values()])
        show_toast(request, text, undo_url=f"{reverse('reopen_worn')}?{urlencode(query)}")
    return go_back(request, otherwise="review")


@closet_page("POST")
def reopen(request: HttpRequest, closet: Closet) -> HttpResponse:
    items = find_items(closet, request.GET.getlist("item"), even_in_bin=True)
    photos = [Photo.objects.find(closet, uid) for uid in request.GET.getlist("photo")]
    reopen_pieces(closet=closet, covers=dict(zip(items, photos, strict=False)))
    return redirect(reverse("review") + "".join(f"?item={item.uid}" for item in items[:1]))


def _read_answer(request: HttpRequest, *, item: Item) -> Answer:
    verdict = request.POST.get(f"verdict-{item.uid}", "")
    if verdict not in tuple(Verdict):
        raise ValidationError(_("Choose whether to add “%s”.") % item.name)
    kind = request.POST.get(f"kind-{item.uid}", "")[:_MAX_KIND_LENGTH]
    return Answer(verdict=Verdict(verdict), kind=kind)


def _sum_up(verdicts: Sequence[Verdict]) -> str:
    added, owned, dropped = map(verdicts.count, Verdict)
    sentences = [
        (added, ngettext("Added %d piece.", "Added %d pieces.", added)),
        (owned, ngettext("%d was yours already.", "%d were yours already.", owned)),
        (dropped, ngettext("%d went to the bin.", "%d went to the bin.", dropped)),
    ]
    return " ".join(text % count for count, text in sentences if count)
