"""What stores and wishes share: checked fields, harmless retries, and removal with an undo."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone

from accounts.models import Closet
from shopping.links import clean_link, clean_search_link
from shopping.models import Store, Wish
from wardrobe.services.bin import BIN_LIFE
from wardrobe.services.store import delete_after_commit


def set_fields(row: Store | Wish, changes: Mapping[str, Any]) -> None:
    """Null returns a field to its default. Raises `ValidationError` naming each bad field."""
    problems = {}
    for name, value in changes.items():
        field = row._meta.get_field(name)
        assert isinstance(field, models.Field)
        try:
            if value and isinstance(field, models.URLField):
                value = clean_search_link(value) if name == "search_url" else clean_link(value)
            value = field.clean(field.get_default() if value is None else value, row)
        except ValidationError as error:
            problems[name] = error.messages[:1]
        else:
            setattr(row, name, value)
    if problems:
        raise ValidationError(problems)


def set_removed(row: Store | Wish, *, is_removed: bool) -> None:
    with row.closet.lock():
        row.removed_at = timezone.now() if is_removed else None
        row.save(update_fields=["removed_at"])


def purge_removed() -> None:
    """Delete for good what was removed as long ago as the bin keeps an item."""
    overdue = models.Q(removed_at__lte=timezone.now() - BIN_LIFE)
    closets = Closet.objects.filter(
        models.Q(pk__in=Wish.objects.filter(overdue).values("closet"))
        | models.Q(pk__in=Store.objects.filter(overdue).values("closet"))
    )
    for closet in closets:
        with closet.lock():
            wishes = list(Wish.objects.of(closet).filter(overdue))
            delete_after_commit(wish.picture for wish in wishes)
            Wish.delete_all(closet, wishes)
            Store.delete_all(closet, Store.objects.of(closet).filter(overdue))
