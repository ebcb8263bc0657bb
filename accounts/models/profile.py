"""What a person says about themselves. Every field can be skipped."""

from datetime import date
from zoneinfo import ZoneInfo

from django.db import models
from django.utils.timezone import localdate
from django.utils.translation import gettext_lazy as _

from accounts.models.closet import SyncedRow


class Units(models.TextChoices):
    METRIC = "metric", _("°C and km/h")
    IMPERIAL = "imperial", _("°F and mph")


def list_usual_workdays() -> list[int]:
    return [0, 1, 2, 3, 4]


class Profile(SyncedRow):
    """Styling words are plain text here; the styling app knows which ones are valid."""

    closet = models.OneToOneField(
        "accounts.Closet", on_delete=models.CASCADE, related_name="profile"
    )
    name = models.CharField(max_length=100, blank=True)
    skin_tone = models.CharField(max_length=60, blank=True)
    palette = models.JSONField(null=True, blank=True, help_text="Replaces the skin tone's own.")

    timezone = models.CharField(max_length=64, default="UTC")
    place_name = models.CharField(max_length=200, blank=True)
    latitude = models.FloatField(null=True, blank=True)
    longitude = models.FloatField(null=True, blank=True)
    elevation = models.FloatField(null=True, blank=True, help_text="Metres above the sea.")
    units = models.CharField(max_length=10, choices=Units, default=Units.METRIC)
    currency = models.CharField(max_length=3, blank=True)

    workdays = models.JSONField(default=list_usual_workdays, blank=True, help_text="0 is Monday.")
    dress_code = models.CharField(max_length=20, blank=True)

    body_shape = models.CharField(max_length=60, blank=True)
    preferred_fit = models.CharField(max_length=20, blank=True)
    modesty_preference = models.CharField(max_length=20, blank=True)
    comfort_needs = models.JSONField(default=list, blank=True)
    style_goals = models.JSONField(default=list, blank=True)
    highlight_features = models.JSONField(default=list, blank=True)
    balance_areas = models.JSONField(default=list, blank=True)
    runs = models.CharField(max_length=10, blank=True, help_text="Hot or cold.")
    cold_indoors = models.BooleanField(default=False)

    taste_since = models.DateTimeField(null=True, blank=True, help_text="When it was last reset.")
    review_every_photo = models.BooleanField(default=False)
    shopping_suggestions = models.BooleanField(default=True)

    tracks_laundry = models.BooleanField(default=False)
    wash_day = models.PositiveSmallIntegerField(default=6, help_text="0 is Monday.")
    laundry_since = models.DateField(null=True, blank=True, help_text="No earlier wear counts.")
    laundry_tended_on = models.DateField(
        null=True, blank=True, help_text="Wash days up to this date have been dealt with."
    )

    def __str__(self) -> str:
        return f"Profile of closet {self.closet_id}"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def today(self) -> date:
        return localdate(timezone=self.zone)
