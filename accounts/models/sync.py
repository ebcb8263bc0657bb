"""Rows that a device can follow: every write has a change number, every deletion a tombstone."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from django.db import models, transaction

from accounts.models.closet import Closet
from wearly_lib.ownership import OwnedRow


class Tombstone(models.Model):
    closet = models.ForeignKey(Closet, on_delete=models.CASCADE, related_name="+")
    table = models.CharField(max_length=60)
    uid = models.UUIDField()
    change = models.BigIntegerField()

    class Meta:
        indexes = [
            models.Index(fields=["closet", "change"]),
            models.Index(fields=["closet", "uid"]),
        ]

    def __str__(self) -> str:
        return f"{self.table} {self.uid}"


class LastEdit(models.Model):
    """When something was last decided, and where. It outlives the rows that the decision made."""

    closet = models.ForeignKey(Closet, on_delete=models.CASCADE, related_name="+")
    subject = models.CharField(max_length=150)
    at = models.DateTimeField()
    device = models.CharField(max_length=36, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["closet", "subject"], name="accounts_lastedit_once")
        ]

    def __str__(self) -> str:
        return self.subject


class SyncedRow(OwnedRow):
    """A queryset's own `update` and `delete` leave no trace: use the methods here."""

    change = models.BigIntegerField(default=0, editable=False)

    class Meta(OwnedRow.Meta):
        abstract = True
        indexes = [models.Index(fields=["closet", "change"])]

    def save(self, *, update_fields: Iterable[str] | None = None, **options: Any) -> None:
        with transaction.atomic(savepoint=False):
            (self.change,) = self.closet.take_changes()
            fields = None if update_fields is None else {*update_fields, "change"}
            super().save(update_fields=fields, **options)

    def delete(self, *_: Any, **__: Any) -> tuple[int, dict[str, int]]:
        return self.delete_all(self.closet, [self])

    @classmethod
    def create_all(cls, closet: Closet, rows: Sequence[Self]) -> None:
        with transaction.atomic(savepoint=False):
            for row, change in zip(rows, closet.take_changes(len(rows)), strict=True):
                row.change = change
            cls._default_manager.bulk_create(rows)

    @classmethod
    def delete_all(cls, closet: Closet, rows: Iterable[Self]) -> tuple[int, dict[str, int]]:
        """Delete rows and the synced rows that hang on them, leaving a tombstone for each."""
        with transaction.atomic(savepoint=False):
            keys = [row.pk for row in rows]
            cls._bury(closet, cls._default_manager.filter(pk__in=keys))
            return cls._default_manager.filter(pk__in=keys).delete()

    @classmethod
    def _bury(cls, closet: Closet, rows: models.QuerySet[Any]) -> None:
        uids = list(rows.values_list("uid", flat=True))
        if not uids:
            return
        Tombstone.objects.bulk_create(
            Tombstone(closet=closet, table=cls._meta.label_lower, uid=uid, change=change)
            for uid, change in zip(uids, closet.take_changes(len(uids)), strict=True)
        )
        # `related_objects` leaves out the links that have no reverse name.
        links = cls._meta.get_fields(include_hidden=True)
        for link in (each for each in links if isinstance(each, models.ManyToOneRel)):
            child = link.related_model
            if link.on_delete is models.CASCADE and issubclass(child, SyncedRow):
                child._bury(
                    closet, child._default_manager.filter(**{f"{link.field.name}__in": rows})
                )
