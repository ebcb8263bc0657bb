"""Takes an import back, whether it has finished or not."""

from collections.abc import Iterable
from typing import Any

from django.db.models import Q, QuerySet

from accounts.models import Closet, SyncedRow
from styling.planning.models import PackingEntry
from styling.today.models import Choice, SavedOutfit
from transfer.archive.format import Table
from transfer.archive.tables import TABLES
from transfer.models import Import, Status, Trace
from transfer.services.uploads import discard_file
from transfer.writing.records import release_waiting_items
from wardrobe.models import CustomKind, Item, Photo, Wear
from wardrobe.services.bin import destroy_items
from wardrobe.services.store import delete_after_commit

# A query can take only so many values.
_ROWS_AT_ONCE = 500


def undo_import(*, job: Import) -> Import:
    """Delete what it added and put back what it changed.

    A piece stays that has since been edited, worn, photographed, saved in an outfit, planned for a
    day or put on a trip's list.
    """
    closet = job.closet
    with closet.lock():
        job = Import.objects.find(closet, job.uid)
        for table in reversed(TABLES):
            traces = job.traces.filter(table=table.model._meta.label_lower)
            _put_back(traces.filter(before__isnull=False).order_by("-pk"), table, closet)
            added = traces.filter(before__isnull=True).values("uid")
            rows = table.model.objects.of(closet).filter(uid__in=added)
            _delete(_leave_what_is_used(rows, job=job), table=table, closet=closet)
        release_waiting_items(job)
        job.traces.all().delete()
        discard_file(job)
        job.status, job.lease, job.lease_ends_at = Status.UNDONE, None, None
        job.save()
    return job


def _put_back(traces: Iterable[Trace], table: Table, closet: Closet) -> None:
    for trace in traces:
        for row in table.model.objects.of(closet).filter(uid=trace.uid):
            for field in table.model._meta.concrete_fields:
                if field.name in trace.before:
                    setattr(row, field.name, field.to_python(trace.before[field.name]))
            row.save(update_fields=trace.before)


def _leave_what_is_used(rows: QuerySet[Any], *, job: Import) -> QuerySet[Any]:
    closet = job.closet
    if rows.model is CustomKind:
        return rows.exclude(name__in=Item.objects.of(closet).values("kind"))
    if rows.model is Photo:
        # The others go with their items.
        added = job.traces.filter(table=Item._meta.label_lower, before__isnull=True)
        return rows.exclude(item__uid__in=added.values("uid"))
    if rows.model is Item:
        rows = _leave_what_is_planned(rows.filter(last_edits={}), closet=closet)
        imported = Q(uid__in=Trace.objects.filter(job__closet=closet).values("uid"))
        for model, link in ((Wear, "items"), (SavedOutfit, "items"), (Photo, "item")):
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
