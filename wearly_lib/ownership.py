"""Rows that belong to one closet, and the one gate through which they are reached."""

import uuid
from typing import TYPE_CHECKING, Self, TypeVar

from django.core.exceptions import ValidationError
from django.db import models
from django.http import Http404

if TYPE_CHECKING:
    from accounts.models import Closet

_Row = TypeVar("_Row", bound="OwnedRow", covariant=True)


class OwnedQuerySet(models.QuerySet[_Row]):
    def of(self, closet: "Closet") -> Self:
        # Rows then share this instance, and reading `row.closet` costs no query.
        rows = self.filter(closet=closet)
        rows._known_related_objects = {  # type: ignore[attr-defined]
            self.model._meta.get_field("closet"): {closet.pk: closet}
        }
        return rows

    def find(self, closet: "Closet", uid: uuid.UUID | str) -> _Row:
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
