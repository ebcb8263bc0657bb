"""A closet, and the rows that belong to one: how they are reached, and how devices follow them."""

import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Self, TypeVar

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.http import Http404


class Closet(models.Model):
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="closets"
    )
    last_change = models.BigIntegerField(default=0, editable=False)

    def __str__(self) -> str:
        return f"Closet {self.pk}"

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Open a transaction in which nobody else writes to this closet.

        Every service takes this lock first and reads inside it, so there are no lost updates and
        no lock order to get wrong. SQLite ignores `FOR UPDATE`, but has one writer anyway.
        """
        with transaction.atomic():
            self._as_rows().select_for_update(no_key=True).values_list("pk").get()
            yield

    def take_changes(self, count: int = 1) -> range:
        """Reserve the next change numbers, inside the transaction that will use them.

        The row stays locked until that commits, so numbers become visible in order. A database
        sequence would let a reader pass a number whose transaction is still open.
        """
        self._as_rows().update(last_change=models.F("last_change") + count)
        self.last_change = self._as_rows().values_list("last_change", flat=True).get()
        return range(self.last_change - count + 1, self.last_change + 1)

    def _as_rows(self) -> models.QuerySet["Closet"]:
        return Closet.objects.filter(pk=self.pk)


_Row = TypeVar("_Row", bound="OwnedRow", covariant=True)


class OwnedQuerySet(models.QuerySet[_Row]):
    def of(self, closet: Closet) -> Self:
        # Rows then share this instance, and reading `row.closet` costs no query.
        rows = self.filter(closet=closet)
        rows._known_related_objects = {  # type: ignore[attr-defined]
            self.model._meta.get_field("closet"): {closet.pk: closet}
        }
        return rows

    def find(self, closet: Closet, uid: uuid.UUID | str) -> _Row:
        """Someone else's row is a 404, exactly like one that does not exist."""
        try:
            row = self.of(closet).filter(uid=uid).first()
        except ValidationError:
            row = None
        if row is None:
            raise Http404(f"No such {self.model._meta.verbose_name}.")
        return row


class OwnedRow(models.Model):
    """`uid` is the public id. It is unique only within a closet, so a client may choose it."""

    closet = models.ForeignKey("accounts.Closet", on_delete=models.CASCADE, related_name="+")
    uid = models.UUIDField(default=uuid.uuid4, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = OwnedQuerySet.as_manager()

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["closet", "uid"], name="%(app_label)s_%(class)s_uid")
        ]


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
