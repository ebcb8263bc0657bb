"""What the pages call a sheet's fields and an import's subjects."""

from collections.abc import Mapping

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

FIELDS = {
    "name": _("Name"),
    "type": _("Type"),
    "kind": _("Kind"),
    "color": _("Colour"),
    "brand": _("Brand"),
    "size": _("Size"),
    "price": _("Price"),
    "currency": _("Currency"),
    "purchased_on": _("Bought on"),
    "earlier_wears": _("Times worn"),
    "season": _("Seasons"),
    "tags": _("Occasions and tags"),
    "formality": _("Formality"),
    "availability": _("Availability"),
    "fabric": _("Fabric"),
    "pattern": _("Pattern"),
    "style": _("Style"),
    "fit": _("Fit"),
    "sleeve": _("Sleeve"),
    "neckline": _("Neckline"),
    "hem": _("Hem"),
    "comfort": _("Comfort"),
    "warmth": _("Warmth"),
    "waterproof": _("Waterproof"),
    "picture": _("Picture file"),
    "source_url": _("Link"),
    "notes": _("Notes"),
    "id": _("Wearly id"),
}

SUBJECTS = {
    "items": ngettext_lazy("%d piece", "%d pieces"),
    "wears": ngettext_lazy("%d worn outfit", "%d worn outfits"),
    "wear_counts": ngettext_lazy("%d wear count", "%d wear counts"),
    "outfits": ngettext_lazy("%d saved outfit", "%d saved outfits"),
    "wishes": ngettext_lazy("%d wish", "%d wishes"),
    "stores": ngettext_lazy("%d store", "%d stores"),
    "trips": ngettext_lazy("%d trip", "%d trips"),
    "calendars": ngettext_lazy("%d calendar", "%d calendars"),
    "events": ngettext_lazy("%d event", "%d events"),
    "routine": ngettext_lazy("%d weekly event", "%d weekly events"),
}


def word_counts(counts: Mapping[str, int]) -> list[str]:
    """Such as "40 pieces" and "1 trip"."""
    return [words % counts[subject] for subject, words in SUBJECTS.items() if subject in counts]
