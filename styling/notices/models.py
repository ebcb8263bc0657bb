"""Where a person's notifications go, which ones they want, and those that wait to be sent."""

from datetime import time

import httpx
from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts.models import Closet, OwnedRow
from wearly_lib.encryption import EncryptedField, Unreadable
from wearly_lib.jobs import JobRow
from wearly_lib.limits.waits import NOTICE_WAITS

MAX_NAME_LENGTH = 60
MAX_ENDPOINT_LENGTH = 2000
MAX_TOKEN_LENGTH = 200
MAX_KEY_LENGTH = 100


class Topic(models.TextChoices):
    MORNING = "morning", _("The morning’s outfit")
    EVENING = "evening", _("Tomorrow’s outfit, the evening before")
    FORECAST = "forecast", _("When the forecast has changed")


# The topics that come every day.
USUAL_TIMES = {Topic.MORNING: time(7), Topic.EVENING: time(20)}


class Channel(models.TextChoices):
    WEB_PUSH = "web_push"
    NTFY = "ntfy"


class VapidKey(models.Model):
    """The site's name to push services. It has a second only if it lost the first one's secret."""

    private_pem = EncryptedField()

    def __str__(self) -> str:
        return f"VAPID key {self.pk}"


class Subscription(OwnedRow):
    """A browser or an ntfy topic. It is not synced, so its secrets never reach another device."""

    channel = models.CharField(max_length=10, choices=Channel)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    endpoint = EncryptedField()
    p256dh = EncryptedField(blank=True)
    auth = EncryptedField(blank=True)
    token = EncryptedField(blank=True)
    vapid_key = models.ForeignKey(
        VapidKey, null=True, blank=True, on_delete=models.PROTECT, related_name="+"
    )
    browser = models.CharField(
        max_length=64, blank=True, db_index=True, help_text="A digest of its browser's cookie."
    )
    site_url = models.CharField(
        max_length=300, help_text="Where links lead if the site has no public address."
    )

    sent_at = models.DateTimeField(null=True, blank=True)
    error = models.TextField(blank=True, help_text="Why the last try failed.")

    def __str__(self) -> str:
        return f"Subscription {self.uid}"

    @property
    def is_readable(self) -> bool:
        key = self.vapid_key.private_pem if self.vapid_key else ""
        return not any(isinstance(each, Unreadable) for each in (self.endpoint, key))

    @property
    def masked_endpoint(self) -> str:
        """The host alone: whoever knows an ntfy topic's name can often read it."""
        is_lost = isinstance(self.endpoint, Unreadable)
        return "…" if is_lost else f"{httpx.URL(self.endpoint).host}/…"


class TopicChoice(OwnedRow):
    """It has the columns of `accounts.daily.Daily`. Only a topic in `USUAL_TIMES` uses its time."""

    topic = models.CharField(max_length=10, choices=Topic)
    is_on = models.BooleanField(default=False)
    send_at = models.TimeField(default=time(0), help_text="In the person's time zone.")
    chosen_at = models.DateTimeField(null=True, blank=True, help_text="Nothing is owed before it.")
    claimed_on = models.DateField(null=True, blank=True, help_text="The last day dealt with.")

    class Meta(OwnedRow.Meta):
        constraints = [
            *OwnedRow.Meta.constraints,
            models.UniqueConstraint(fields=["closet", "topic"], name="styling_topicchoice_once"),
        ]

    def __str__(self) -> str:
        return f"Topic {self.topic} of closet {self.closet_id}"


class SpentKey(models.Model):
    """Names a notice that was to be sent once, and has been."""

    closet = models.ForeignKey(Closet, on_delete=models.CASCADE, related_name="+")
    topic = models.CharField(max_length=10, choices=Topic)
    key = models.CharField(max_length=MAX_KEY_LENGTH)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["closet", "topic", "key"], name="styling_spentkey_once")
        ]

    def __str__(self) -> str:
        return self.key


class Delivery(JobRow):
    """One notice on its way to one subscription. It is deleted once it is sent or given up."""

    TASK, TASK_TAKES_KEY = "styling.tasks.deliver_notices", False
    NUDGES_PER_SWEEP = NOTICE_WAITS.in_all
    # The pauses between them double from a minute, and so come to an hour.
    MAX_ATTEMPTS = 7

    closet = models.ForeignKey(Closet, on_delete=models.CASCADE, related_name="+")
    subscription = models.ForeignKey(Subscription, on_delete=models.CASCADE, related_name="+")
    topic = models.CharField(max_length=10, choices=Topic)
    title = models.TextField()
    body = models.TextField()
    path = models.TextField()
    expires_at = models.DateTimeField(help_text="After this it is no longer worth showing.")

    def __str__(self) -> str:
        return f"Delivery {self.pk}"
