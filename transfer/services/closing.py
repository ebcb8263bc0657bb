"""Deletes an account, with every row and picture of its closets."""

from contextlib import ExitStack, suppress

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import Invitation, User
from accounts.staff import is_only_administrator
from transfer.stored_keys import list_stored_keys
from wardrobe.services.store import delete_after_commit, read_file


def is_last_administrator(user: User) -> bool:
    """Whether other people would be left on a site that nobody can look after."""
    return is_only_administrator(user) and User.objects.exclude(pk=user.pk).exists()


def delete_account(*, user: User, confirmation: str) -> None:
    """`confirmation` is the account's email address or its password."""
    if confirmation.strip().lower() != user.email.lower() and not user.check_password(confirmation):
        problem = _("This is neither your email address nor your password.")
        raise ValidationError({"confirmation": problem})
    closets = list(user.closets.order_by("pk"))
    closet_ids = [closet.pk for closet in closets]
    # Raises `Unavailable` while the store is down, when the pictures would outlive the account.
    with suppress(FileNotFoundError, StopIteration):
        read_file(next(list_stored_keys(closet_ids)))
    with transaction.atomic(), ExitStack() as locks:
        for closet in closets:
            locks.enter_context(closet.lock())
        if is_last_administrator(user):
            raise ValidationError(
                _("You are this site's only administrator. Make someone else one first.")
            )
        delete_after_commit(set(list_stored_keys(closet_ids)))
        user.delete()
        if not User.objects.exists():
            # Whoever holds one would become the administrator.
            Invitation.objects.all().delete()
