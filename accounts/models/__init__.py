"""The tables of people, their closets and their plans, and the base of every closet's rows."""

import uuid
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import cached_property
from typing import Any, ClassVar, Self, TypeVar
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractBaseUser, BaseUserManager, PermissionsMixin
from django.core.exceptions import ValidationError
from django.db import connection, models, transaction
from django.http import Http404
from django.utils.timezone import localdate
from django.utils.translation import gettext_lazy as _

from accounts.models.profile import list_usual_workdays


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


class ApiToken(models.Model):
    """Like an invitation, it is stored only as a digest."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="api_tokens")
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
    invited_by = models.ForeignKey(User, null=True, on_delete=models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Invitation until {self.expires_at:%Y-%m-%d}"


class Closet(models.Model):
    owner = models.ForeignKey(User, on_delete=models.CASCADE, related_name="closets")
    last_change = models.BigIntegerField(default=0, editable=False)

    def __str__(self) -> str:
        return f"Closet {self.pk}"

    @contextmanager
    def lock(self) -> Iterator[None]:
        """Open a transaction in which nobody else writes to this closet.

        Every service takes this lock first and reads inside it, so there are no lost updates and
        no lock order to get wrong. SQLite ignores `FOR UPDATE`, but has one writer anyway.
        """
        with transaction.atomic():
            self._as_rows().select_for_update(no_key=True).values_list("pk").get()
            yield

    def take_changes(self, count: int = 1) -> range:
        """Reserve the next change numbers, inside the transaction that will use them.

        The row stays locked until that commits, so numbers become visible in order. A database
        sequence would let a reader pass a number whose transaction is still open.
        """
        self._as_rows().update(last_change=models.F("last_change") + count)
        self.last_change = self._as_rows().values_list("last_change", flat=True).get()
        return range(self.last_change - count + 1, self.last_change + 1)

    def _as_rows(self) -> models.QuerySet["Closet"]:
        return Closet.objects.filter(pk=self.pk)


_Row = TypeVar("_Row", bound="OwnedRow", covariant=True)


class OwnedQuerySet(models.QuerySet[_Row]):
    def of(self, closet: Closet) -> Self:
        # Rows then share this instance, and reading `row.closet` costs no query.
        rows = self.filter(closet=closet)
        rows._known_related_objects = {  # type: ignore[attr-defined]
            self.model._meta.get_field("closet"): {closet.pk: closet}
        }
        return rows

    def find(self, closet: Closet, uid: uuid.UUID | str) -> _Row:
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

    closet = models.ForeignKey(Closet, on_delete=models.CASCADE, related_name="+")
    uid = models.UUIDField(default=uuid.uuid4, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = OwnedQuerySet.as_manager()

    class Meta:
        abstract = True
        constraints = [
            models.UniqueConstraint(fields=["closet", "uid"], name="%(app_label)s_%(class)s_uid")
        ]


class Tombstone(models.Model):
    closet = models.ForeignKey(Closet, on_delete=models.CASCADE, related_name="+")
    table = models.CharField(max_length=60)
    uid = models.UUIDField()
    change = models.BigIntegerField()

    class Meta:
        indexes = [
            models.Index(fields=["closet", "change"]),
            models.Index(fields=["closet", "uid"]),
        ]

    def __str__(self) -> str:
        return f"{self.table} {self.uid}"


class LastEdit(models.Model):
    """When something was last decided, and where. It outlives the rows that the decision made."""

    closet = models.ForeignKey(Closet, on_delete=models.CASCADE, related_name="+")
    subject = models.CharField(max_length=150)
    at = models.DateTimeField()
    device = models.CharField(max_length=36, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["closet", "subject"], name="accounts_lastedit_once")
        ]

    def __str__(self) -> str:
        return self.subject


class SyncedRow(OwnedRow):
    """A queryset's own `update` and `delete` leave no trace: use the methods here."""

    change = models.BigIntegerField(default=0, editable=False)

    class Meta(OwnedRow.Meta):
        abstract = True
        indexes = [models.Index(fields=["closet", "change"])]

    def save(self, *, update_fields: Iterable[str] | None = None, **options: Any) -> None:
        with transaction.atomic(savepoint=False):
            (self.change,) = self.closet.take_changes()
            fields = None if update_fields is None else {*update_fields, "change"}
            super().save(update_fields=fields, **options)

    def delete(self, *_: Any, **__: Any) -> tuple[int, dict[str, int]]:
        return self.delete_all(self.closet, [self])

    @classmethod
    def create_all(cls, closet: Closet, rows: Sequence[Self]) -> None:
        with transaction.atomic(savepoint=False):
            for row, change in zip(rows, closet.take_changes(len(rows)), strict=True):
                row.change = change
            cls._default_manager.bulk_create(rows)

    @classmethod
    def save_all(cls, closet: Closet, rows: Sequence[Self], *, fields: Sequence[str]) -> None:
        """In one call, where `bulk_update` would need one for every few dozen rows on SQLite."""
        meta, quote = cls._meta, connection.ops.quote_name
        columns = [each for each in meta.concrete_fields if each.name in (*fields, "change")]
        settings = ", ".join(f"{quote(str(each.column))} = %s" for each in columns)
        with transaction.atomic(savepoint=False), connection.cursor() as cursor:
            for row, change in zip(rows, closet.take_changes(len(rows)), strict=True):
                row.change = change
            cursor.executemany(
                f"UPDATE {quote(meta.db_table)} SET {settings} WHERE id = %s",
                [
                    [
                        *(e.get_db_prep_save(getattr(row, e.attname), connection) for e in columns),
                        row.pk,
                    ]
                    for row in rows
                ],
            )

    @classmethod
    def delete_all(cls, closet: Closet, rows: Iterable[Self]) -> tuple[int, dict[str, int]]:
        """Delete rows and the synced rows that hang on them, leaving a tombstone for each."""
        with transaction.atomic(savepoint=False):
            keys = [row.pk for row in rows]
            cls._bury(closet, cls._default_manager.filter(pk__in=keys))
            return cls._default_manager.filter(pk__in=keys).delete()

    @classmethod
    def _bury(cls, closet: Closet, rows: models.QuerySet[Any]) -> None:
        uids = list(rows.values_list("uid", flat=True))
        if not uids:
            return
        Tombstone.objects.bulk_create(
            Tombstone(closet=closet, table=cls._meta.label_lower, uid=uid, change=change)
            for uid, change in zip(uids, closet.take_changes(len(uids)), strict=True)
        )
        # `related_objects` leaves out the links that have no reverse name.
        links = cls._meta.get_fields(include_hidden=True)
        for link in (each for each in links if isinstance(each, models.ManyToOneRel)):
            child = link.related_model
            if link.on_delete is models.CASCADE and issubclass(child, SyncedRow):
                child._bury(
                    closet, child._default_manager.filter(**{f"{link.field.name}__in": rows})
                )


