"""An account, known by its email address."""

from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Self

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
