"""Who may sign up, and what a new account starts with."""

from ipaddress import ip_address

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import IntegrityError, transaction
from django.urls import reverse

from accounts.models import Closet, Invitation, Profile, User
from accounts.services.secrets import match_invitation
from accounts.zones import guess_units, is_time_zone


def is_private(*, host: str) -> bool:
    """Whether `host`, and every name that the site answers to, means this machine alone."""
    try:
        return not settings.PUBLIC_URL and all(
            each == "localhost" or ip_address(each.strip("[]")).is_loopback
            for each in (host, *settings.NAMED_HOSTS)
        )
    except ValueError:
        return False


def may_sign_up(*, invitation: str, is_local: bool) -> bool:
    """The first account runs the site, so open sign-up does not extend to it."""
    is_open = settings.OPEN_SIGNUP if User.objects.exists() else is_local
    return is_open or match_invitation(invitation).exists()


@transaction.atomic
def sign_up(*, user: User, invitation: str, is_local: bool, timezone: str) -> None:
    """Open an account for a visitor, using up their invitation."""
    may_be_first = is_local or match_invitation(invitation).exists()
    open_account(user=user, timezone=timezone)
    was_invited, _ = match_invitation(invitation).delete()
    if not (may_be_first if user.is_first else settings.OPEN_SIGNUP or was_invited):
        raise PermissionDenied("Someone else was quicker.")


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
    # Each start of a new site has left one in its log.
    Invitation.objects.all().delete()
