"""Gives underwear, nightwear and swimwear their kinds, and frees shared kinds from own ones."""

from typing import Any

from django.db import migrations

from wardrobe.vocabulary.entries import add_place
from wardrobe.vocabulary.shipped import load_shipped_vocabulary
from wardrobe.vocabulary.terms import ItemType, Slot

# Devices hear of these changes through the vocabulary's token, which every migration renews.


def infer_again(apps: Any, schema_editor: Any) -> None:
    """Boxer shorts were taken for shorts. A kind that the person chose stays."""
    items, vocabulary = apps.get_model("wardrobe", "Item").objects, load_shipped_vocabulary()
    rows = items.exclude(type="").values_list("pk", "name", "type", "set_by_person")
    for pk, name, type, chosen in list(rows):
        kind = vocabulary.infer_kind(name=name, type=ItemType(type))
        if "kind" not in chosen and not kind.is_daywear:
            items.filter(pk=pk).update(kind=kind.name)


def rename_own_kinds(apps: Any, schema_editor: Any) -> None:
    """An own "shirt", worn as a jacket, hid the shared one. Its items are those of its type."""
    items = apps.get_model("wardrobe", "Item").objects
    kinds = apps.get_model("wardrobe", "CustomKind").objects
    for shared in (each for each in load_shipped_vocabulary().kinds if not each.is_private):
        for own in list(kinds.filter(name=shared.name).exclude(slot=shared.slot)):
            own.name = add_place(own.name, Slot(own.slot))
            if not kinds.filter(closet_id=own.closet_id, name=own.name).exists():
                own.save(update_fields=["name"])
                alike = items.filter(closet_id=own.closet_id, kind=shared.name, type=own.type)
                alike.update(kind=own.name)


class Migration(migrations.Migration):
    dependencies = [("wardrobe", "0006_last_edits")]

    operations = [
        migrations.RunPython(infer_again, migrations.RunPython.noop),
        migrations.RunPython(rename_own_kinds, migrations.RunPython.noop),
    ]
