"""What the pages call an import's subjects."""

from collections.abc import Mapping

from django.utils.translation import ngettext_lazy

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
