"""What restoring a record takes beyond its own fields."""

from django.utils import timezone

from shopping.models import Wish
from styling.models import Calendar, CalendarEntry, MorningEmail
from transfer.entries import Entry
from transfer.models import Import
from transfer.writing.record_files import Stored
from wardrobe.models import Item, Job, Photo, PhotoStatus, Rendition
from wardrobe.models.item import BEING_READ
from wardrobe.services.queue import schedule
from wardrobe.services.store import UPLOAD
from wardrobe.vocabulary.terms import ClassificationStatus
from wearly_lib.ownership import OwnedRow


def prepare_row(row: OwnedRow, *, entry: Entry, stored: Stored | None) -> None:
    """Before it is inserted."""
    match row:
        case Photo() if stored:
            row.upload = stored.keys.get(UPLOAD, "")
            row.files = {label: key for label, key in stored.keys.items() if label != UPLOAD}
            row.width, row.height = stored.size
            row.mask_is_rough &= Rendition.MASK in row.files
            row.job = None
            row.status = PhotoStatus.FAILED if entry.values.get("has_failed") else PhotoStatus.DONE
        case Wish() if stored:
            row.picture = stored.keys.get(Rendition.PICTURE, "")
        case Item() if row.is_being_read:
            row.classification_status = ClassificationStatus.PENDING
        case Item() if not (row.type or row.awaits_review):
            row.classification_status = ClassificationStatus.NEEDS_REVIEW
        case MorningEmail():
            row.chosen_at = timezone.now()
    if stored:
        stored.is_used = True


def attach_parts(row: OwnedRow, *, entry: Entry) -> None:
    """After it is inserted."""
    match row:
        case Photo():
            if row.owed_job and row.status != PhotoStatus.FAILED:
                schedule(row)
            if entry.values.get("is_cover"):
                for item in Item.objects.of(row.closet).filter(pk=row.item_id, cover=None):
                    item.cover = row
                    item.save(update_fields=["cover"])
        case Calendar():
            events = entry.values.get("entries", ())
            CalendarEntry.objects.bulk_create(
                (CalendarEntry(calendar=row, **event) for event in events), batch_size=1000
            )


def release_waiting_items(job: Import) -> None:
    """An item whose photo could not be restored would wait for ever to have it read."""
    added = job.traces.filter(table=Item._meta.label_lower, before__isnull=True).values("uid")
    waiting = Item.objects.of(job.closet).filter(
        uid__in=added, classification_status__in=BEING_READ
    )
    for item in waiting.exclude(cover__job=Job.READ):
        status = ClassificationStatus.DONE if item.type else ClassificationStatus.NEEDS_REVIEW
        item.classification_status = status
        item.save(update_fields=["classification_status"])
