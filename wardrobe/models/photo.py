"""A picture of an item, and the work that is still owed on it."""

from enum import StrEnum

from django.db import models

from wearly_lib.ownership import OwnedRow


class PhotoStatus(models.TextChoices):
    WAITING = "waiting"
    WORKING = "working"
    DONE = "done"
    FAILED = "failed"


class Job(models.IntegerChoices):
    """Workers take the lowest first, so every quick result comes before any refinement."""

    RECOLOR = 1, "Name the colours after an edit"
    READ = 2, "Cut out and recognise"
    REREAD = 3, "Recognise once the model is here"
    REFINE = 4, "Refine the cut-out"


class Rendition(StrEnum):
    PICTURE = "picture"
    THUMBNAIL = "thumbnail"
    MASK = "mask"
    CUTOUT = "cutout"


class Photo(OwnedRow):
    """This row, not a message in the broker, is the record that a photo needs work."""

    item = models.ForeignKey("wardrobe.Item", on_delete=models.CASCADE, related_name="photos")
    sha256 = models.CharField(max_length=64)
    region = models.CharField(
        max_length=40, blank=True, help_text="The box, when one picture gave several items."
    )

    status = models.CharField(max_length=10, choices=PhotoStatus, default=PhotoStatus.WAITING)
    job = models.PositiveSmallIntegerField(choices=Job, null=True, default=Job.READ)
    turn = models.BigIntegerField(default=0, help_text="Its place in a queue shared fairly.")
    lease = models.UUIDField(null=True, blank=True)
    lease_ends_at = models.DateTimeField(null=True, blank=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.CharField(max_length=300, blank=True)

    upload = models.CharField(
        max_length=200, blank=True, help_text="The file as sent, kept until it has been read."
    )
    files = models.JSONField(default=dict, help_text="Storage keys by rendition.")
    version = models.PositiveIntegerField(default=0, help_text="Rises when the files change.")
    mask_is_edited = models.BooleanField(default=False)

    guesses = models.JSONField(default=list)
    doubtful_fields = models.JSONField(default=list)
    review_reasons = models.JSONField(default=list)
    proposed_boxes = models.JSONField(default=list)
    embedding = models.BinaryField(default=b"")
    same_as = models.ForeignKey(
        "wardrobe.Item", null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    timings = models.JSONField(default=dict, help_text="Milliseconds by stage.")

    class Meta(OwnedRow.Meta):
        constraints = [
            *OwnedRow.Meta.constraints,
            models.UniqueConstraint(
                fields=["closet", "sha256", "region"], name="wardrobe_photo_once"
            ),
        ]
        indexes = [
            models.Index(
                fields=["job", "turn", "id"],
                condition=models.Q(job__isnull=False),
                name="wardrobe_photo_queue",
            )
        ]

    def __str__(self) -> str:
        return f"Photo {self.uid}"

    @property
    def storage_keys(self) -> list[str]:
        return [key for key in (self.upload, *self.files.values()) if key]
