"""Begins a scouting, does its searches in a worker, and wishes for what it found."""

from contextlib import suppress
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Closet
from shopping.models import Wish
from shopping.queries.previews import fetch_picture
from shopping.services.wishes import add_wish
from styling.assistant import queries
from styling.assistant.models import ModelCall, Scouting
from styling.assistant.services.calls import begin_call, is_switched_on
from wearly_lib.jobs import JobStatus
from wearly_lib.limits.waits import SCOUTING_WAITS, CrowdedError

SCOUTING_LIFE = timedelta(days=1)
# Each one sends up to a few dozen requests to other people's shops.
MOST_IN_AN_HOUR = 30
_MAX_GAP_LENGTH = 200


def begin_scouting(*, closet: Closet, kind: str, color: str = "") -> Scouting:
    """A second tap joins the scouting that is under way."""
    need = _require_need(closet, kind=kind, color=color)
    gap = {"kind": need.piece.kind.name, "color": need.piece.color.name if need.piece.color else ""}
    with closet.lock():
        since = timezone.now() - timedelta(hours=1)
        recent = Scouting.objects.of(closet).filter(created_at__gt=since)
        if under_way := next(filter(queries.count_rounds_left, recent.filter(**gap)), None):
            return under_way
        if recent.count() >= MOST_IN_AN_HOUR:
            problem = _("You can scout %d times in an hour. Try again later.")
            raise ValidationError(problem % MOST_IN_AN_HOUR)
        scouting = Scouting.objects.create(closet=closet, call=_ask_model(closet, need=need), **gap)
        transaction.on_commit(lambda: Scouting.nudge(scouting.pk))
    return scouting


def search_next_round(key: int) -> bool:
    """Return whether it was searched: its account, or the worker, may have no room for it yet."""
    if (waiting := Scouting.list_claimable(pk=key).first()) is None:
        return False
    with suppress(CrowdedError), SCOUTING_WAITS.enter(waiting.closet_id):
        if scouting := Scouting.claim(pk=key):
            _search(scouting)
            return True
    return False


def _search(scouting: Scouting) -> None:
    """First by the gap's own words. Then, as a job of its own, by the model's."""
    closet, call = scouting.closet, scouting.call
    gap = {"kind": scouting.kind, "color": scouting.color}
    if scouting.is_out_of_attempts:
        scouting.release(JobStatus.FAILED)
    elif scouting.shelves is None:
        shelves = queries.search_stores(closet, phrases=queries.list_own_phrases(**gap))
        scouting.release(JobStatus.WAITING if call else JobStatus.DONE, shelves=shelves, attempts=0)
    else:
        need = queries.find_need(closet, **gap)
        phrases = queries.read_phrases(call.fields, need=need) if call and need else ()
        shelves = queries.search_stores(closet, phrases=phrases) if phrases else {}
        scouting.release(JobStatus.DONE, further_shelves=shelves)


def wish_for_find(*, scouting: Scouting, find_id: str) -> Wish:
    closet, finds = scouting.closet, queries.report_scouting(scouting).finds
    if (find := next((each for each in finds if each.piece.id == find_id), None)) is None:
        raise ValidationError({"find_id": _("That is not among what this scouting found.")})
    product = find.product
    changes: dict[str, object] = {
        "name": find.piece.name,
        "kind": find.piece.kind.name,
        "color": find.piece.color_name,
        "store": find.store,
        "source_url": product.url,
        "linked_gap": find.remedy.helps_with[:_MAX_GAP_LENGTH],
    }
    # With no currency of its own, the price would be taken for one in the person's.
    if product.price and product.price.currency:
        changes |= {"price": product.price.amount, "currency": product.price.currency}
    picture = fetch_picture(product.image_url) if product.image_url else None
    with closet.lock():
        known = Wish.objects.of(closet).wanted().filter(source_url=product.url).first()
        return known or add_wish(closet=closet, changes=changes, picture=picture)[0]


def forget_old_scoutings() -> None:
    Scouting.objects.filter(created_at__lt=timezone.now() - SCOUTING_LIFE).delete()


def _require_need(closet: Closet, *, kind: str, color: str) -> queries.Need:
    if (need := queries.find_need(closet, kind=kind, color=color)) is None:
        raise ValidationError({"kind": _("Wearly knows no such kind of garment.")})
    if color and need.piece.color is None:
        raise ValidationError({"color": _("Wearly knows no such colour.")})
    if not need.request.profile.shopping_suggestions:
        raise ValidationError(_("Shopping suggestions are switched off in your style profile."))
    if need.remedy is None:
        raise ValidationError(
            _("That closes no gap in your closet, so Wearly does not shop for it.")
        )
    if not queries.list_stores(closet):
        raise ValidationError(_("Add a favourite store with a link first."))
    return need


def _ask_model(closet: Closet, *, need: queries.Need) -> ModelCall | None:
    """Someone who has used up their calls still scouts by the gap's own words."""
    if is_switched_on(closet):
        with suppress(ValidationError):
            purpose, prompt = ModelCall.Purpose.SCOUTING, queries.write_prompt(need)
            return begin_call(closet=closet, purpose=purpose, prompt=prompt, subject={})
    return None
