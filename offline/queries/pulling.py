"""Reads one page of what has changed since a cursor, each row as a record."""

import hashlib
import re
import uuid
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from itertools import chain
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Prefetch, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Closet, Profile, SyncedRow, Tombstone
from offline.models import Checkpoint
from styling.agenda.trips import PackingEntry, Trip
from styling.today.models import Choice, Lookbook, PickedWeather, Rejection, SavedOutfit
from wardrobe.details import DETAILS
from wardrobe.models import BasketEntry, Capsule, CustomKind, Item, VocabularyRevision, Wash, Wear
from wardrobe.queries.items import Described, describe_items

# A device that has been away for longer reads the closet again, and loses nothing by it.
CHECKPOINT_LIFE = timedelta(days=90)

_WRITTEN = re.compile(r"([0-9]{1,18})\.([0-9a-f]{32})\.([0-9a-f]{8})")


@dataclass(frozen=True, kw_only=True)
class Cursor:
    position: int
    checkpoint_id: uuid.UUID
    defaults: str

    def __str__(self) -> str:
        return f"{self.position}.{self.checkpoint_id.hex}.{self.defaults}"


def read_cursor(text: str | None) -> Cursor | None:
    if not text:
        return None
    if not (parts := _WRITTEN.fullmatch(text)):
        raise ValidationError({"cursor": _("Send the cursor as it was given, or leave it out.")})
    return Cursor(position=int(parts[1]), checkpoint_id=uuid.UUID(parts[2]), defaults=parts[3])


def is_known(cursor: Cursor, *, closet: Closet) -> bool:
    checkpoints = Checkpoint.objects.of(closet)
    return checkpoints.filter(uid=cursor.checkpoint_id, change__gte=cursor.position).exists()


def read_last_change(closet: Closet) -> int:
    return Closet.objects.values_list("last_change", flat=True).get(pk=closet.pk)


def mark_checkpoint(closet: Closet) -> Checkpoint:
    checkpoints = Checkpoint.objects.of(closet)
    checkpoint, is_new = checkpoints.get_or_create(closet=closet, change=read_last_change(closet))
    if is_new:
        checkpoints.filter(created_at__lt=timezone.now() - CHECKPOINT_LIFE).delete()
    return checkpoint


def digest_defaults(closet: Closet) -> str:
    """Stands for everything outside an item's row that its record is derived from."""
    sources = (
        VocabularyRevision.objects.values_list("token", flat=True).first(),
        list(CustomKind.objects.of(closet).order_by("pk").values_list("name", "type", "slot")),
        closet.profile.dress_code,
    )
    return hashlib.sha256(repr(sources).encode()).hexdigest()[:8]


Record = dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Table:
    """`columns` go as they are stored, and each of `links` as the id of the row that it names."""

    name: str
    model: type[SyncedRow]
    columns: str = ""
    links: tuple[str, ...] = ()
    prefetched: tuple[Prefetch[Any], ...] = ()
    derive: Callable[[Closet, Any], Sequence[Record]] = lambda closet, rows: [{}] * len(rows)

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
        case date() | uuid.UUID() | Decimal():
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
            "wash_limit": described.wash_limit,
            "photo_id": _write_id(item.cover),
            "thumbnail_url": described.thumbnail_url,
            "image_url": described.image_url,
        }
    )


def _derive_pieces(closet: Closet, rows: Sequence[Wear | SavedOutfit | Capsule]) -> list[Record]:
    return [{"item_ids": sorted(str(item.uid) for item in row.items.all())} for row in rows]


def _derive_outfits(closet: Closet, rows: Sequence[Lookbook]) -> list[Record]:
    return [{"outfit_ids": sorted(str(each.uid) for each in row.outfits.all())} for row in rows]


_PIECES = (Prefetch("items", Item.objects.only("uid")),)

