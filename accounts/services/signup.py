"""Who may sign up, and what a new account starts with."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.urls import reverse

from accounts.models import Closet, Profile, User
from accounts.services.secrets import match_invitation
from accounts.zones import guess_units, is_time_zone


def may_sign_up(*, invitation: str) -> bool:
    return (
        settings.OPEN_SIGNUP or not User.objects.exists() or match_invitation(invitation).exists()
    )


@transaction.atomic
def sign_up(*, user: User, invitation: str, timezone: str) -> None:
    """Open an account for a visitor, using up their invitation."""
    open_account(user=user, timezone=timezone)
    was_invited, _ = match_invitation(invitation).delete()
    if not (settings.OPEN_SIGNUP or user.is_first or was_invited):
        raise PermissionDenied("This invitation has just been used. Ask for a new one.")


@transaction.atomic
def open_account(*, user: User, timezone: str = "") -> User:
    """Save a new user with a closet and a profile. The very first is the administrator."""
    user.email = user.email.lower()
    if not user.password:
        user.set_unusable_password()
    user.save()
    _promote_if_first(user)
    zone = timezone if is_time_zone(timezone) else "UTC"
    closet = Closet.objects.create(owner=user)
    Profile(closet=closet, timezone=zone, units=guess_units(zone)).save()
    return user


def create_password_path(*, user: User) -> str:
    """Where someone can choose a new password, on a site that sends no mail. It works once."""
    key = default_token_generator.make_token(user)
    return reverse("account_reset_password_from_key", args=[user_pk_to_url_str(user), key])


def _promote_if_first(user: User) -> None:
    if User.objects.exclude(pk=user.pk).exists():
        return
    try:
        with transaction.atomic():
            User.objects.filter(pk=user.pk).update(is_first=True, is_staff=True, is_superuser=True)
    except IntegrityError:
        return
    user.refresh_from_db()
