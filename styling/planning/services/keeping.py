"""Stores what Wearly has mended in its plans for today and tomorrow.

Every reader works the mends out for itself. Storing them only holds them still, so that a day is
remembered as it was last shown.
"""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Closet
from styling.agenda.trips import Trip
from styling.today.models import Choice
from styling.today.queries.days import Outfit, State, describe_part, load_day
from styling.today.queries.outfits import Dresser

_DAY = timedelta(days=1)


def list_closets_with_plans() -> QuerySet[Closet]:
    """In any time zone, today and tomorrow lie within these dates."""
    since, until = timezone.now().date() - _DAY, timezone.now().date() + 2 * _DAY
    settled = Choice.objects.filter(date__range=(since, until)).exclude(item_ids=[])
    away = Trip.objects.filter(removed_at=None, start__lte=until, end__gte=since)
    keys = {*settled.values_list("closet", flat=True), *away.values_list("closet", flat=True)}
    return Closet.objects.filter(pk__in=keys, owner__is_active=True).select_related("profile")


def keep_plans(*, closet: Closet) -> None:
    dresser = Dresser(closet)
    today, tomorrow = dresser.read(dresser.today, dresser.today + _DAY)
    for outfit in (
        each for each in (*today.outfits, *tomorrow.outfits) if each.state == State.PLANNED
    ):
        shown = dresser.list_shown(outfit)
        mended = list(shown) if shown != outfit.item_ids else []
        if mended != (outfit.choice.stand_in_ids if outfit.choice else []):
            _store(closet, outfit, mended=mended)
    # A plan that is set aside today must not come back into the day once it is over.
    shown_keys = {each.key for each in today.outfits}
    for choice in (each for each in today.choices if each.key not in shown_keys):
        if choice.role and choice.item_ids and not today.trip:
            unchanged = Choice.objects.filter(pk=choice.pk, change=choice.change)
            unchanged.update(memory=choice.memory | {"role": ""})


def _store(closet: Closet, read: Outfit, *, mended: list[str]) -> None:
    with closet.lock():
        day = load_day(closet, read.on)
        now = day.find(read.key)
        if not now or (now.state, now.item_ids) != (read.state, read.item_ids):
            return
        if now.choice and now.choice.item_ids:
            # It is nobody's step, so it takes no change number and spoils no Undo.
            Choice.objects.filter(pk=now.choice.pk).update(stand_in_ids=mended)
            return
        choice = now.choice or Choice(closet=closet, date=now.on, key=now.key)
        choice.item_ids, choice.stand_in_ids, choice.is_chosen = list(now.item_ids), mended, False
        choice.memory = describe_part(now.part, trip=day.trip)
        choice.save()
