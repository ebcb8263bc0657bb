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
    "accounts.DailyUse": "A count towards this server's plan, which starts again each day.",
    "accounts.LastEdit": "It lets a late change from one of this server's devices yield.",
    "accounts.StoredFile": "The size of a picture, which is measured again on import.",
    "accounts.Tombstone": "It tells this server's devices what was deleted.",
    "styling.Appraisal": "A passing question about a piece in a shop, forgotten within a week.",
    "styling.CalendarEntry": "Exported inside its calendar, as `entries`.",
    "styling.ModelCall": "A passing request to this server's language model, forgotten in a week.",
    "styling.ModelConsent": "It agrees to this server's language model, and to no other.",
    "styling.Scouting": "What some shops had in stock, forgotten within a day.",
    "styling.Suggestion": "A copy of an API answer, which is forgotten within days.",
    "transfer.Checkpoint": "It lets this server's devices notice a restored backup.",
    "transfer.Correction": "How a sheet was read, not what is in the closet.",
    "transfer.Receipt": "It keeps a device's change from being applied twice.",
    "transfer.Import": "How the closet arrived, not what is in it.",
    "transfer.Trace": "It serves only to undo an import on this server.",
}

_BY_MODEL: dict[type[Model], Table] = {table.model: table for table in TABLES}


def find_table(model: type[Model]) -> Table:
    return _BY_MODEL[model]
