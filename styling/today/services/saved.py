"""Saves, changes, deletes and brings back outfits and lookbooks."""

import uuid
from collections.abc import Collection, Iterable, Sequence
from typing import TypedDict

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Closet, Tombstone
from accounts.retries import find_retried
from styling import engine
from styling.today.models import LayoutEntry, Lookbook, SavedOutfit
from styling.today.queries.request import build_request, load_stock
from styling.today.queries.saved import find_rows, find_saved_with
from wardrobe.models import Item
from wardrobe.queries.items import find_items, list_items
from wardrobe.services.edits import note_decisions


class DeletedOutfit(TypedDict):
    """All that brings it back, as JSON."""

    id: str
    name: str
    occasion: str
    item_ids: list[str]
    layout: list[LayoutEntry]
    lookbook_ids: list[str]


class DeletedLookbook(TypedDict):
    id: str
    name: str
    outfit_ids: list[str]


def save_outfit(
    *,
    closet: Closet,
    item_ids: Sequence[uuid.UUID | str],
    name: str = "",
    occasion: str = "",
    layout: Sequence[LayoutEntry] = (),
    lookbook_ids: Collection[uuid.UUID] = (),
    uid: uuid.UUID | None = None,
    even_in_bin: bool = False,
) -> tuple[SavedOutfit, bool]:
    """Return the outfit, and whether it is new: the same pieces are saved only once."""
    with closet.lock():
        if retried := find_retried(SavedOutfit, closet=closet, uid=uid):
            return retried, False
        items = _check_outfit(find_items(closet, item_ids, even_in_bin=even_in_bin))
        lookbooks = find_rows(Lookbook, closet, lookbook_ids, field="lookbook_ids")
        if same := find_saved_with(closet, _list_ids(items)):
            _collect(same, lookbooks=[*same.lookbooks.all(), *lookbooks])
            return revise_outfit(outfit=same, name=name or None, layout=layout or None), False
        outfit = SavedOutfit(closet=closet, uid=uid or uuid.uuid4(), name=name, occasion=occasion)
        outfit.layout = _check_layout(layout, items=items)
        outfit.save()
        outfit.items.set(items)
        _collect(outfit, lookbooks=lookbooks)
    return outfit, True


def revise_outfit(
    *,
    outfit: SavedOutfit,
    item_ids: Sequence[uuid.UUID | str] | None = None,
    name: str | None = None,
    occasion: str | None = None,
    layout: Sequence[LayoutEntry] | None = None,
    lookbook_ids: Collection[uuid.UUID] | None = None,
    even_in_bin: bool = False,
) -> SavedOutfit:
    """None leaves that part as it is.

    Unless `item_ids` speaks for the bin too, a binned piece stays until another takes its place.
    """
    closet = outfit.closet
    with closet.lock():
        outfit = SavedOutfit.objects.find(closet, outfit.uid)
        if item_ids is not None:
            items = _check_outfit(find_items(closet, item_ids, even_in_bin=even_in_bin))
            items += [] if even_in_bin else _list_kept_binned(outfit, items=items)
            if find_saved_with(closet, _list_ids(items)) not in (None, outfit):
                raise ValidationError({"item_ids": _("These pieces are already a saved outfit.")})
            outfit.items.set(items)
        held = list(outfit.items.all())
        outfit.layout = (
            keep_places(outfit.layout, item_ids=_list_ids(held))
            if layout is None
            else _check_layout(layout, items=held)
        )
        if lookbook_ids is not None:
            lookbooks = find_rows(Lookbook, closet, lookbook_ids, field="lookbook_ids")
            _collect(outfit, lookbooks=lookbooks)
        outfit.name = outfit.name if name is None else name
        outfit.occasion = outfit.occasion if occasion is None else occasion
        outfit.save()
        note_decisions(closet, name_revision(outfit.uid))
    return outfit


def name_revision(uid: uuid.UUID) -> str:
    return f"saved outfit {uid}"


def keep_places(layout: Iterable[LayoutEntry], *, item_ids: Collection[str]) -> list[LayoutEntry]:
    return [each for each in layout if each["item_id"] in item_ids]


def delete_outfit(*, outfit: SavedOutfit) -> DeletedOutfit:
    with outfit.closet.lock():
        outfit = SavedOutfit.objects.find(outfit.closet, outfit.uid)
        deleted = DeletedOutfit(
            id=str(outfit.uid),
            name=outfit.name,
            occasion=outfit.occasion,
            item_ids=_list_ids(outfit.items.all()),
            layout=outfit.layout,
            lookbook_ids=_list_ids(outfit.lookbooks.all()),
        )
        _collect(outfit, lookbooks=[])
        outfit.delete()
    return deleted


