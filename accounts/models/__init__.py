"""The tables of people and their closets."""

from accounts.models.closet import Closet, LastEdit, OwnedQuerySet, OwnedRow, SyncedRow, Tombstone
from accounts.models.plan import Allowance, DailyUse, Plan, StoredFile
from accounts.models.profile import Profile, Units
from accounts.models.user import ApiToken, Invitation, User

__all__ = [
    "Allowance",
    "ApiToken",
    "Closet",
    "DailyUse",
    "Invitation",
    "LastEdit",
    "OwnedQuerySet",
    "OwnedRow",
    "Plan",
    "Profile",
    "StoredFile",
    "SyncedRow",
    "Tombstone",
    "Units",
    "User",
]
