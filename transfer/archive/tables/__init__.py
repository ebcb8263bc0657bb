"""Every table in an archive, and every personal table that is not. A test keeps both complete."""

from django.db.models import Model

from transfer.archive.format import Table
from transfer.archive.tables import calendars, clothes, person, plans, wishlist

# In the order of restoring: a record refers only to tables above its own.
TABLES = (
    *(person.PROFILE, person.MORNING_EMAIL),
    *(clothes.KINDS, clothes.ITEMS, clothes.PHOTOS, clothes.WEARS, clothes.WASHES, clothes.BASKET),
    *(wishlist.STORES, wishlist.WISHES),
    *(calendars.CALENDARS, calendars.EVENTS, calendars.ROUTINE),
    *(plans.OUTFITS, plans.CHOICES, plans.REJECTIONS, plans.PICKED_WEATHER),
    *(plans.TRIPS, plans.PACKING),
)

LEFT_OUT = {
    "accounts.Tombstone": "It tells this server's devices what was deleted.",
    "styling.Appraisal": "A passing question about a piece in a shop, forgotten within a week.",
    "styling.CalendarEntry": "Exported inside its calendar, as `entries`.",
    "styling.Suggestion": "A copy of an API answer, which is forgotten within days.",
    "transfer.Import": "How the closet arrived, not what is in it.",
    "transfer.Trace": "It serves only to undo an import on this server.",
}

_BY_MODEL: dict[type[Model], Table] = {table.model: table for table in TABLES}


def find_table(model: type[Model]) -> Table:
    return _BY_MODEL[model]
