"""The fields that a photo left in doubt, each with the answers that one tap can give."""

from dataclasses import dataclass
from math import dist

from PIL import ImageColor

from wardrobe.models import Item
from wardrobe.queries.review import list_next_best
from wardrobe.vision.findings import Field
from wardrobe.vocabulary.lookup import Vocabulary

COLOR_CHOICES = 5


@dataclass(frozen=True, kw_only=True)
class Choice:
    value: str
    label: str
    hex: str = ""


def list_doubtful_fields(item: Item) -> list[Field]:
    """A doubt ends when the person sets the field. Choosing a kind settles the type too."""
    if item.cover is None:
        return []
    settled = {*item.set_by_person, *([Field.TYPE] if item.is_identified_by_person else [])}
    return [name for name in Field if name in item.cover.doubtful_fields and name not in settled]


def list_choices(item: Item, *, field: Field, vocabulary: Vocabulary) -> list[Choice]:
    """The best guess comes first."""
    if field == Field.COLOR:
        return _list_colors(item, vocabulary=vocabulary)
    if field == Field.KIND:
        kinds = [vocabulary.find_kind(item.kind), *list_next_best(item, vocabulary=vocabulary)]
        return [Choice(value=kind.name, label=kind.label) for kind in kinds if kind]
    guess = item.cover.attributes.get(field) if item.cover else None
    return [_offer(guess["value"])] if guess else []


def _list_colors(item: Item, *, vocabulary: Vocabulary) -> list[Choice]:
    """The colours found, then the nearest shade of each other basic colour: navy beside black."""
    found = item.cover.colors if item.cover else []
    if not found:
        return []
    seen = ImageColor.getrgb(found[0]["hex"])
    choices = [_offer(color["name"], hex=color["hex"]) for color in found]
    basics = {color["basic"] for color in found}
    for color in sorted(
        vocabulary.colors, key=lambda each: dist(seen, ImageColor.getrgb(each.hex))
    ):
        if color.basic not in basics:
            basics.add(color.basic)
            choices.append(_offer(color.name, hex=color.hex))
    return choices[:COLOR_CHOICES]


def _offer(value: str, *, hex: str = "") -> Choice:
    return Choice(value=value, label=value.replace("_", " ").capitalize(), hex=hex)
