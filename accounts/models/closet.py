"""A closet: what every personal row belongs to."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import models, transaction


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
