"""Deletes an account, with every row and picture of its closets."""

from collections.abc import Iterator
from contextlib import ExitStack, suppress

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Closet, User
from styling.models import Appraisal
from transfer.archive.tables import TABLES
from transfer.models import Import
from wardrobe.services.files import delete_after_commit, read_file


def is_last_administrator(user: User) -> bool:
    """Whether other people would be left on a site that nobody can look after."""
    others = User.objects.exclude(pk=user.pk).filter(is_active=True)
    return user.is_superuser and others.exists() and not others.filter(is_superuser=True).exists()


def delete_account(*, user: User, confirmation: str) -> None:
    """`confirmation` is the account's email address or its password."""
    if confirmation.strip().lower() != user.email.lower() and not user.check_password(confirmation):
        problem = _("This is neither your email address nor your password.")
        raise ValidationError({"confirmation": problem})
    closets = list(user.closets.order_by("pk"))
    # Raises `Unavailable` while the store is down, when the pictures would outlive the account.
    with suppress(FileNotFoundError, StopIteration):
        read_file(next(_list_keys(closets)))
    with transaction.atomic(), ExitStack() as locks:
        for closet in closets:
            locks.enter_context(closet.lock())
        # Or two administrators could leave at once, each counting on the other.
        list(User.objects.filter(is_superuser=True).order_by("pk").select_for_update())
        if is_last_administrator(user):
            raise ValidationError(
                _("You are this site's only administrator. Make someone else one first.")
            )
        delete_after_commit(set(_list_keys(closets)))
        user.delete()


def _list_keys(closets: list[Closet]) -> Iterator[str]:
    for table in (table for table in TABLES if table.file_fields):
        for row in table.model.objects.filter(closet__in=closets).values(*table.file_fields):
            yield from table.list_keys(row).values()
    for keys in Appraisal.objects.filter(closet__in=closets).values_list("picture", "cutout"):
        yield from filter(None, keys)
    for parts in Import.objects.filter(closet__in=closets).values_list("parts", flat=True):
        yield from parts
