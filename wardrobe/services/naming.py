"""Gives an item a readable name until its owner chooses one."""

from django.utils.translation import gettext as _

from wardrobe.models import Item
from wardrobe.vocabulary.entries import drop_place
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import Pattern

# A palette needs these shades, but in a name they read as a fabric or as jargon.
_PLAINER = {
    "cool grey": "grey",
    "denim": "blue",
    "icy blue": "pale blue",
    "icy pink": "pale pink",
    "muted beige": "beige",
    "warm brown": "brown",
    "warm white": "off-white",
}


def compose_name(item: Item, *, vocabulary: Vocabulary) -> str:
    """Such as "Navy striped T-shirt"."""
    kind = vocabulary.find_kind(item.kind)
    if kind is None:
        return _("New item")
    # A first letter that stands alone, as in T-shirt, stays a capital.
    label = drop_place(kind.label)
    noun = label if label[1:2] == "-" else label[:1].lower() + label[1:]
    pattern = "" if item.pattern == Pattern.SOLID else item.pattern
    color = _PLAINER.get(item.color, item.color)
    name = " ".join(word for word in (color, pattern, noun) if word)
    return name[0].upper() + name[1:]
