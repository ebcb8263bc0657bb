"""The last forecast for each rounded location, shared by everyone who lives there."""

from django.db import models


class StoredForecast(models.Model):
    latitude = models.FloatField()
    longitude = models.FloatField()
    answer = models.JSONField(null=True, blank=True, help_text="The last one that was usable.")
    fetched_at = models.DateTimeField(null=True, blank=True)
    failed_at = models.DateTimeField(null=True, blank=True)
    failure = models.CharField(max_length=20, blank=True)
    wanted_at = models.DateTimeField(help_text="Roughly when a person last asked for it.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["latitude", "longitude"], name="styling_forecast_once")
        ]

    def __str__(self) -> str:
        return f"Forecast for {self.latitude}, {self.longitude}"
