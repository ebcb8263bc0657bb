"""Changes many items at once, all or none, with one Undo."""

import json
from collections.abc import Mapping, Sequence
from datetime import timedelta
from decimal import Decimal
from typing import Any

from django.core.exceptions import ValidationError
from django.core.serializers.json import DjangoJSONEncoder
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Closet
from wardrobe.models import BulkChange, Item, Wash
from wardrobe.queries.items import list_items
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.edits import Edit, note_edit
from wardrobe.services.items import Changes, amend_item
from wardrobe.services.room import ItemRoom
from wardrobe.vocabulary.terms import Availability

MAX_ITEMS = 5000
UNDO_LIFE = timedelta(days=1)
# Besides an item's own fields, a change may have this one.
IS_BINNED = "is_binned"

_UNTRACKED = {"id", "closet", "uid", "created_at", "change", "cover", "last_edits"}
_TRACKED = {each.name: each for each in Item._meta.concrete_fields if each.name not in _UNTRACKED}
_A_MOVE = {"availability", "place"}
_AS_EDITED = {"colors": "color"}
# These follow from an edit. Nobody makes one of them.
_BOOKKEEPING = {"set_by_person", "classification_status"}


def change_items(*, closet: Closet, changes: Mapping[int, Changes]) -> BulkChange:
    """`changes` are by primary key. The result names only the items that did change."""
    if len(changes) > MAX_ITEMS:
        raise ValidationError({"ids": _("Change %d pieces at a time at most.") % MAX_ITEMS})
    with closet.lock():
        items = list(list_items(closet).filter(pk__in=list(changes)))
        if len(items) < len(changes):
            raise ValidationError({"ids": _("One of these pieces has just gone to the bin.")})
        vocabulary, edit, before = load_vocabulary(closet), Edit(), {}
        for item in items:
            own, former = dict(changes[item.pk]), _write_values(item)
            if own.get("availability") == item.availability and own.keys() <= _A_MOVE:
                del own["availability"]
            if own.pop(IS_BINNED, False):
                note_edit(item, names=["binned_at"], edit=edit)
                item.binned_at = edit.at
            try:
                vocabulary = amend_item(item, changes=own, edit=edit, vocabulary=vocabulary)
            except ValidationError as error:
                problem = {"name": item.name, "cause": " ".join(error.messages)}
                raise ValidationError({"set": _("“%(name)s”: %(cause)s") % problem}) from error
            now = _write_values(item)
            if differences := {n: [former[n], now[n]] for n in now if former[n] != now[n]}:
                before[str(item.uid)] = differences
        changed = [item for item in items if str(item.uid) in before]
        _save(closet, changed, names={name for each in before.values() for name in each})
        _wash(closet, [item for item in changed if _left_basket(before[str(item.uid)])])
        BulkChange.objects.of(closet).filter(created_at__lt=timezone.now() - UNDO_LIFE).delete()
        return BulkChange.objects.create(closet=closet, before=before)


def undo_change(*, change: BulkChange) -> int:
    """Return how many items changed back. A field that has been changed again since stays."""
    closet = change.closet
    if change.created_at < timezone.now() - UNDO_LIFE:
        raise ValidationError(_("A change to many pieces can be undone for one day only."))
    with closet.lock():
        before = BulkChange.objects.find(closet, change.uid).before
        items = list(Item.objects.of(closet).filter(uid__in=list(before)))
        restored, edit = {}, Edit()
        for item in items:
            now, differences = _write_values(item), before[str(item.uid)]
            names = [name for name, (_former, given) in differences.items() if now[name] == given]
            edited = [_AS_EDITED.get(name, name) for name in names if name not in _BOOKKEEPING]
            note_edit(item, names=edited, edit=edit)
            for name in names:
                setattr(item, name, _TRACKED[name].to_python(differences[name][0]))
            restored[item] = {name: differences[name] for name in names}
        ItemRoom(closet).take(sum("binned_at" in each for each in restored.values()))
        changed = [item for item in items if restored[item]]
        _save(closet, changed, names={name for each in restored.values() for name in each})
        unwashed = [item for item in changed if _left_basket(restored[item])]
        washes = Wash.objects.of(closet).filter(item__in=unwashed)
        Wash.delete_all(
            closet,
            washes.filter(date__gte=change.created_at.astimezone(closet.profile.zone).date()),
        )
        change.delete()
    return len(changed)


def _write_values(item: Item) -> dict[str, Any]:
    """As JSON gives them back, which is how they are compared."""
    values = {name: getattr(item, name) for name in _TRACKED}
    values |= {name: f"{value:.2f}" for name, value in values.items() if isinstance(value, Decimal)}
    written: dict[str, Any] = json.loads(json.dumps(values, cls=DjangoJSONEncoder))
    return written


def _save(closet: Closet, items: Sequence[Item], *, names: set[str]) -> None:
    Item.save_all(closet, items, fields=[*sorted(names), "last_edits"])


def _left_basket(differences: Mapping[str, Any]) -> bool:
    return differences.get("availability") == [Availability.IN_LAUNDRY, Availability.AVAILABLE]


def _wash(closet: Closet, items: Sequence[Item]) -> None:
    today = closet.profile.today
    washed = set(Wash.objects.of(closet).filter(date=today).values_list("item", flat=True))
    washes = [Wash(closet=closet, item=item, date=today) for item in items if item.pk not in washed]
    Wash.create_all(closet, washes)
