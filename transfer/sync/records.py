"""The tables that a device follows, and each row as a record."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db.models import Prefetch, QuerySet

from accounts.models import Closet, Profile, SyncedRow
from styling.models import Choice, PackingEntry, PickedWeather, Rejection, SavedOutfit, Trip
from wardrobe.models import BasketEntry, Item, Wash, Wear
from wardrobe.queries.items import Described, describe_items

Record = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Table:
    """`columns` go as they are stored, and each of `links` as the id of the row that it names."""

    name: str
    model: type[SyncedRow]
    columns: str = ""
    links: tuple[str, ...] = ()
    prefetched: tuple[Prefetch[Any], ...] = ()
    derive: Callable[[Closet, Sequence[Any]], Sequence[Record]] = field(
        default=lambda closet, rows: [{}] * len(rows)
    )

    def list_rows(self, closet: Closet) -> QuerySet[Any]:
        rows: QuerySet[Any] = self.model._default_manager.filter(closet=closet)
        # With no names, `select_related` would follow every link.
        rows = rows.select_related(*self.links) if self.links else rows
        return rows.prefetch_related(*self.prefetched)

    def write(self, closet: Closet, rows: Sequence[Any]) -> list[Record]:
        names = ["change", "created_at", *self.columns.split()]
        return [
            {
                "table": self.name,
                "id": str(row.uid),
                **write_values({name: getattr(row, name) for name in names}),
                **{f"{name}_id": _write_id(getattr(row, name)) for name in self.links},
                **derived,
            }
            for row, derived in zip(rows, self.derive(closet, rows), strict=True)
        ]


def write_values(values: Mapping[str, Any]) -> Record:
    return {name: _write_value(value) for name, value in values.items()}


def _write_value(value: Any) -> Any:
    match value:
        case "":
            return None
        case datetime():
            # Always as long, so that moments sort as text.
            return value.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ")
        case date() | UUID() | Decimal():
            return str(value)
    return value


def _write_id(row: Any) -> str | None:
    return str(row.uid) if row else None


def _derive_items(closet: Closet, items: Sequence[Item]) -> list[Record]:
    return [_derive_item(each) for each in describe_items(closet, items)]


def _derive_item(described: Described) -> Record:
    item, kind = described.item, described.kind
    stored = {name: getattr(item, name) for name in ("formality", "season", "tags")}
    edited_at = {
        name: datetime.fromtimestamp(last["at"], UTC) for name, last in item.last_edits.items()
    }
    return write_values(
        {
            "slot": kind and kind.slot,
            "color": item.color,
            "formality": described.formality,
            "season": list(described.season),
            "tags": list(described.tags),
            "stored": write_values(stored),
            "edited_at": write_values(edited_at),
            "wash_limit": item.wears_between_washes or (kind and kind.wears_between_washes),
            "photo_id": _write_id(item.cover),
            "thumbnail_url": described.thumbnail_url,
            "image_url": described.image_url,
        }
    )


def _derive_pieces(closet: Closet, rows: Sequence[Wear | SavedOutfit]) -> list[Record]:
    return [{"item_ids": sorted(str(item.uid) for item in row.items.all())} for row in rows]


_PIECES = (Prefetch("items", Item.objects.only("uid")),)

TABLES = (
    Table(
        name="profile",
        model=Profile,
        columns="""name skin_tone palette timezone place_name latitude longitude elevation units
        currency workdays dress_code body_shape preferred_fit modesty_preference comfort_needs
        style_goals highlight_features balance_areas runs cold_indoors taste_since
        shopping_suggestions tracks_laundry wash_day laundry_since laundry_tended_on""",
    ),
    Table(
        name="items",
        model=Item,
        columns="""name type kind colors availability style pattern fabric fit sleeve neckline hem
        comfort warmth waterproof wears_between_washes earlier_wears always_worn linked_id brand
        size price currency purchased_on source_url notes classification_status set_by_person
        binned_at""",
        prefetched=(Prefetch("cover"),),
        derive=_derive_items,
    ),
    Table(
        name="wears",
        model=Wear,
        columns="date occasion event",
        prefetched=_PIECES,
        derive=_derive_pieces,
    ),
    Table(name="washes", model=Wash, columns="date", links=("item",)),
    Table(name="basket_entries", model=BasketEntry, links=("item",)),
    Table(name="choices", model=Choice, columns="date key item_ids previous_ids is_locked undo"),
    Table(
        name="rejections",
        model=Rejection,
        columns="date reason beside_ids is_permanent",
        links=("item", "choice"),
    ),
    Table(name="picked_weather", model=PickedWeather, columns="date pick"),
    Table(
        name="saved_outfits",
        model=SavedOutfit,
        columns="name occasion",
        prefetched=_PIECES,
        derive=_derive_pieces,
    ),
    Table(name="trips", model=Trip, columns="place_name start end wash_on outfits removed_at"),
    Table(
        name="packing_entries",
        model=PackingEntry,
        columns="text is_packed is_own is_left_out",
        links=("trip", "item"),
    ),
)