TABLES = (
    Table(
        name="profile",
        model=Profile,
        columns="""name skin_tone palette timezone place_name latitude longitude elevation units
        currency workdays dress_code body_shape preferred_fit modesty_preference comfort_needs
        style_goals highlight_features balance_areas runs cold_indoors customs taste_since
        shopping_suggestions tracks_laundry wash_day laundry_since laundry_tended_on""",
    ),
    Table(
        name="items",
        model=Item,
        columns=f"""name type kind colors availability earlier_wears linked_id classification_status
        set_by_person binned_at {" ".join(DETAILS)}""",
        prefetched=(Prefetch("cover"),),
        derive=_derive_items,
    ),
    Table(
        name="wears",
        model=Wear,
        columns="date occasion event rating",
        prefetched=_PIECES,
        derive=_derive_pieces,
    ),
    Table(name="washes", model=Wash, columns="date", links=("item",)),
    Table(name="basket_entries", model=BasketEntry, links=("item",)),
    Table(
        name="choices",
        model=Choice,
        columns="date key item_ids previous_ids is_chosen is_locked undo",
    ),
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
        columns="name occasion layout",
        prefetched=_PIECES,
        derive=_derive_pieces,
    ),
    Table(
        name="lookbooks",
        model=Lookbook,
        columns="name",
        prefetched=(Prefetch("outfits", SavedOutfit.objects.only("uid")),),
        derive=_derive_outfits,
    ),
    Table(
        name="capsules",
        model=Capsule,
        columns="name is_in_use",
        prefetched=_PIECES,
        derive=_derive_pieces,
    ),
    Table(
        name="trips",
        model=Trip,
        columns="place_name start end wash_on outfits removed_at",
        links=("capsule",),
    ),
    Table(
        name="packing_entries",
        model=PackingEntry,
        columns="text is_packed is_own is_left_out",
        links=("trip", "item"),
    ),
)


_NAMES = {table.model._meta.label_lower: table.name for table in TABLES}


def pull_changes(*, closet: Closet, cursor: Cursor | None, limit: int) -> Record:
    """It takes no lock. A row that is written meanwhile moves on to a later page."""
    reset = cursor is not None and not is_known(cursor, closet=closet)
    checkpoint = mark_checkpoint(closet)
    closet.profile.refresh_from_db()
    defaults = digest_defaults(closet)
    goes_on = cursor and not reset and cursor.defaults == defaults
    first = cursor.position + 1 if cursor and goes_on else 0
    last = _find_end(closet, span=(first, checkpoint.change), limit=limit)
    records = sorted(
        (
            record
            for table in TABLES
            if (rows := list(table.list_rows(closet).filter(change__range=(first, last))))
            for record in table.write(closet, rows)
        ),
        key=lambda record: record["change"],
    )
    return {
        "records": records,
        "deletions": _list_deletions(closet, span=(first, last), records=records),
        "cursor": str(Cursor(position=last, checkpoint_id=checkpoint.uid, defaults=defaults)),
        # Read again, so that a last page is a true picture of one moment.
        "more": last < read_last_change(closet),
        "reset": reset,
    }


def _find_end(closet: Closet, *, span: tuple[int, int], limit: int) -> int:
    """The change number at which a page is full, or else the last of the span."""
    if span[1] - span[0] < limit:
        return span[1]
    sources = (
        Tombstone.objects.filter(table__in=_NAMES),
        *(table.model._default_manager.all() for table in TABLES),
    )
    numbers = sorted(
        chain.from_iterable(
            rows.filter(closet=closet, change__range=span)
            .order_by("change")
            .values_list("change", flat=True)[: limit + 1]
            for rows in sources
        )
    )
    return numbers[limit - 1] if len(numbers) > limit else span[1]


def _list_deletions(
    closet: Closet, *, span: tuple[int, int], records: Sequence[Record]
) -> list[Record]:
    """An import can bring a deleted id back, and its record then outranks the tombstone."""
    living = {(record["table"], record["id"]) for record in records}
    buried = Tombstone.objects.filter(closet=closet, table__in=_NAMES, change__range=span)
    keys = [(_NAMES[each.table], str(each.uid)) for each in buried.order_by("change")]
    return [{"table": table, "id": id} for table, id in keys if (table, id) not in living]
