"""Gives an item a readable name until its owner chooses one."""

from django.utils.translation import gettext as _

from wardrobe.models import Item
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import Pattern


def compose_name(item: Item, *, vocabulary: Vocabulary) -> str:
    """Such as "Navy striped T-shirt"."""
    kind = vocabulary.find_kind(item.kind)
    if kind is None:
        return _("New item")
    # A label that is more than its name capitalised, such as T-shirt, keeps its own spelling.
    noun = kind.name if kind.label == kind.name.capitalize() else kind.label
    pattern = "" if item.pattern == Pattern.SOLID else item.pattern
    name = " ".join(word for word in (item.color, pattern, noun) if word)
    return name[0].upper() + name[1:]