class Units(models.TextChoices):
    METRIC = "metric", _("°C and km/h")
    IMPERIAL = "imperial", _("°F and mph")


class Profile(SyncedRow):
    """What a wearer says about themselves. Every field can be skipped.

    Styling words are plain text here; the styling app knows which ones are valid.
    """

    closet = models.OneToOneField(Closet, on_delete=models.CASCADE, related_name="profile")
    name = models.CharField(max_length=100, blank=True)
    skin_tone = models.CharField(max_length=60, blank=True)
    palette = models.JSONField(null=True, blank=True, help_text="Replaces the skin tone's own.")

    timezone = models.CharField(max_length=64, default="UTC")
    place_name = models.CharField(max_length=200, blank=True)
    latitude = models.FloatField(null=True, blank=True)
    longitude = models.FloatField(null=True, blank=True)
    elevation = models.FloatField(null=True, blank=True, help_text="Metres above the sea.")
    units = models.CharField(max_length=10, choices=Units, default=Units.METRIC)
    currency = models.CharField(max_length=3, blank=True)

    workdays = models.JSONField(default=list_usual_workdays, blank=True, help_text="0 is Monday.")
    dress_code = models.CharField(max_length=20, blank=True)

    body_shape = models.CharField(max_length=60, blank=True)
    preferred_fit = models.CharField(max_length=20, blank=True)
    modesty_preference = models.CharField(max_length=20, blank=True)
    comfort_needs = models.JSONField(default=list, blank=True)
    style_goals = models.JSONField(default=list, blank=True)
    highlight_features = models.JSONField(default=list, blank=True)
    balance_areas = models.JSONField(default=list, blank=True)
    runs = models.CharField(max_length=10, blank=True, help_text="Hot or cold.")
    cold_indoors = models.BooleanField(default=False)
    customs = models.JSONField(
        default=list, db_default=[], blank=True, help_text="Their own ways with situations."
    )

    taste_since = models.DateTimeField(null=True, blank=True, help_text="When it was last reset.")
    review_every_photo = models.BooleanField(default=False)
    shopping_suggestions = models.BooleanField(default=True)

    tracks_laundry = models.BooleanField(default=False)
    wash_day = models.PositiveSmallIntegerField(default=6, help_text="0 is Monday.")
    laundry_since = models.DateField(null=True, blank=True, help_text="No earlier wear counts.")
    laundry_tended_on = models.DateField(
        null=True, blank=True, help_text="Wash days up to this date have been dealt with."
    )

    def __str__(self) -> str:
        return f"Profile of closet {self.closet_id}"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def today(self) -> date:
        return localdate(timezone=self.zone)


