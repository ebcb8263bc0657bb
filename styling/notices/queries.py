"""Who gets which notifications, and where."""

from datetime import time

from django.db.models import QuerySet

from accounts.models import Closet
from styling.notices.models import USUAL_TIMES, Subscription, Topic, TopicChoice


def list_subscriptions(closet: Closet) -> QuerySet[Subscription]:
    rows: QuerySet[Subscription] = Subscription.objects.of(closet)
    return rows.order_by("pk")


def load_choices(closet: Closet) -> dict[str, TopicChoice]:
    """By topic. One that was never chosen is unsaved, and switched off."""
    unchosen: dict[str, TopicChoice] = {
        topic: TopicChoice(closet=closet, topic=topic, send_at=USUAL_TIMES.get(topic, time(0)))
        for topic in Topic
    }
    return unchosen | {each.topic: each for each in TopicChoice.objects.of(closet)}


def list_live_choices() -> QuerySet[TopicChoice]:
    """Every topic that is on, for an active account that has somewhere to send it."""
    rows: QuerySet[TopicChoice] = TopicChoice.objects.filter(
        is_on=True, closet__owner__is_active=True, closet__in=Subscription.objects.values("closet")
    )
    return rows


def list_subscribed(topic: Topic) -> QuerySet[Closet]:
    closets = list_live_choices().filter(topic=topic).values("closet")
    return Closet.objects.filter(pk__in=closets).select_related("profile").order_by("pk")
