"""What the weather service said of each rounded location, shared by everyone who lives there."""

from django.db import models
from django.db.models.functions import Coalesce


class StoredForecast(models.Model):
    latitude = models.FloatField()
    longitude = models.FloatField()
    elevation = models.IntegerField(null=True, blank=True, help_text="Metres above the sea.")
    answer = models.JSONField(null=True, blank=True, help_text="The last one that was usable.")
    fetched_at = models.DateTimeField(null=True, blank=True)
    failed_at = models.DateTimeField(null=True, blank=True)
    failure = models.CharField(max_length=20, blank=True)
    wanted_at = models.DateTimeField(help_text="Roughly when a person last asked for it.")

    class Meta:
        constraints = [
            # Two nulls would count as different.
            models.UniqueConstraint(
                "latitude", "longitude", Coalesce("elevation", -1), name="styling_forecast_once"
            )
        ]

    def __str__(self) -> str:
        return f"Forecast for {self.latitude}, {self.longitude}"


class StoredTerrain(models.Model):
    latitude = models.FloatField()
    longitude = models.FloatField()
    heights = models.JSONField(null=True, blank=True, help_text="One for each of `Place.grid`.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["latitude", "longitude"], name="styling_terrain_once")
        ]

    def __str__(self) -> str:
        return f"Terrain around {self.latitude}, {self.longitude}"
