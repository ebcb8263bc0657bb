"""Makes and recognises the secrets behind API tokens, invitation links and codes."""

import hashlib
import secrets
from contextlib import suppress
from datetime import timedelta

from allauth.mfa.models import Authenticator
from django.core.exceptions import ValidationError
from django.db import OperationalError, transaction
from django.db.models import F, QuerySet
from django.dispatch import Signal
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import ApiToken, Invitation, User

INVITATION_LIFE = timedelta(days=14)
MAX_TOKENS = 100
_TOKEN_PREFIX = "wearly_"
# Noting every use would make each read a write.
_USE_IS_NOTED_EVERY = timedelta(minutes=1)

# Sent with `user`, for the rooms above that have ways in of their own to close.
signed_out_everywhere = Signal()


def create_token(*, user: User, name: str, read_only: bool = False) -> str:
    secret = _TOKEN_PREFIX + secrets.token_urlsafe(32)
    ApiToken.objects.create(user=user, name=name, digest=_digest(secret), read_only=read_only)
    return secret


def ask_for_token(*, user: User, name: str, read_only: bool) -> str:
    """A person's own request, which unlike the operator's has a limit and a name of its own."""
    if user.api_tokens.filter(name=name).exists():
        raise ValidationError({"name": _("You have a token of this name. Choose another.")})
    if user.api_tokens.count() >= MAX_TOKENS:
        raise ValidationError(_("You have %d tokens already. Revoke one first.") % MAX_TOKENS)
    return create_token(user=user, name=name, read_only=read_only)


def use_token(secret: str) -> ApiToken | None:
    """Find an active account's token, and note when it was used."""
    tokens = ApiToken.objects.filter(digest=_digest(secret), user__is_active=True)
    token, now = tokens.select_related("user").first(), timezone.now()
    if token and (token.last_used_at is None or now - token.last_used_at >= _USE_IS_NOTED_EVERY):
        # A full disk must not stop reading or export.
        with suppress(OperationalError):
            ApiToken.objects.filter(pk=token.pk).update(last_used_at=now)
    return token


@transaction.atomic
def sign_out_everywhere(*, user: User) -> None:
    User.objects.filter(pk=user.pk).update(sign_outs=F("sign_outs") + 1)
    user.api_tokens.all().delete()
    signed_out_everywhere.send(sender=User, user=user)


def turn_off_two_factor(*, user: User) -> bool:
    """For someone who has lost their phone and their recovery codes. Return whether it was on."""
    deleted, _by_table = Authenticator.objects.filter(user=user).delete()
    return bool(deleted)


def create_invitation(*, invited_by: User | None) -> str:
    """Return the path of its link."""
    secret = secrets.token_urlsafe(24)
    Invitation.objects.create(
        digest=_digest(secret), invited_by=invited_by, expires_at=timezone.now() + INVITATION_LIFE
    )
    return reverse("invitation", args=[secret])


def match_invitation(secret: str) -> QuerySet[Invitation]:
    return Invitation.objects.filter(digest=_digest(secret), expires_at__gt=timezone.now())


def _digest(secret: str) -> str:
    # The secrets are long and random, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
