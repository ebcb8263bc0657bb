"""Answers a request that came through the API, and keeps the answer for a while."""

from dataclasses import replace
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.utils import timezone

from accounts.models import Closet
from styling import engine
from styling.agenda.queries.weather import Moment
from styling.engine.capsule import confine
from styling.engine.edge.fields import InvalidRequestError
from styling.engine.edge.requests import amend_request
from styling.engine.edge.results import write_result
from styling.today.models import Rejection, Suggestion
from styling.today.queries.capsules import collect_item_ids, require_capsule
from styling.today.queries.outfits import Dresser
from styling.today.services.choices import MAX_REASON_LENGTH
from wardrobe.queries.items import list_items

SUGGESTION_LIFE = timedelta(days=30)


def read_request(*, closet: Closet, body: object) -> engine.Request:
    """What the body leaves out comes from the closet, its calendar and its forecast."""
    dresser, capsule_id = Dresser(closet), None
    if isinstance(body, dict):
        # The engine reads the rest, and knows nothing of stored capsules.
        body = dict(body)
        capsule_id = body.pop("capsule_id", None)
    try:
        request = amend_request(dresser.base, body)
    except InvalidRequestError as error:
        raise ValidationError({error.field: error.problem}) from error
    on = request.date
    day = dresser.find_day(on)
    if request.event or request.everyday_request:
        hours = Moment(on, request.event.time if request.event else None)
    else:
        part = day.outfits[0].part
        request, hours = replace(request, event=part.lead.event), part.find_hours(on)
    request = dresser.place(_lower_ids(request), hours)
    if capsule_id is None:
        return request
    item_ids = collect_item_ids(require_capsule(closet, capsule_id))
    return replace(request, closet=confine(request.closet, to=item_ids))


def keep_suggestion(*, closet: Closet, result: engine.Result) -> Suggestion:
    """Items are kept by id, since their picture links expire."""
    if result.rejected:
        _note_rejections(closet, result=result)
    written = write_result(result, write_item=lambda piece: {"id": piece.id})
    return Suggestion.objects.create(closet=closet, result=written)


def forget_old_suggestions() -> None:
    Suggestion.objects.filter(created_at__lt=timezone.now() - SUGGESTION_LIFE).delete()


def _lower_ids(request: engine.Request) -> engine.Request:
    """Some clients write a UUID in capitals, and the engine compares ids as text."""
    return replace(
        request,
        rejections=tuple(
            replace(each, item_id=each.item_id.lower()) for each in request.rejections
        ),
        pinned_ids=tuple(map(str.lower, request.pinned_ids)),
        previous_ids=tuple(map(str.lower, request.previous_ids)),
    )


def _note_rejections(closet: Closet, *, result: engine.Result) -> None:
    """Retries repeat a rejection, so each item counts once a day."""
    reasons = {each.piece.id: each.reason for each in result.rejected}
    today = closet.profile.today
    with closet.lock():
        noted = Rejection.objects.of(closet).filter(date=today).values("item")
        rows = [
            Rejection(
                closet=closet,
                item=item,
                date=today,
                reason=reasons[str(item.uid)][:MAX_REASON_LENGTH],
            )
            for item in list_items(closet).filter(uid__in=reasons).exclude(pk__in=noted)
        ]
        if rows:
            Rejection.create_all(closet, rows)
