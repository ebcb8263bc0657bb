"""Makes and recognises the secrets behind API tokens and invitation links."""

import hashlib
import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import ApiToken, Invitation, User

INVITATION_LIFE = timedelta(days=14)
_TOKEN_PREFIX = "wearly_"


def create_token(*, user: User, name: str, read_only: bool = False) -> str:
    secret = _TOKEN_PREFIX + secrets.token_urlsafe(32)
    ApiToken.objects.create(user=user, name=name, digest=_digest(secret), read_only=read_only)
    return secret


def find_token(secret: str) -> ApiToken | None:
    tokens = ApiToken.objects.filter(digest=_digest(secret), user__is_active=True)
    return tokens.select_related("user").first()


def create_invitation(*, invited_by: User | None) -> str:
    secret = secrets.token_urlsafe(24)
    Invitation.objects.create(
        digest=_digest(secret), invited_by=invited_by, expires_at=timezone.now() + INVITATION_LIFE
    )
    return secret


def match_invitation(secret: str) -> QuerySet[Invitation]:
    return Invitation.objects.filter(digest=_digest(secret), expires_at__gt=timezone.now())


def _digest(secret: str) -> str:
    # The secrets are long and random, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