_NO_LIMIT = "Leave it empty for no limit."


class Allowance(models.TextChoices):
    """Each is a field of `Plan`."""

    ITEMS = "items", _("Items")
    STORAGE = "storage_mb", _("Pictures, in MB")
    UPLOADS = "daily_uploads", _("Photos added today")
    MODEL_CALLS = "daily_model_calls", _("Language-model calls today")


class Plan(models.Model):
    name = models.CharField(max_length=60, unique=True)
    is_default = models.BooleanField(
        "default", default=False, help_text="For everyone who has not been given a plan."
    )
    items = models.PositiveIntegerField(null=True, blank=True, default=25_000, help_text=_NO_LIMIT)
    storage_mb = models.PositiveIntegerField(
        "pictures, in MB", null=True, blank=True, default=20_000, help_text=_NO_LIMIT
    )
    daily_uploads = models.PositiveIntegerField(
        "photos a day", null=True, blank=True, default=10_000, help_text=_NO_LIMIT
    )
    daily_model_calls = models.PositiveIntegerField(
        "language-model calls a day", null=True, blank=True, default=1_000, help_text=_NO_LIMIT
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["is_default"],
                condition=models.Q(is_default=True),
                name="accounts_plan_one_default",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_limit(self, allowance: Allowance) -> int | None:
        limit: int | None = getattr(self, allowance)
        return limit


class DailyUse(models.Model):
    """The count for the latest day of use. Deleting what was counted gives nothing back."""

    closet = models.ForeignKey(Closet, on_delete=models.CASCADE, related_name="+")
    allowance = models.CharField(max_length=30, choices=Allowance)
    day = models.DateField()
    count = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["closet", "allowance"], name="accounts_dailyuse_once")
        ]

    def __str__(self) -> str:
        return f"{self.count} of {self.allowance} on {self.day}"


class StoredFile(models.Model):
    """A picture's size, so that adding up a closet's never asks the store."""

    key = models.CharField(max_length=200, primary_key=True)
    # A worker may store a picture just after its closet has gone. It then deletes both again.
    closet = models.ForeignKey(
        Closet, on_delete=models.CASCADE, related_name="+", db_constraint=False
    )
    size = models.PositiveIntegerField(help_text="In bytes.")

    def __str__(self) -> str:
        return self.key
