"""Items for tests."""

from wardrobe.services.items import add_item


def add(closet, name, **fields):
    """Add an item. Its kind is the last word of its name unless a type or kind is given."""
    if "type" not in fields:
        fields.setdefault("kind", name.split()[-1])
    item, _ = add_item(closet=closet, changes={"name": name, **fields})
    return item
