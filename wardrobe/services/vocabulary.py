"""Changes the shared vocabulary: at an upgrade, and at the hands of staff."""

import uuid
from collections.abc import Collection, Iterable
from dataclasses import asdict
from typing import Any

from django.db import connection, transaction

from wardrobe.models import (
    ColorRow,
    CustomKind,
    Item,
    KeywordRow,
    KindRow,
    PaletteRow,
    SituationRow,
    VocabularyRevision,
    VocabularyRow,
)
from wardrobe.vocabulary.lookup import add_place, load_shipped_vocabulary
from wardrobe.vocabulary.terms import ItemType, Slot


@transaction.atomic
def install_shipped_vocabulary() -> None:
    """Make the tables match the shipped files, except where staff have curated a row."""
    if VocabularyRevision._meta.db_table not in connection.introspection.table_names():
        return
    known = set(KindRow.objects.values_list("name", flat=True))
    for table, entries in _list_shipped().items():
        _install(table, entries)
    if known and (arriving := set(KindRow.objects.values_list("name", flat=True)) - known):
        _rename_own_kinds(arriving)
        _infer_again(arriving)
    _announce_change()


@transaction.atomic
def curate_row(row: VocabularyRow) -> None:
    row.curated = True
    row.save()
    _announce_change()


@transaction.atomic
def delete_row(row: VocabularyRow) -> None:
    row.delete()
    _announce_change()


@transaction.atomic
def restore_row(row: VocabularyRow) -> bool:
    """Undo all curation, so that upgrades apply again. Return whether the row is a shipped one."""
    if (entry := find_shipped_entry(row)) is None:
        return False
    shipped = _build_row(type(row), entry)
    shipped.pk = row.pk
    shipped.save()
    _announce_change()
    return True


def find_shipped_entry(row: VocabularyRow) -> object | None:
    entries = _list_shipped()[type(row)]
    return next((each for each in entries if getattr(each, row.KEY) == str(row)), None)


def _list_shipped() -> dict[type[VocabularyRow], Iterable[Any]]:
    shipped = load_shipped_vocabulary()
    return {
        KindRow: shipped.kinds,
        ColorRow: shipped.colors,
        PaletteRow: shipped.palettes,
        SituationRow: shipped.situations,
        KeywordRow: shipped.keywords,
    }


def _install(table: type[VocabularyRow], entries: Iterable[Any]) -> None:
    rows, key = table._default_manager, table.KEY
    curated = set(rows.filter(curated=True).values_list(key, flat=True))
    by_key = {getattr(entry, key): entry for entry in entries if getattr(entry, key) not in curated}
    rows.filter(curated=False).delete()
    rows.bulk_create(_build_row(table, entry) for entry in by_key.values())


def _rename_own_kinds(arriving: Collection[str]) -> None:
    """An own "shirt", worn as a jacket, would hide the shared one.

    Its items are those of its type, or all of that name if the shared kind is only now arriving.
    """
    for shared in (each for each in load_shipped_vocabulary().kinds if not each.is_private):
        for own in CustomKind.objects.filter(name=shared.name).exclude(slot=shared.slot):
            own.name = add_place(own.name, Slot(own.slot))
            if not CustomKind.objects.filter(closet=own.closet_id, name=own.name).exists():
                own.save(update_fields=["name"])
                alike = Item.objects.filter(closet=own.closet_id, kind=shared.name)
                if shared.name not in arriving:
                    alike = alike.filter(type=own.type)
                alike.update(kind=own.name)


def _infer_again(arriving: Collection[str]) -> None:
    """With a kind for underwear, boxer shorts stop being shorts. A kind that was chosen stays.

    Devices hear of it through the vocabulary's token, so no change number moves.
    """
    vocabulary = load_shipped_vocabulary()
    rows = Item.objects.exclude(type="").values_list("pk", "name", "type", "set_by_person")
    for pk, name, type, chosen in list(rows):
        kind = vocabulary.infer_kind(name=name, type=ItemType(type))
        if "kind" not in chosen and kind.name in arriving:
            Item.objects.filter(pk=pk).update(kind=kind.name)


def _build_row(table: type[VocabularyRow], entry: Any) -> VocabularyRow:
    return table(**{name: value for name, value in asdict(entry).items() if value is not None})


def _announce_change() -> None:
    VocabularyRevision.objects.update_or_create(pk=1, defaults={"token": uuid.uuid4()})
