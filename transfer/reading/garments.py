"""Turns the words that describe one garment into an item's values, as the API would check them."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from rest_framework import serializers

from shopping.links import complete_link
from transfer.entries import INVALID, Entry, explain
from transfer.limits import MAX_WEARS
from transfer.reading.sheets import dates, prices
from transfer.reading.sheets.words import find_meaning
from wardrobe.api.item_shape import ItemSerializer
from wardrobe.services.kinds import can_be
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import ItemType

_NOTHING = re.compile(r"[-–—?]+|#?n/a|n\.a\.?|null|nil|none|nan|unknown|\\N", re.IGNORECASE)
_LIST_SEPARATOR = re.compile(r"\s*(?:[,;|/\n]|\s[&+]\s|\sand\s)\s*")
_CLOSED_SETS = frozenset({"formality", "availability", "sleeve", "neckline", "hem", "waterproof"})
_CODED = frozenset({"price", "currency", "purchased_on", "tags", "earlier_wears", "warmth"})
_READ_APART = frozenset({"type", "kind", "id", "picture"})
_LONGEST_WORD = 200


@dataclass(frozen=True, kw_only=True)
class GarmentReader:
    """`currency` is the whole sheet's, and `home_currency` only settles which dollar `$` is."""

    vocabulary: Vocabulary
    date_order: dates.DateOrder | None = None
    decimal_mark: prices.DecimalMark | None = None
    currency: str = ""
    home_currency: str = ""
    _fields: Mapping[str, Any] = field(
        default_factory=lambda: {
            **ItemSerializer().fields,
            "earlier_wears": serializers.IntegerField(min_value=0, max_value=MAX_WEARS),
        }
    )

    def fill(self, entry: Entry, cells: Mapping[str, str]) -> None:
        """Set the entry's values, or its problem. With a picture, a type can wait for that."""
        said = {name: text for name, text in cells.items() if not is_blank(text)}
        problems = []
        # In this order a price's own sign gives way to the currency column.
        for name in sorted(said.keys() - _READ_APART, key=lambda name: (name == "currency", name)):
            try:
                entry.values |= self._read(name, said=said, notes=entry.notes)
            except INVALID as error:
                problems.append(_name_cause(name, text=said[name], cause=explain(error)))
        try:
            entry.values |= self._identify(said, entry=entry)
        except INVALID as error:
            problems.append(explain(error))
        if "name" in cells and "name" not in said and not entry.files:
            problems = [_("It has no name.")]
        entry.problem = " ".join(problems)

    def _read(self, name: str, *, said: Mapping[str, str], notes: list[str]) -> dict[str, Any]:
        text = said[name] if name == "notes" else " ".join(said[name].split())
        if name in _CODED:
            # Full-width digits and letters, as East Asian keyboards type them.
            text = unicodedata.normalize("NFKC", text)
        if name == "price":
            stated = prices.find_currency(said.get("currency", ""))
            likely = tuple(filter(None, (stated, self.currency, self.home_currency)))
            amount, code = prices.read_price(text, mark=self.decimal_mark, likely=likely)
            currency = {"currency": code or self.currency} if code or self.currency else {}
            return {"price": self._fields[name].run_validation(amount), **currency}
        if name == "purchased_on" and dates.lacks_day(text):
            notes.append(_("“%s” names no day, so the purchase date is left empty.") % text)
            return {}
        return {name: self._fields[name].run_validation(self._translate(name, text))}

    def _translate(self, name: str, text: str) -> object:
        if name in _CLOSED_SETS:
            return find_meaning(text, group=name) or text
        match name:
            case "purchased_on":
                return dates.read_date(text, order=self.date_order)
            case "season":
                return [find_meaning(each, group=name) or each for each in split_list(text)]
            case "tags":
                return split_list(text)
            case "color":
                return "/".join(split_list(text))
            case "currency":
                return prices.find_currency(text, likely=(self.home_currency,)) or text
            case "source_url":
                return complete_link(text)
        return text

    def _identify(self, said: Mapping[str, str], *, entry: Entry) -> dict[str, str]:
        """People put a type, a kind or their own word in either column, or in the name alone."""
        vocabulary = self.vocabulary
        words = [said[name][:_LONGEST_WORD] for name in ("kind", "type") if name in said]
        types = {word: found for word in words if (found := find_meaning(word, group="type"))}
        kinds = {word: vocabulary.find_kind(word) or vocabulary.spot_kind(word) for word in words}
        type = next((ItemType(each) for each in reversed(types.values())), None)
        named = vocabulary.spot_kind(said.get("name", "")[:_LONGEST_WORD])
        finer = [word for word in words if word not in types]
        if kind := next(filter(None, map(kinds.get, finer)), None):
            if type and not can_be(kind, type=type):
                problem = _("The kind “%(kind)s” belongs to the type %(own)s, not %(type)s.")
                raise ValidationError(problem % {"kind": kind.name, "own": kind.type, "type": type})
            # Under "Jackets", a "Denim jacket" says more than its heading.
            is_heading = "kind" not in said and finer[0].lower() != kind.name
            kind = named if is_heading and named and named.type == kind.type else kind
            return {"type": str(type or kind.type), "kind": kind.name}
        if type:
            own = {"kind": self._fields["kind"].run_validation(finer[0])} if finer else {}
            return {"type": str(type), **own}
        if named and words:
            note = _("Wearly does not know the type “%(word)s”, and went by the name: %(type)s.")
            entry.notes.append(note % {"word": words[-1], "type": named.type})
        if named or entry.files:
            return {"type": str(named.type)} if named else {}
        cause = _("“%s” is not a type.") % words[-1] if words else _("It has no type.")
        raise ValidationError(f"{cause} {_('Use one of: %s.') % ', '.join(ItemType)}")


def is_blank(text: str) -> bool:
    return not text or bool(_NOTHING.fullmatch(text))


def split_list(text: str) -> list[str]:
    parts = (part.strip("[]'\"#. ") for part in _LIST_SEPARATOR.split(text))
    return [part for part in parts if part]


def _name_cause(name: str, *, text: str, cause: str) -> str:
    label = name.replace("_", " ").capitalize()
    return f"{label}: {cause}" if "“" in cause else f"{label} “{text[:40]}”: {cause}"
