"""Names an item and fills it in from its cover photo, never over what the person has said."""

from django.utils.translation import gettext as _

from wardrobe.models import Item
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.vision.findings import ATTRIBUTES, Field
from wardrobe.vocabulary.lookup import Kind, Vocabulary, derive_tags, drop_place
from wardrobe.vocabulary.terms import Formality, ItemType, Occasion, Pattern, Slot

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


_SLEEVELESS_SLOTS = frozenset({Slot.LOWER, Slot.SHOES, Slot.ACCESSORY})
_FREE_TEXT = frozenset({Field.FABRIC, Field.TRAITS})


def apply_guess(item: Item) -> None:
    """Take the likeliest kind that agrees with the person, and the attributes that go with it."""
    vocabulary = load_vocabulary(item.closet)
    if item.cover and Field.KIND not in item.set_by_person:
        is_typed = Field.TYPE in item.set_by_person
        fitting = [each for each in item.cover.guesses if not is_typed or each["type"] == item.type]
        if fitting:
            item.type, item.kind = fitting[0]["type"], fitting[0]["kind"]
            # No photo is taken for underwear, so only the name can say so.
            named = vocabulary.infer_kind(name=item.name, type=ItemType(item.type))
            if "name" in item.set_by_person and not named.is_daywear:
                item.kind = named.name
    apply_attributes(item, vocabulary=vocabulary)


def apply_attributes(item: Item, *, vocabulary: Vocabulary) -> None:
    """Run again whenever the kind changes, so that boots never keep a jumper's sleeves."""
    photo, kind = item.cover, vocabulary.find_kind(item.kind)
    if not (photo and photo.guesses and kind):
        return
    sure = {
        name: guess["value"].replace("_", " ") if name in _FREE_TEXT else guess["value"]
        for name, guess in photo.attributes.items()
        if name not in photo.doubtful_fields
    }
    is_as_guessed = photo.guesses[0]["type"] == item.type
    formality = Formality(sure.get(Field.FORMALITY, kind.formality))
    fits = {
        Field.PATTERN: True,
        Field.SLEEVE: kind.slot not in _SLEEVELESS_SLOTS,
        Field.NECKLINE: is_as_guessed,
        # Dungarees that were taken for a dress keep their own length.
        Field.HEM: photo.guesses[0]["kind"] == kind.name or (is_as_guessed and kind.hem is None),
        Field.STYLE: is_as_guessed,
        Field.FABRIC: True,
        Field.TRAITS: photo.guesses[0]["kind"] == kind.name,
        Field.FORMALITY: is_as_guessed and _keeps_occasions(kind, formality=formality),
    }
    for name in ATTRIBUTES:
        if name not in item.set_by_person:
            setattr(item, name, sure.get(name, "") if fits[name] else "")


def save_from_cover(item: Item) -> None:
    """Save the item with its cover's colours, and the name that follows from them."""
    if item.cover and item.cover.colors and Field.COLOR not in item.set_by_person:
        item.colors = item.cover.colors
    if "name" not in item.set_by_person:
        item.name = compose_name(item, vocabulary=load_vocabulary(item.closet))
    item.save()


def _keeps_occasions(kind: Kind, *, formality: Formality) -> bool:
    """A casual-looking shirt may be the only one that its owner has for work.

    So a guess may add occasions, and may give up only the plentiful one, casual, for another:
    that is how running shorts reach the gym.
    """
    usual = set(derive_tags(kind=kind, formality=kind.formality))
    guessed = set(derive_tags(kind=kind, formality=formality))
    spare = {Occasion.CASUAL} if guessed - usual else set()
    return usual - guessed <= spare
