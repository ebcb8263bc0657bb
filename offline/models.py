"""What the server remembers of its dealings with devices.

The tables and constraints keep the names that they were created with, in the `transfer` app.
"""

from django.db import models

from accounts.models import OwnedRow


class Outcome(models.TextChoices):
    APPLIED = "applied"
    REFUSED = "refused"
    IN_BIN = "in_bin"
    OVERTAKEN = "overtaken"


class Receipt(OwnedRow):
    """How a pushed change ended. Its `uid` is the change's id."""

    outcome = models.CharField(max_length=10, choices=Outcome)
    errors = models.JSONField(default=dict)
    sent_id = models.UUIDField(null=True, help_text="The device's id for a row that was known.")
    known_id = models.UUIDField(null=True, help_text="That row's own id.")

    class Meta(OwnedRow.Meta):
        db_table = "transfer_receipt"
        constraints = [
            models.UniqueConstraint(fields=["closet", "uid"], name="transfer_receipt_uid")
        ]
        indexes = [
            models.Index(
                fields=["closet", "sent_id"],
                condition=models.Q(sent_id__isnull=False),
                name="transfer_receipt_alias",
            )
        ]


class Checkpoint(OwnedRow):
    """A change number that a device was told of.

    A restored backup gives its later numbers out a second time. It lacks their checkpoints,
    which is how a cursor from before the restore is known, however far the count has come since.
    """

    change = models.BigIntegerField()

    class Meta(OwnedRow.Meta):
        db_table = "transfer_checkpoint"
        constraints = [
            models.UniqueConstraint(fields=["closet", "uid"], name="transfer_checkpoint_uid"),
            models.UniqueConstraint(fields=["closet", "change"], name="transfer_checkpoint_once"),
        ]
