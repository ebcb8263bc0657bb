"""The tables of what people own, and of the words that describe it."""

import uuid
from enum import StrEnum
from typing import Self

from django.core.validators import MaxValueValidator, MinValueValidator, RegexValidator
from django.db import models

from accounts.models import OwnedQuerySet, OwnedRow, SyncedRow
from wardrobe.vocabulary import terms
from wardrobe.vocabulary.terms import Availability, ClassificationStatus
from wearly_lib.choices import list_choices
from wearly_lib.jobs import JobRow

MAX_TAGS = 50
MAX_TAG_LENGTH = 40
MAX_NOTES = 10_000
MAX_WEAR_NOTE = 500
MAX_QUANTITY = 99

AWAITING_PERSON = (ClassificationStatus.NEEDS_REVIEW, ClassificationStatus.FAILED)
BEING_READ = (ClassificationStatus.PENDING, ClassificationStatus.PROCESSING)


class ItemQuerySet(OwnedQuerySet["Item"]):
    def kept(self) -> Self:
        return self.filter(binned_at=None)

    def binned(self) -> Self:
        return self.exclude(binned_at=None)


class Item(SyncedRow):
    """A blank or null field means "as its kind says": defaults are derived, never stored."""

    name = models.CharField(max_length=200)
    type = models.CharField(max_length=20, blank=True)
    kind = models.CharField(max_length=60, blank=True)
    colors = models.JSONField(default=list, blank=True, help_text="Strongest first.")
    formality = models.CharField(max_length=20, blank=True)
    season = models.JSONField(null=True, blank=True)
    tags = models.JSONField(null=True, blank=True)
    availability = models.CharField(max_length=20, default=Availability.AVAILABLE.value)

    style = models.CharField(max_length=40, blank=True)
    pattern = models.CharField(max_length=40, blank=True)
    fabric = models.CharField(max_length=100, blank=True)
    fit = models.CharField(max_length=40, blank=True)
    sleeve = models.CharField(max_length=20, blank=True)
    neckline = models.CharField(max_length=20, blank=True)
    hem = models.CharField(max_length=20, blank=True)
    comfort = models.CharField(max_length=200, blank=True)
    traits = models.CharField(max_length=200, blank=True, default="", db_default="")
    warmth = models.PositiveSmallIntegerField(null=True, blank=True)
    waterproof = models.BooleanField(null=True, blank=True)
    wears_between_washes = models.PositiveSmallIntegerField(null=True, blank=True)
    earlier_wears = models.PositiveIntegerField(
        default=0, db_default=0, help_text="Wears that an import counted but could not date."
    )
    always_worn = models.BooleanField(default=False)
    linked_id = models.UUIDField(null=True, blank=True, help_text="The other half of its suit.")

    brand = models.CharField(max_length=100, blank=True)
    size = models.CharField(max_length=40, blank=True)
    price = models.DecimalField(max_digits=12, decimal_places=2, null=True, blank=True)
    currency = models.CharField(max_length=3, blank=True)
    purchased_on = models.DateField(null=True, blank=True)
    source_url = models.URLField(max_length=2000, blank=True)
    notes = models.TextField(blank=True)

    favorite = models.BooleanField(default=False, db_default=False)
    quantity = models.PositiveSmallIntegerField(null=True, blank=True, help_text="One, if null.")
    place = models.CharField(
        max_length=100, blank=True, default="", db_default="", help_text="Where it is kept."
    )
    care = models.CharField(max_length=200, blank=True, default="", db_default="")
    repair = models.CharField(
        max_length=200, blank=True, default="", db_default="", help_text="What needs mending."
    )
    lent_to = models.CharField(max_length=100, blank=True, default="", db_default="")
    lent_on = models.DateField(null=True, blank=True)
    parted_as = models.CharField(max_length=20, blank=True, default="", db_default="")
    parted_on = models.DateField(null=True, blank=True)
    sold_for = models.DecimalField(max_digits=12, decimal_places=2, null=True, blank=True)

    cover = models.ForeignKey(
        "wardrobe.Photo", null=True, blank=True, on_delete=models.SET_NULL, related_name="+"
    )
    classification_status = models.CharField(max_length=20, default=ClassificationStatus.DONE.value)
    set_by_person = models.JSONField(
        default=list, blank=True, help_text="The fields that no model may overwrite."
    )
    last_edits = models.JSONField(
        default=dict, db_default={}, blank=True, help_text="When and where each field was last set."
    )
    is_demo = models.BooleanField(default=False)
    binned_at = models.DateTimeField(null=True, blank=True)

    objects = ItemQuerySet.as_manager()  # type: ignore[misc]

    class Meta(SyncedRow.Meta):
        indexes = [
            *SyncedRow.Meta.indexes,
            models.Index(
                fields=["binned_at"],
                condition=models.Q(binned_at__isnull=False),
                name="wardrobe_item_binned",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def color(self) -> str:
        return str(self.colors[0]["name"]) if self.colors else ""

    @property
    def is_being_read(self) -> bool:
        return self.classification_status in BEING_READ

    @property
    def awaits_review(self) -> bool:
        return self.classification_status in AWAITING_PERSON

    @property
    def is_identified_by_person(self) -> bool:
        return not {"kind", "type"}.isdisjoint(self.set_by_person)


class BasketEntry(SyncedRow):
    """Wearing sent the item to the basket, rather than the person. A later wash ends that.

    The basket itself is the items whose availability is `in_laundry`.
    """

    item = models.OneToOneField(Item, on_delete=models.CASCADE, related_name="basket_entry")

    class Meta(SyncedRow.Meta):
        verbose_name_plural = "basket entries"

    def __str__(self) -> str:
        return f"Basket entry of item {self.item_id}"


MAX_CAPSULE_NAME = 80


class Capsule(SyncedRow):
    """A named set of pieces. Today and the week dress from the one that is in use, if any."""

    name = models.CharField(max_length=MAX_CAPSULE_NAME)
    items = models.ManyToManyField(Item, related_name="capsules")
    is_in_use = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class BulkChange(OwnedRow):
    """What a change to many items replaced, for as long as it can be undone."""

    before = models.JSONField(help_text="By item id, the former values and those that were set.")

    class Meta(OwnedRow.Meta):
        indexes = [models.Index(fields=["created_at"])]

    def __str__(self) -> str:
        return f"Bulk change {self.uid}"


class DeletionPause(models.Model):
    """While one lasts, no file leaves the store, so a backup finds all that its rows name."""

    ends_at = models.DateTimeField(help_text="In case whoever asked for it never comes back.")

    def __str__(self) -> str:
        return f"Until {self.ends_at}"


class DoomedFile(models.Model):
    """A file that no row needs, which met a pause or a store that was down."""

    key = models.CharField(max_length=200)

    def __str__(self) -> str:
        return self.key


MAX_REGION_LENGTH = 40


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


class Photo(OwnedRow, JobRow):
    TASK, QUEUE, TASK_TAKES_KEY = "wardrobe.tasks.work_on_photo", "photos", False
    ORDER = ("job", "turn", "id")
    # Enough to wake several workers. Each then keeps itself going while work remains.
    NUDGES_PER_SWEEP = 4

    item = models.ForeignKey("wardrobe.Item", on_delete=models.CASCADE, related_name="photos")
    sha256 = models.CharField(max_length=64)
    region = models.CharField(
        max_length=MAX_REGION_LENGTH,
        blank=True,
        help_text="The box, when one picture gave several items.",
    )

    worn_as = models.CharField(
        max_length=20,
        blank=True,
        default="",
        db_default="",
        help_text="If the picture shows a person, which of their garments it is cut to.",
    )

    job = models.PositiveSmallIntegerField(choices=Job, null=True, default=Job.READ)
    turn = models.BigIntegerField(default=0, help_text="Its place in a queue shared fairly.")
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
    meaning = models.BinaryField(default=b"", db_default=b"", help_text="SigLIP's, for searching.")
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

    @classmethod
    def list_owed(cls) -> models.QuerySet["Photo"]:
        return cls._default_manager.filter(job__isnull=False)

    @property
    def owed_job(self) -> Job | None:
        """It follows from the row, so an edit that interrupts a job cannot lose it."""
        owed = {
            # A piece that was taken off a person has its files before it has been looked at.
            Job.READ: not self.has_picture
            or bool(self.worn_as and not self.guesses and not self.embedding),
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
    def has_person_uncut(self) -> bool:
        """Then even its thumbnail shows them, so it stands for its item nowhere."""
        return bool(self.worn_as) and Rendition.CUTOUT not in self.files

    @property
    def is_about_to_change(self) -> bool:
        """Worth waiting for. The other jobs may wait for a model that never comes."""
        is_recut = self.job == Job.REREAD and Rendition.AUTOMATIC_MASK not in self.files
        return self.job in (Job.READ, Job.RECOLOR) or (is_recut and bool(self.guesses))

    @property
    def storage_keys(self) -> set[str]:
        return {self.upload, *self.files.values()} - {""}


class VocabularyRevision(models.Model):
    """One row. Its token changes with any edit, which tells every process to read again."""

    token = models.UUIDField(default=uuid.uuid4)

    def __str__(self) -> str:
        return str(self.token)


class VocabularyRow(models.Model):
    """Apart from these two, a row's fields are those of its entry in `wardrobe.vocabulary`."""

    KEY = "name"  # the field that names a row

    enabled = models.BooleanField(
        default=True, help_text="Switch a shipped row off here. Deleted, it would come back."
    )
    curated = models.BooleanField(
        default=False, editable=False, help_text="Edited by staff, so upgrades leave it alone."
    )

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return str(getattr(self, self.KEY))


class KindRow(VocabularyRow):
    name = models.CharField(max_length=60, unique=True)
    label = models.CharField(max_length=60)
    type = models.CharField(max_length=20, choices=list_choices(terms.ItemType))
    slot = models.CharField(max_length=20, choices=list_choices(terms.Slot))
    formality = models.CharField(max_length=20, choices=list_choices(terms.Formality))
    warmth = models.PositiveSmallIntegerField(
        default=2, validators=[MaxValueValidator(terms.MAX_WARMTH)]
    )
    seasons = models.JSONField(default=list)
    wears_between_washes = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=[MinValueValidator(1)]
    )
    extra_tags = models.JSONField(default=list, blank=True)
    synonyms = models.JSONField(default=list, blank=True)
    style = models.CharField(max_length=20, blank=True, choices=list_choices(terms.Style))
    sleeve = models.CharField(max_length=20, blank=True, choices=list_choices(terms.Sleeve))
    neckline = models.CharField(max_length=20, blank=True, choices=list_choices(terms.Neckline))
    hem = models.CharField(max_length=20, blank=True, choices=list_choices(terms.Hem))
    waterproof = models.BooleanField(default=False)
    traits = models.JSONField(default=list, blank=True)

    class Meta:
        verbose_name = "kind"


class ColorRow(VocabularyRow):
    name = models.CharField(max_length=60, unique=True)
    hex = models.CharField(
        max_length=7, validators=[RegexValidator(r"\A#[0-9a-fA-F]{6}\Z", "Write it as #1f2a44.")]
    )
    basic = models.CharField(max_length=20, choices=list_choices(terms.BasicColor))
    family = models.CharField(max_length=20, choices=list_choices(terms.ColorFamily))
    neutral = models.BooleanField(default=False)
    synonyms = models.JSONField(default=list, blank=True)

    class Meta:
        verbose_name = "colour"


class PaletteRow(VocabularyRow):
    name = models.CharField("skin tone", max_length=60, unique=True)
    best = models.JSONField(default=list, blank=True)
    good = models.JSONField(default=list, blank=True)
    avoid = models.JSONField(default=list, blank=True)

    class Meta:
        verbose_name = "palette"


class SituationRow(VocabularyRow):
    name = models.CharField(max_length=60, unique=True)
    label = models.CharField(max_length=60)
    occasion = models.CharField(max_length=20, choices=list_choices(terms.Occasion))
    formality = models.CharField(max_length=20, choices=list_choices(terms.Formality))
    least = models.CharField(max_length=20, choices=list_choices(terms.Formality))
    most = models.CharField(max_length=20, choices=list_choices(terms.Formality))
    setting = models.CharField(
        max_length=20, choices=list_choices(terms.Setting), default=terms.Setting.INDOORS.value
    )
    gist = models.CharField(max_length=100, blank=True)
    why = models.CharField(max_length=200, blank=True)
    needs = models.JSONField(default=list, blank=True)
    takes = models.JSONField(default=list, blank=True)
    prefers = models.JSONField(default=list, blank=True)
    avoids = models.JSONField(default=list, blank=True)
    never = models.JSONField(default=list, blank=True)
    allows = models.JSONField(default=list, blank=True)
    turns = models.JSONField(default=list, blank=True)

    class Meta:
        verbose_name = "situation"


class KeywordRow(VocabularyRow):
    KEY = "phrase"

    phrase = models.CharField(max_length=100, unique=True)
    situation = models.CharField(max_length=60)
    priority = models.SmallIntegerField(default=0, help_text="The higher one wins a tie.")

    class Meta:
        verbose_name = "occasion keyword"


class CustomKind(SyncedRow):
    """A kind that only one closet knows, such as a kimono."""

    name = models.CharField(max_length=60)
    type = models.CharField(max_length=20, choices=list_choices(terms.ItemType))
    slot = models.CharField(max_length=20, choices=list_choices(terms.Slot))

    class Meta(SyncedRow.Meta):
        constraints = [
            *SyncedRow.Meta.constraints,
            models.UniqueConstraint(fields=["closet", "name"], name="wardrobe_customkind_name"),
        ]

    def __str__(self) -> str:
        return self.name


# Dated events in an item's life. Counts are derived from them, never stored.


class Wear(SyncedRow):
    """An outfit that was worn. An item in two outfits on one date still counts once."""

    date = models.DateField(help_text="In the person's time zone.")
    items = models.ManyToManyField(Item, related_name="wears")
    occasion = models.CharField(max_length=20, blank=True)
    event = models.CharField(max_length=200, blank=True)
    note = models.CharField(max_length=MAX_WEAR_NOTE, blank=True, default="", db_default="")
    rating = models.CharField(max_length=20, blank=True, default="", db_default="")

    class Meta(SyncedRow.Meta):
        indexes = [*SyncedRow.Meta.indexes, models.Index(fields=["closet", "date"])]

    def __str__(self) -> str:
        return f"Wear on {self.date}"


class Wash(SyncedRow):
    item = models.ForeignKey(Item, on_delete=models.CASCADE, related_name="washes")
    date = models.DateField(help_text="In the person's time zone.")

    class Meta(SyncedRow.Meta):
        constraints = [
            *SyncedRow.Meta.constraints,
            models.UniqueConstraint(fields=["item", "date"], name="wardrobe_wash_once"),
        ]

    def __str__(self) -> str:
        return f"Wash on {self.date}"
