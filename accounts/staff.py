"""What staff may do: the Curators group, and the separate permission for private closets."""

from django.contrib.auth.models import Group, Permission
from django.db import connection, transaction
from django.db.models import Q

from accounts.models import User

CURATORS = "Curators"

_CURATED_TABLES = ("kindrow", "colorrow", "paletterow", "situationrow", "keywordrow", "listedstore")
_CURATING = {
    *(
        f"{verb}_{table}"
        for verb in ("view", "add", "change", "delete")
        for table in _CURATED_TABLES
    ),
    "view_photo",
    "change_photo",
}
OPENS_CLOSETS = Q(content_type__app_label="accounts", codename="view_closet")


@transaction.atomic
def install_curators(**_signal: object) -> None:
    """Add the group if it is missing. What an administrator has made of it is left alone."""
    if Group._meta.db_table not in connection.introspection.table_names():
        return
    permissions = Permission.objects.filter(codename__in=_CURATING)
    # Some are missing while the database is only part of the way through its migrations.
    if len(permissions) == len(_CURATING) and not Group.objects.filter(name=CURATORS).exists():
        Group.objects.create(name=CURATORS).permissions.set(permissions)


@transaction.atomic
def appoint_curator(*, user: User) -> None:
    install_curators()
    user.is_staff = True
    user.save(update_fields=["is_staff"])
    user.groups.add(Group.objects.get(name=CURATORS))


def is_only_administrator(user: User) -> bool:
    """Call it in the transaction that takes the rights away.

    It locks the administrators, or two could step down at once, each counting on the other.
    """
    able = User.objects.filter(is_active=True, is_staff=True, is_superuser=True)
    with transaction.atomic():
        return [*able.order_by("pk").select_for_update(no_key=True)] == [user]


def may_open_closets(user: object) -> bool:
    """It must be given by name: being a superuser, as every first account is, will not do."""
    if not isinstance(user, User):
        return False
    return Permission.objects.filter(OPENS_CLOSETS, Q(user=user) | Q(group__user=user)).exists()
