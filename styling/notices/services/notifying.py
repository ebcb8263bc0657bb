"""Decides that a notice is owed, once at most, and queues it for each of a closet's places."""

from dataclasses import asdict
from datetime import UTC, date, datetime, time, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.daily import claim_day, list_owed
from accounts.models import Closet
from styling.notices import messages
from styling.notices.messages import Notice
from styling.notices.models import (
    MAX_KEY_LENGTH,
    USUAL_TIMES,
    Delivery,
    SpentKey,
    Topic,
    TopicChoice,
)
from styling.notices.queries import list_live_choices, list_subscriptions, load_choices

NIGHT_STARTS = time(22)
# A site or a phone that was off for longer than this has missed the moment.
LIFE = timedelta(hours=4)
_DAY = timedelta(days=1)


def list_due(*, now: datetime, key: int | None = None) -> list[tuple[TopicChoice, date]]:
    return list_owed(list_live_choices().filter(topic__in=USUAL_TIMES), now=now, key=key)


def queue_if_due(*, key: int) -> None:
    """The claim and the deliveries are one transaction, so a crash loses and repeats nothing."""
    for choice, day in list_due(now=timezone.now(), key=key):
        closet, zone = choice.closet, choice.closet.profile.zone
        if choice.topic == Topic.MORNING:
            notice = messages.write_morning(closet, day)
        else:
            notice = messages.write_evening(closet, day + _DAY)
        # After midnight, "today" and "tomorrow" would be wrong.
        midnight = datetime.combine(day + _DAY, time(0), zone)
        until = min(datetime.combine(day, choice.send_at, zone).astimezone(UTC) + LIFE, midnight)
        with closet.lock():
            if claim_day(TopicChoice.objects.all(), choice, day=day) and notice:
                _queue(closet, topic=choice.topic, notice=notice, until=until)


def notify(closet: Closet, *, topic: Topic, notice: Notice, once: str) -> bool:
    """Send a notice, unless one was ever sent for this topic and key. Return whether it goes.

    At night, or for someone who does not get this topic, the key is left for a later call.
    """
    if not 0 < len(once) <= MAX_KEY_LENGTH:
        raise ValueError(f"`once` must have 1 to {MAX_KEY_LENGTH} characters, not {len(once)}.")
    now = timezone.now().astimezone(closet.profile.zone)
    nightfall = _find_next(NIGHT_STARTS, after=now)
    with closet.lock():
        is_night = _find_next(load_choices(closet)[Topic.MORNING].send_at, after=now) < nightfall
        if is_night or not list_live_choices().filter(closet=closet, topic=topic).exists():
            return False
        _spent, is_new = SpentKey.objects.get_or_create(closet=closet, topic=topic, key=once)
        if is_new:
            _queue(closet, topic=topic, notice=notice, until=min(now + LIFE, nightfall))
    return is_new


def _find_next(clock: time, *, after: datetime) -> datetime:
    today = datetime.combine(after.date(), clock, after.tzinfo)
    return today if today > after else today + _DAY


def _queue(closet: Closet, *, topic: str, notice: Notice, until: datetime) -> None:
    Delivery.objects.bulk_create(
        Delivery(closet=closet, subscription=each, topic=topic, expires_at=until, **asdict(notice))
        for each in list_subscriptions(closet)
    )
    transaction.on_commit(Delivery.nudge)
