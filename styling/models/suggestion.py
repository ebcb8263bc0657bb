"""An outfit that was offered."""

from django.db import models

from wearly_lib.ownership import OwnedRow


class Suggestion(OwnedRow):
    """What the API was asked and what it answered, so that a client can come back to it."""

    result = models.JSONField()

    class Meta(OwnedRow.Meta):
        indexes = [models.Index(fields=["created_at"])]

    def __str__(self) -> str:
        return f"Suggestion {self.uid}"
