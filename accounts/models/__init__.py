"""The tables of people and their closets."""

from accounts.models.access import ApiToken, Invitation
from accounts.models.closet import Closet
from accounts.models.profile import Profile, Units
from accounts.models.sync import SyncedRow, Tombstone
from accounts.models.user import User

__all__ = ["ApiToken", "Closet", "Invitation", "Profile", "SyncedRow", "Tombstone", "Units", "User"]
