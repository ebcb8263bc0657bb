"""An account, known by its email address, and the secrets that let someone in."""

from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Self

from django.conf import settings
from django.contrib.auth.models import AbstractBaseUser, BaseUserManager, PermissionsMixin
from django.db import models

if TYPE_CHECKING:
    from accounts.models.closet import Closet


class User(AbstractBaseUser, PermissionsMixin):
    email = models.EmailField(unique=True)
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False, help_text="Can open the admin.")
    # True or null. Being unique, it lets only one of two racing sign-ups become administrator.
    is_first = models.BooleanField(null=True, unique=True, editable=False)
    plan = models.ForeignKey(
        "accounts.Plan",
        null=True,
        blank=True,
        on_delete=models.PROTECT,
        related_name="users",
        help_text="Leave it empty for the default plan.",
    )
    # How often they have signed out everywhere. A session begun at another count is over.
    sign_outs = models.PositiveIntegerField(default=0, db_default=0, editable=False)
    date_joined = models.DateTimeField(auto_now_add=True)

    USERNAME_FIELD = EMAIL_FIELD = "email"

    objects: ClassVar[BaseUserManager[Self]] = BaseUserManager()

    @cached_property
    def closet(self) -> "Closet":
        return self.closets.select_related("profile").earliest("id")

    def _get_session_auth_hash(self, secret: str | None = None) -> str:
        stamp: str = super()._get_session_auth_hash(secret)  # type: ignore[misc]
        return f"{stamp}:{self.sign_outs}" if self.sign_outs else stamp


# Secrets that let someone in. Only their digests are stored.


class ApiToken(models.Model):
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, on_delete=models.CASCADE, related_name="api_tokens"
    )
    name = models.CharField(max_length=100)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    read_only = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)
    last_used_at = models.DateTimeField(null=True, blank=True, editable=False)

    class Meta:
        verbose_name = "API token"

    def __str__(self) -> str:
        return self.name


class Invitation(models.Model):
    """Deleted when it is used."""

    digest = models.CharField(max_length=64, unique=True, editable=False)
    invited_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, null=True, on_delete=models.CASCADE, related_name="+"
    )
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation until {self.expires_at:%Y-%m-%d}"