def restore_outfit(*, closet: Closet, deleted: DeletedOutfit) -> SavedOutfit:
    """Under its own id, and without whatever has gone for good since."""
    with closet.lock():
        items = list_items(closet, even_in_bin=True).filter(uid__in=deleted["item_ids"])
        if not (item_ids := _list_ids(items)):
            raise ValidationError(_("Every piece of that outfit has since been deleted."))
        lookbooks = Lookbook.objects.of(closet).filter(uid__in=deleted["lookbook_ids"])
        # Pieces that were saved afresh meanwhile keep their new id, so the old one stays buried.
        is_replaced = find_saved_with(closet, item_ids)
        outfit, _is_new = save_outfit(
            closet=closet,
            uid=None if is_replaced else _unbury(SavedOutfit, closet=closet, id=deleted["id"]),
            item_ids=item_ids,
            name=deleted["name"],
            occasion=deleted["occasion"],
            layout=keep_places(deleted["layout"], item_ids=item_ids),
            lookbook_ids=[each.uid for each in lookbooks],
            even_in_bin=True,
        )
    return outfit


def add_lookbook(
    *,
    closet: Closet,
    name: str,
    outfit_ids: Collection[uuid.UUID] = (),
    uid: uuid.UUID | None = None,
) -> tuple[Lookbook, bool]:
    """Return the lookbook, and whether it is new."""
    with closet.lock():
        if retried := find_retried(Lookbook, closet=closet, uid=uid):
            return retried, False
        outfits = find_rows(SavedOutfit, closet, outfit_ids, field="outfit_ids")
        lookbook = Lookbook.objects.create(closet=closet, uid=uid or uuid.uuid4(), name=name)
        lookbook.outfits.set(outfits)
    return lookbook, True


def revise_lookbook(
    *, lookbook: Lookbook, name: str | None = None, outfit_ids: Collection[uuid.UUID] | None = None
) -> Lookbook:
    """None leaves that part as it is."""
    closet = lookbook.closet
    with closet.lock():
        lookbook = Lookbook.objects.find(closet, lookbook.uid)
        if outfit_ids is not None:
            lookbook.outfits.set(find_rows(SavedOutfit, closet, outfit_ids, field="outfit_ids"))
        lookbook.name = name or lookbook.name
        lookbook.save()
    return lookbook


def set_membership(*, lookbook: Lookbook, outfit: SavedOutfit, is_member: bool) -> None:
    closet = lookbook.closet
    with closet.lock():
        lookbook = Lookbook.objects.find(closet, lookbook.uid)
        outfit = SavedOutfit.objects.find(closet, outfit.uid)
        others = outfit.lookbooks.exclude(pk=lookbook.pk)
        _collect(outfit, lookbooks=[*others, lookbook] if is_member else others)


def delete_lookbook(*, lookbook: Lookbook) -> DeletedLookbook:
    """Its outfits stay saved."""
    with lookbook.closet.lock():
        outfit_ids = _list_ids(lookbook.outfits.all())
        lookbook.delete()
    return DeletedLookbook(id=str(lookbook.uid), name=lookbook.name, outfit_ids=outfit_ids)


def restore_lookbook(*, closet: Closet, deleted: DeletedLookbook) -> Lookbook:
    with closet.lock():
        outfits = SavedOutfit.objects.of(closet).filter(uid__in=deleted["outfit_ids"])
        lookbook, _is_new = add_lookbook(
            closet=closet,
            uid=_unbury(Lookbook, closet=closet, id=deleted["id"]),
            name=deleted["name"],
            outfit_ids=[each.uid for each in outfits],
        )
    return lookbook


def _unbury(table: type[SavedOutfit | Lookbook], *, closet: Closet, id: str) -> uuid.UUID:
    Tombstone.objects.filter(closet=closet, table=table._meta.label_lower, uid=id).delete()
    return uuid.UUID(id)


def _collect(outfit: SavedOutfit, *, lookbooks: Iterable[Lookbook]) -> None:
    """Devices learn of a membership from the lookbook, so each one that changes is saved."""
    wanted = set(lookbooks)
    for lookbook in wanted ^ set(outfit.lookbooks.all()):
        lookbook.save()
    outfit.lookbooks.set(wanted)


def _check_layout(layout: Sequence[LayoutEntry], *, items: Sequence[Item]) -> list[LayoutEntry]:
    placed = [each["item_id"] for each in layout]
    if len(set(placed) & set(_list_ids(items))) < len(placed):
        raise ValidationError({"layout": _("Place only this outfit’s pieces, and each only once.")})
    return list(layout)


def _check_outfit(items: list[Item]) -> list[Item]:
    if not items:
        raise ValidationError({"item_ids": _("Choose at least one piece.")})
    return items


def _list_kept_binned(outfit: SavedOutfit, *, items: Sequence[Item]) -> list[Item]:
    """Those whose place none of the new pieces takes."""
    held, stock = list(outfit.items.all()), load_stock(outfit.closet)
    new = [piece for each in items if each not in held and (piece := stock.by_key.get(each.pk))]
    trial = engine.Trial(build_request(outfit.closet, on=outfit.closet.profile.today))
    return [
        each
        for each in held
        if (binned := stock.binned.get(each.pk))
        and not any(trial.are_rivals(piece, binned) for piece in new)
    ]


def _list_ids(rows: Iterable[Item | SavedOutfit | Lookbook]) -> list[str]:
    return [str(row.uid) for row in rows]
