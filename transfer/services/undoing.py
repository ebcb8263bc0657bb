"""Takes an import back, whether it has finished or not."""

from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import Closet, LastEdit, OwnedRow, SyncedRow
from styling.agenda.trips import PackingEntry
from styling.today.models import Choice, SavedOutfit
from styling.today.services.saved import name_revision
from transfer.archive.format import Table
from transfer.archive.tables import TABLES
from transfer.models import Import, Status, Trace
from transfer.services.uploads import discard_file
from transfer.writing.records import release_waiting_items
from wardrobe.models import Capsule, CustomKind, Item, Photo, Wear
from wardrobe.services.bin import destroy_items
from wardrobe.services.store import delete_after_commit

# A query can take only so many values.
_ROWS_AT_ONCE = 500


def undo_import(*, job: Import) -> Import:
    """Delete what it added and put back what it changed.

    A piece stays that has since been edited, worn, photographed, saved in an outfit or a capsule,
    planned for a day or put on a trip's list. So does an outfit that has been edited or collected.
    """
    closet = job.closet
    with closet.lock():
        job = Import.objects.find(closet, job.uid)
        for table in reversed(TABLES):
            _put_back(table.model, job=job)
            rows = _leave_what_is_used(job.list_added(table.model), job=job)
            _delete(rows, table=table, closet=closet)
        release_waiting_items(job)
        job.traces.all().delete()
        discard_file(job)
        job.status, job.lease, job.lease_ends_at = Status.UNDONE, None, None
        job.save()
    return job


def _put_back(model: type[OwnedRow], *, job: Import) -> None:
    traces = job.traces.filter(table=model._meta.label_lower, before__isnull=False)
    for trace in traces.order_by("-pk"):
        for row in model.objects.of(job.closet).filter(uid=trace.uid):
            for field in model._meta.concrete_fields:
                if field.name in trace.before:
                    setattr(row, field.name, field.to_python(trace.before[field.name]))
            row.save(update_fields=trace.before)


def _leave_what_is_used(rows: QuerySet[Any], *, job: Import) -> QuerySet[Any]:
    closet = job.closet
    if rows.model is CustomKind:
        return rows.exclude(name__in=Item.objects.of(closet).values("kind"))
    if rows.model is Photo:
        # The others go with their items.
        return rows.exclude(item__in=job.list_added(Item))
    if rows.model is SavedOutfit:
        # The import's own lookbooks have gone by now.
        edits = LastEdit.objects.filter(closet=closet, at__gte=job.created_at)
        subjects = set(edits.values_list("subject", flat=True))
        revised = [e for e in rows.values_list("uid", flat=True) if name_revision(e) in subjects]
        return rows.filter(lookbooks=None).exclude(uid__in=revised)
    if rows.model is Item:
        rows = _leave_what_is_planned(rows.filter(last_edits={}), closet=closet)
        rows = rows.exclude(saved_outfits__in=job.list_added(SavedOutfit))
        imported = Q(uid__in=Trace.objects.filter(job__closet=closet).values("uid"))
        for model, link in (
            (Wear, "items"),
            (SavedOutfit, "items"),
            (Capsule, "items"),
            (Photo, "item"),
        ):
            own = model._default_manager.filter(~imported, closet=closet)
            rows = rows.exclude(pk__in=own.filter(**{f"{link}__isnull": False}).values(link))
    return rows


def _leave_what_is_planned(items: QuerySet[Item], *, closet: Closet) -> QuerySet[Item]:
    """The import's own plans and trips have gone by now."""
    days = Choice.objects.of(closet).values_list("item_ids", flat=True)
    ids = {id for item_ids in days for id in item_ids}
    planned = [key for key, uid in items.values_list("pk", "uid") if str(uid) in ids]
    listed = PackingEntry.objects.of(closet).filter(item__isnull=False, is_left_out=False)
    return items.exclude(pk__in=planned).exclude(pk__in=listed.values("item"))


def _delete(rows: QuerySet[Any], *, table: Table, closet: Closet) -> None:
    found = list(rows.values("pk", *table.file_fields))
    for start in range(0, len(found), _ROWS_AT_ONCE):
        page = found[start : start + _ROWS_AT_ONCE]
        doomed = table.model.objects.of(closet).filter(pk__in=[row["pk"] for row in page])
        delete_after_commit(key for row in page for key in table.list_keys(row).values())
        _delete_page(doomed, closet=closet)


def _delete_page(rows: QuerySet[Any], *, closet: Closet) -> None:
    if rows.model is Item:
        destroy_items(closet=closet, items=rows)
    elif issubclass(rows.model, SyncedRow):
        rows.model.delete_all(closet, rows)
    else:
        if rows.model is Photo:
            for item in Item.objects.of(closet).filter(cover__in=rows):
                item.cover = None
                item.save(update_fields=["cover"])
        rows.delete()
