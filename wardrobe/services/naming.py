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
    # A first letter that stands alone, as in T-shirt, stays a capital.
    noun = kind.label if kind.label[1:2] == "-" else kind.label[:1].lower() + kind.label[1:]
    pattern = "" if item.pattern == Pattern.SOLID else item.pattern
    name = " ".join(word for word in (item.color, pattern, noun) if word)
    return name[0].upper() + name[1:]
