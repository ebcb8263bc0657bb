"""Turns the words that describe one garment into an item's values, as the API would check them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from shopping.links import complete_link
from transfer.entries import INVALID, MAX_WEARS, Entry, make_storable
from transfer.reading.sheets import dates
from transfer.reading.sheets.columns import DATES, FIELDS, PRICES
from transfer.reading.sheets.words import find_meaning
from wardrobe.api.items import ItemSerializer
from wardrobe.models import MAX_NOTES, MAX_QUANTITY
from wardrobe.services.items import can_be, find_meant_kind
from wardrobe.vocabulary.lookup import PLAIN_KINDS, Kind, Vocabulary
from wardrobe.vocabulary.terms import Availability, ItemType, Parting, split_words
from wearly_lib import prices

_NOTHING = re.compile(r"[-–—?]+|#?n/a|n\.a\.?|null|nil|none|nan|unknown|\\N", re.IGNORECASE)
_LIST_SEPARATOR = re.compile(r"\s*(?:[,;|/\n]|\s[&+]\s|\sand\s)\s*")
_CLOSED_SETS = frozenset({"formality", "availability", "sleeve", "neckline", "hem", "parted_as"})
_CODED = frozenset({*PRICES, *DATES, "currency", "tags", "earlier_wears", "warmth", "quantity"})
# Under these headings, "no" is not a borrower's name or something to mend.
_DENIABLE = frozenset({"lent_to", "repair", "parted_as"})
_TICKS = re.compile("[*★⭐♥❤✓✔✅☑\ufe0f]+")
_COUNTED = re.compile(r"[x×]? ?(\d+) ?(?:[x×]|pcs?\.?|pieces?|pairs?)?", re.IGNORECASE)
_READ_APART = frozenset({"type", "kind", "id", "picture"})
_LONGEST_WORD = 200
_PLAIN = frozenset(name for name, _slot in PLAIN_KINDS.values())
# Kinds that people also use as categories: a "Raincoat" under "Coat" is a raincoat.
_BROAD = _PLAIN | {"shirt", "coat", "sweater", "shorts", "boots", "hat", "bag"}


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
            "archived": serializers.BooleanField(),
        }
    )

    def fill(self, entry: Entry, cells: Mapping[str, str], *, groups: Sequence[str] = ()) -> None:
        """Set the entry's values. Its only problem can be that nothing says what the garment is.

        `groups` are the titles that it stands under. With a picture, a type can wait for that.
        """
        said = {name: text for name, text in cells.items() if not _says_nothing(name, text)}
        keep_in_notes(entry, "", said.pop("notes", ""))
        if "currency" in said and not self._try("currency", said=said, entry=entry):
            # Without it, the price would be taken for one in the person's own currency.
            keep_in_notes(entry, FIELDS["price"], said.pop("price", ""))
        for name in sorted(said.keys() - _READ_APART - {"currency"}):
            self._try(name, said=said, entry=entry)
        _settle_parting(entry, status=said.get("availability", ""))
        if "name" in said:
            entry.values.setdefault("name", make_storable(said["name"], length=_LONGEST_WORD))
        if said.keys() & {"name", "color", "brand"} and not said.keys() & {"type", "kind"}:
            said |= self._read_groups(groups, name=said.get("name", ""))
        self._identify(said, entry=entry)

    def _try(self, name: str, *, said: Mapping[str, str], entry: Entry) -> bool:
        try:
            # A price's own sign gives way to the currency column, which is read first.
            entry.values = self._read(name, said=said, entry=entry) | entry.values
        except INVALID:
            _set_aside(entry, name, said[name])
            return False
        return True

    def _read(self, name: str, *, said: Mapping[str, str], entry: Entry) -> dict[str, Any]:
        text = " ".join(said[name].split())
        if name in _CODED:
            # Full-width digits and letters, as East Asian keyboards type them.
            text = unicodedata.normalize("NFKC", text)
        if name in PRICES:
            stated = entry.values.get("currency")
            likely = tuple(filter(None, (stated, self.currency, self.home_currency)))
            amount, code = prices.read_price(text, mark=self.decimal_mark, likely=likely)
            if name == "sold_for" and code and code != (stated or code):
                # A piece has one currency, which is its price's.
                raise serializers.ValidationError(code)
            if text.isalpha():
                keep_in_notes(entry, FIELDS[name], text)
                entry.notes.append(_("The price “%s” was read as 0, and kept in the notes.") % text)
            currency = {"currency": code or self.currency} if code or self.currency else {}
            return {name: self._fields[name].run_validation(amount), **currency}
        value = self._fields[name].run_validation(self._translate(name, text))
        if name == "archived":
            return {"availability": Availability.STORED.value} if value else {}
        return {name: value}

    def _translate(self, name: str, text: str) -> object:
        if name in _CLOSED_SETS:
            is_gone = name == "availability" and find_meaning(text, group="parted_as")
            return Availability.RETIRED.value if is_gone else find_meaning(text, group=name) or text
        if isinstance(self._fields[name], serializers.BooleanField):
            is_ticked = _TICKS.fullmatch(text) or find_meaning(text, group="headings") == name
            return bool(is_ticked) or find_meaning(text, group="flag") or text
        if name in DATES:
            return dates.read_date(text, order=self.date_order)
        match name:
            case "quantity" if counted := _COUNTED.fullmatch(text):
                return counted[1]
            case "season":
                return [find_meaning(each, group=name) or each for each in split_list(text)]
            case "tags":
                return split_list(text)
            case "color":
                return "/".join(split_list(text.replace("_", " ")))
            case "currency":
                return prices.find_currency(text, likely=(self.home_currency,)) or text
            case "source_url":
                return complete_link(text)
        return text

    def _read_groups(self, groups: Sequence[str], *, name: str) -> dict[str, str]:
        """A title such as "Shoes" stands for a type cell, unless the name plainly says otherwise.

        "Black boots" are no trousers, but "Boot cut" may be.
        """
        vocabulary, words = self.vocabulary, split_words(name[:_LONGEST_WORD])
        plain = words and vocabulary.find_kind(words[-1]) and vocabulary.spot_kind(" ".join(words))
        for title in groups:
            found = find_meaning(title, group="type")
            # "Shoes and bags" does not say which.
            kind = vocabulary.spot_kind(title) if len(split_list(title)) == 1 else None
            if type := ItemType(found) if found else kind and kind.type:
                fits = not plain or can_be(plain, type=type)
                return {"type": title} if fits or (kind and not kind.is_daywear) else {}
        return {}

    def _identify(self, said: Mapping[str, str], *, entry: Entry) -> None:
        """People put a type, a kind or their own word in either column, or in the name alone."""
        vocabulary = self.vocabulary
        words = {name: said[name][:_LONGEST_WORD] for name in ("kind", "type") if name in said}
        types = {
            n: found for n, word in words.items() if (found := find_meaning(word, group="type"))
        }
        type = next((ItemType(each) for each in reversed(types.values())), None)
        named = vocabulary.spot_kind(said.get("name", "")[:_LONGEST_WORD])
        finer = {name: word for name, word in words.items() if name not in types}
        for column, word in finer.items():
            meant = find_meant_kind(word, type=type, vocabulary=vocabulary)
            if kind := meant or vocabulary.spot_kind(word):
                if type and not can_be(kind, type=type):
                    type = None
                    _set_aside(entry, "type", said[next(reversed(types))])
                # A row with an id is a piece's own record, and its kind stands.
                is_heading = column == "type" and word.lower() != kind.name
                if named and "id" not in said and _says_more(named, kind, is_heading=is_heading):
                    kind = named
                entry.values |= {"type": str(type or kind.type), "kind": kind.name}
                return
        if type:
            entry.values["type"] = str(type)
            for word in list(finer.values())[:1]:
                self._try("kind", said={"kind": word}, entry=entry)
        elif named or entry.files:
            entry.values |= {"type": str(named.type)} if named else {}
            for column, word in finer.items():
                _set_aside(entry, column, word)
        else:
            cause = (
                _("“%s” is not a type.") % [*words.values()][-1] if words else _("It has no type.")
            )
            entry.problem = f"{cause} {_('Use one of: %s.') % ', '.join(ItemType)}"


def _says_nothing(name: str, text: str) -> bool:
    return is_blank(text) or (name in _DENIABLE and find_meaning(text, group="flag") == "false")


def _settle_parting(entry: Entry, *, status: str) -> None:
    """A status such as "Sold" says how a piece left. So does what it fetched, if that is not 0."""
    values = entry.values
    if parting := find_meaning(status, group="parted_as"):
        values.setdefault("parted_as", parting)
    elif values.get("sold_for") and (not status or values.get("availability") == "retired"):
        values.setdefault("parted_as", Parting.SOLD.value)
    if "parted_as" not in values and not values.get("sold_for"):
        values.pop("sold_for", None)
    if not status and values.keys() & {"parted_as", "parted_on"}:
        values["availability"] = Availability.RETIRED.value


def _says_more(named: Kind, stated: Kind, *, is_heading: bool) -> bool:
    """Under "Jacket" or "Jackets", a "Denim jacket" says more than its category."""
    if named.name in _PLAIN or not can_be(named, type=stated.type):
        return False
    if not stated.is_daywear:
        return not named.is_daywear
    return stated.name in _BROAD or (is_heading and named.name not in _BROAD)


def keep_in_notes(entry: Entry, label: object, text: str) -> None:
    """Add a line such as "Price: about 30"."""
    if text:
        line = f"{label}: {text}" if label else text
        notes = "\n".join(filter(None, (entry.values.get("notes"), line)))
        entry.values["notes"] = make_storable(notes, length=MAX_NOTES)
        if len(notes) > MAX_NOTES:
            entry.notes.append(_("Its notes were cut to %d characters.") % MAX_NOTES)


def _set_aside(entry: Entry, name: str, text: str) -> None:
    causes = {
        "price": _("“%s” is not a price in a known currency, such as 49.90 EUR."),
        "currency": _("“%s” is not a currency, such as EUR, so the price was not read either."),
        "sold_for": _("“%s” is not an amount in the currency of the piece’s price."),
        **dict.fromkeys(DATES, _("“%s” is not a full date, such as 2024-03-25.")),
        "earlier_wears": _("“%s” is not a number of wears."),
        "quantity": _("“%%s” is not a quantity from 1 to %d.") % MAX_QUANTITY,
        "source_url": _("“%s” is not a web link."),
        "type": _("“%s” is not a type that Wearly knows for this piece."),
        "name": _("The name “%s…” is too long, and was shortened."),
    }
    cause = causes.get(name, _("%(field)s cannot be “%%s”.") % {"field": FIELDS[name]})
    keep_in_notes(entry, FIELDS[name], text)
    entry.notes.append(f"{cause % text[:40]} {_('It was kept in the notes.')}")


def is_blank(text: str) -> bool:
    return not text or bool(_NOTHING.fullmatch(text))


def split_list(text: str) -> list[str]:
    parts = (part.strip("[]{}'\"#. ") for part in _LIST_SEPARATOR.split(text))
    return [part for part in parts if part]
