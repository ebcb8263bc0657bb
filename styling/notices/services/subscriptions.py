"""Adds and removes the places that notifications go to, and switches topics."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.daily import apply_choice
from accounts.models import Closet
from styling.notices import channels
from styling.notices.models import Channel, Subscription, Topic, TopicChoice
from styling.notices.queries import list_subscriptions, load_choices

MAX_SUBSCRIPTIONS = 10
_FIRST_TOPICS = (Topic.MORNING, Topic.FORECAST)


def subscribe(
    *,
    closet: Closet,
    channel: str,
    endpoint: str,
    site_url: str,
    keys: Mapping[str, str] | None = None,
    token: str = "",
    name: str = "",
    browser: str = "",
) -> tuple[Subscription, bool]:
    """Also returns whether it is new. The same endpoint or browser again is brought up to date."""
    if channel == Channel.NTFY:
        channels.check_ntfy(endpoint=endpoint, token=token)
        p256dh, auth, vapid_key, usual_name = "", "", None, "ntfy"
    else:
        p256dh, auth = ((keys or {}).get(each, "") for each in ("p256dh", "auth"))
        channels.check_web_push(endpoint=endpoint, p256dh=p256dh, auth=auth)
        token, vapid_key, usual_name = "", channels.load_vapid_key(), _("A browser")
    with closet.lock():
        rows = list_subscriptions(closet)
        if not rows.exists():
            _start_topics(closet)
        if browser:
            rows.filter(browser=browser).exclude(endpoint=endpoint).delete()
        row = rows.filter(endpoint=endpoint).first() or Subscription(closet=closet)
        if (is_new := row.pk is None) and rows.count() >= MAX_SUBSCRIPTIONS:
            problem = _("Your notifications go to %d places already. Remove one first.")
            raise ValidationError(problem % MAX_SUBSCRIPTIONS)
        row.channel, row.endpoint, row.site_url = channel, endpoint, site_url.rstrip("/")
        row.p256dh, row.auth, row.token, row.vapid_key = p256dh, auth, token, vapid_key
        row.name, row.browser = name or row.name or usual_name, browser or row.browser
        row.error = ""
        row.save()
    return row, is_new


def _start_topics(closet: Closet) -> None:
    """Someone who has chosen no topics gets the usual ones. Nothing is owed from before now."""
    if not TopicChoice.objects.of(closet).update(chosen_at=timezone.now()):
        choose_topics(closet=closet, changes={topic: {"is_on": True} for topic in _FIRST_TOPICS})


def unsubscribe(*, subscription: Subscription) -> None:
    with subscription.closet.lock():
        Subscription.objects.filter(pk=subscription.pk).delete()


def choose_topics(*, closet: Closet, changes: Mapping[str, Mapping[str, Any]]) -> None:
    """Each topic that is named may have `is_on` and `send_at`."""
    with closet.lock():
        choices = load_choices(closet)
        for topic, change in changes.items():
            apply_choice(choice := choices[topic], **change)
            # Writing the whole row could undo a worker's claim.
            choice.save(update_fields=["is_on", "send_at", "chosen_at"] if choice.pk else None)
