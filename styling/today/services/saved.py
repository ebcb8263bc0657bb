"""Saves, changes and deletes outfits."""

import uuid
from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Closet
from accounts.retries import find_retried
from styling import engine
from styling.today.models import SavedOutfit
from styling.today.queries.request import build_request, load_stock
from styling.today.queries.saved import find_saved_with
from wardrobe.models import Item
from wardrobe.queries.items import find_items


def save_outfit(
    *,
    closet: Closet,
    item_ids: Sequence[uuid.UUID | str],
    name: str = "",
    occasion: str = "",
    uid: uuid.UUID | None = None,
    even_in_bin: bool = False,
) -> tuple[SavedOutfit, bool]:
    """Return the outfit, and whether it is new: the same pieces are saved only once."""
    with closet.lock():
        if retried := find_retried(SavedOutfit, closet=closet, uid=uid):
            return retried, False
        items = _check_outfit(find_items(closet, item_ids, even_in_bin=even_in_bin))
        if same := find_saved_with(closet, _list_ids(items)):
            return revise_outfit(outfit=same, name=name or None), False
        outfit = SavedOutfit(closet=closet, uid=uid or uuid.uuid4(), name=name, occasion=occasion)
        outfit.save()
        outfit.items.set(items)
    return outfit, True


def revise_outfit(
    *,
    outfit: SavedOutfit,
    item_ids: Sequence[uuid.UUID | str] | None = None,
    name: str | None = None,
    occasion: str | None = None,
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
        outfit.name = outfit.name if name is None else name
        outfit.occasion = outfit.occasion if occasion is None else occasion
        outfit.save()
    return outfit


def delete_outfit(*, outfit: SavedOutfit) -> None:
    with outfit.closet.lock():
        outfit.delete()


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


def _list_ids(items: Sequence[Item]) -> list[str]:
    return [str(item.uid) for item in items]
