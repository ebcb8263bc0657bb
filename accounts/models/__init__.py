"""The tables of people and their closets."""

from accounts.models.access import ApiToken, Invitation
from accounts.models.closet import Closet
from accounts.models.plan import Allowance, DailyUse, Plan, StoredFile
from accounts.models.profile import Profile, Units
from accounts.models.sync import LastEdit, SyncedRow, Tombstone
from accounts.models.user import User

__all__ = [
    "Allowance",
    "ApiToken",
    "Closet",
    "DailyUse",
    "Invitation",
    "LastEdit",
    "Plan",
    "Profile",
    "StoredFile",
    "SyncedRow",
    "Tombstone",
    "Units",
    "User",
]
