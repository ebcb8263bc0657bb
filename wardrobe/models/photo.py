"""A picture of an item, what was found in it, and the work that is still owed on it."""

from enum import StrEnum

from django.db import models

from wearly_lib.ownership import OwnedRow

MAX_REGION_LENGTH = 40


class PhotoStatus(models.TextChoices):
    WAITING = "waiting"
    WORKING = "working"
    DONE = "done"
    FAILED = "failed"


class Job(models.IntegerChoices):
    """Workers take the lowest first, so every quick result comes before any refinement."""

    RECOLOR = 1, "Name the colours after an edit"
    READ = 2, "Cut out and recognise"
    REREAD = 3, "Recognise, once the model is here"
    REFINE = 4, "Refine the cut-out"


class Rendition(StrEnum):
    PICTURE = "picture"
    THUMBNAIL = "thumbnail"
    MASK = "mask"
    CUTOUT = "cutout"
    # The same file as the mask until the person edits that, and then their way back.
    AUTOMATIC_MASK = "automatic_mask"


class Photo(OwnedRow):
    """This row, not a message in the broker, is the record that a photo needs work."""

    item = models.ForeignKey("wardrobe.Item", on_delete=models.CASCADE, related_name="photos")
    sha256 = models.CharField(max_length=64)
    region = models.CharField(
        max_length=MAX_REGION_LENGTH,
        blank=True,
        help_text="The box, when one picture gave several items.",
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
    width = models.PositiveSmallIntegerField(default=0)
    height = models.PositiveSmallIntegerField(default=0)
    mask_is_edited = models.BooleanField(default=False)
    mask_is_rough = models.BooleanField(
        default=False, help_text="The automatic mask has yet to be refined."
    )

    colors = models.JSONField(default=list)
    colors_are_stale = models.BooleanField(default=False)
    guesses = models.JSONField(default=list)
    attributes = models.JSONField(default=dict, help_text="A value and a probability by field.")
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
        return f"Photo {self.pk}"

    @property
    def owed_job(self) -> Job | None:
        """It follows from the row, so an edit that interrupts a job cannot lose it."""
        owed = {
            Job.READ: not self.has_picture,
            Job.RECOLOR: self.colors_are_stale,
            Job.REREAD: not self.embedding,
            Job.REFINE: self.mask_is_rough and not self.mask_is_edited,
        }
        return next((job for job, is_owed in owed.items() if is_owed), None)

    def name_region(self, box: str) -> str:
        """A box within a box is told apart from the same numbers on the whole picture."""
        return f"{self.region} {box}".strip()[-MAX_REGION_LENGTH:]

    def is_cut_from(self, whole: "Photo") -> bool:
        box = self.region.rpartition(" ")[2]
        is_same_file = self.sha256 == whole.sha256 and self != whole
        return is_same_file and "," in box and self.region == whole.name_region(box)

    @property
    def has_picture(self) -> bool:
        return Rendition.PICTURE in self.files

    @property
    def is_about_to_change(self) -> bool:
        """Worth waiting for. The other jobs may wait for a model that never comes."""
        return self.job in (Job.READ, Job.RECOLOR)

    @property
    def storage_keys(self) -> set[str]:
        return {self.upload, *self.files.values()} - {""}
