"""Every table in an archive. A test fails for a personal table that is missing without reason."""

from datetime import timedelta

import httpx
from django.core.exceptions import ValidationError
from django.db.models import F, Q
from django.utils.translation import gettext as _
from rest_framework.serializers import (
    BooleanField,
    CharField,
    DateField,
    DictField,
    IntegerField,
    RegexField,
)

from accounts.models import Profile
from accounts.zones import is_time_zone
from shopping.models import Priority, Store, Wish
from styling.agenda import feeds
from styling.agenda.activities import Activity
from styling.agenda.feeds import Clock
from styling.agenda.forecast import HIGHEST_METRES, LOWEST_METRES
from styling.agenda.models import (
    MAX_LINK_LENGTH,
    MAX_NOTES_LENGTH,
    MAX_TITLE_LENGTH,
    Calendar,
    RoutineEvent,
    TypedEvent,
)
from styling.agenda.services.calendars import MAX_CALENDARS
from styling.agenda.trips import MAX_PLACE_LENGTH, PackingEntry, Trip
from styling.engine.request import ComfortNeed, Modesty, WeatherPick
from styling.notices.models import Topic, TopicChoice
from styling.planning.models import MorningEmail, Selfie
from styling.planning.services.trips import MAX_TRIP_DAYS, check_dates
from styling.today.api.profile import ProfileSerializer
from styling.today.flatlay import SMALLEST_SPOT
from styling.today.models import Choice, Lookbook, PickedWeather, Rejection, SavedOutfit
from transfer.archive.format import (
    DayText,
    Embedding,
    EmbeddingText,
    Field,
    Fields,
    IdText,
    Moment,
    Number,
    Table,
    borrow,
    list_of,
    object_of,
    text,
)
from transfer.entries import MAX_WEARS
from wardrobe.api.items import ItemSerializer
from wardrobe.details import DETAILS
from wardrobe.models import (
    BasketEntry,
    Capsule,
    CustomKind,
    Item,
    Photo,
    Wash,
    Wear,
)
from wardrobe.services import items, wears
from wardrobe.vision import findings
from wardrobe.vision.pictures.decoding import MAX_SIDE
from wardrobe.vocabulary import terms
from wardrobe.vocabulary.lookup import Kind
from wardrobe.vocabulary.terms import Fit, Formality, ItemType, Occasion
from wearly_lib.api.fields import TermField, WordField
from wearly_lib.jobs import JobStatus

MAX_STORES = 1_000
_MAX_PIECES = 100
_MAX_MEMORY_FIELDS = 20
_ANY_YEAR = range(2, 9999)
# The account that it came from may live in another time zone.
_ZONE_ALLOWANCE = timedelta(days=2)


def _check_link(url: str) -> None:
    try:
        if httpx.URL(url).scheme in ("http", "https") and httpx.URL(url).host:
            return
    except (httpx.InvalidURL, ValueError):
        pass
    raise ValidationError(_("This is not a web address."))


def _list_colors(*, are_measured: bool) -> Field:
    """A colour that the person named may be one that the vocabulary has no shade for."""
    color = object_of(
        name=CharField(max_length=100),
        basic=TermField(terms.BasicColor, allow_null=not are_measured),
        hex=RegexField(r"\A#[0-9a-fA-F]{6}\Z", allow_null=not are_measured),
        weight=Number(0, 1),
    )
    return list_of(color, at_most=items.MAX_COLORS)


def _guess_at(values: type[terms.Term]) -> Field:
    return object_of(value=TermField(values), probability=Number(0, 1), is_required=False)


def _check_kind(kind: CustomKind) -> None:
    slot = terms.Slot(kind.slot)
    usual = Kind(name=kind.name, label=kind.name, type=items.choose_type(slot), slot=slot)
    if not items.can_be(usual, type=ItemType(kind.type)):
        raise ValidationError(_("Its type cannot be worn in its slot."))


def check_wear(wear: Wear) -> None:
    if not wears.EARLIEST_WEAR <= wear.date <= wear.closet.profile.today + _ZONE_ALLOWANCE:
        raise ValidationError(_("A wear is dated today or earlier, from 1970 on."))


def _check_zone(name: str) -> None:
    if not is_time_zone(name):
        raise ValidationError(_("Use a time zone name such as Europe/Paris."))


def _check_trip(trip: Trip) -> None:
    check_dates(start=trip.start, end=trip.end, today=trip.start)
    is_washed_away = trip.wash_on is None or trip.start <= trip.wash_on < trip.end
    if len(trip.activities) != len(trip.dates) or not is_washed_away:
        raise ValidationError(_("Its activities and wash day do not match its dates."))


def _check_packing(entry: PackingEntry) -> None:
    if not (entry.item_id or entry.text):
        raise ValidationError(_("It names neither an item nor anything else."))


def _check_memory(memory: dict[str, str]) -> None:
    if len(memory) > _MAX_MEMORY_FIELDS:
        raise ValidationError(_("It has too many fields."))


_EVENT: Fields = {"type": TermField(Occasion), "formality": TermField(Formality)}
_ITEM_IDS = list_of(IdText(), at_most=_MAX_PIECES)
_MEMORY = DictField(child=text(MAX_TITLE_LENGTH), validators=[_check_memory])
_LINK = borrow(ItemSerializer, "source_url")["source_url"]
_PLACE: Fields = {
    "place_name": text(MAX_PLACE_LENGTH),
    "latitude": Number(-90, 90),
    "longitude": Number(-180, 180),
    "elevation": Number(LOWEST_METRES, HIGHEST_METRES),
    "timezone": CharField(validators=[_check_zone]),
}

# In the order of restoring: a record refers only to tables above its own.
TABLES = (
    Table(
        name="profile",
        model=Profile,
        plain="taste_since laundry_since laundry_tended_on",
        checked={
            **borrow(
                ProfileSerializer,
                """name skin_tone palette units currency workdays dress_code body_shape style_goals
                highlight_features balance_areas runs cold_indoors customs review_every_photo
                shopping_suggestions tracks_laundry wash_day""",
            ),
            **_PLACE,
            "preferred_fit": TermField(Fit),
            "modesty_preference": TermField(Modesty),
            "comfort_needs": list_of(TermField(ComfortNeed), at_most=60),
        },
        is_part=True,
    ),
    Table(
        name="morning_email",
        model=MorningEmail,
        plain="is_on send_at",
        same_by=("closet",),
        is_part=True,
    ),
    Table(
        name="notification_topics",
        model=TopicChoice,
        plain="is_on send_at",
        checked={"topic": TermField(Topic)},
        required=("topic", "send_at"),
        same_by=("topic",),
        is_part=True,
    ),
    Table(
        name="kinds",
        model=CustomKind,
        checked={
            "name": WordField(max_length=60),
            "type": TermField(ItemType),
            "slot": TermField(terms.Slot),
        },
        required=("name", "type", "slot"),
        same_by=("name",),
        check=_check_kind,
        max_rows=items.MAX_CUSTOM_KINDS,
        is_part=True,
    ),
    Table(
        name="items",
        model=Item,
        plain="is_demo binned_at",
        checked={
            **borrow(ItemSerializer, "name type kind formality season tags availability linked_id"),
            **borrow(ItemSerializer, " ".join(DETAILS)),
            "colors": _list_colors(are_measured=False),
            "earlier_wears": IntegerField(min_value=0, max_value=MAX_WEARS),
            "classification_status": TermField(terms.ClassificationStatus),
            "set_by_person": list_of(text(40), at_most=100),
        },
        required=("name",),
    ),
    Table(
        name="photos",
        model=Photo,
        plain="item region error mask_is_edited mask_is_rough colors_are_stale same_as",
        checked={
            "sha256": RegexField(r"\A[0-9a-f]{64}\Z"),
            "colors": _list_colors(are_measured=True),
            "guesses": list_of(
                object_of(
                    kind=CharField(max_length=60),
                    type=TermField(ItemType),
                    probability=Number(0, 1.001),
                ),
                at_most=200,
            ),
            "worn_as": TermField(findings.WornAs),
            "attributes": object_of(
                is_required=True,
                **{name.value: _guess_at(term) for name, term in findings.ATTRIBUTES.items()},
            ),
            "doubtful_fields": list_of(TermField(findings.Field), at_most=20),
            "review_reasons": list_of(TermField(findings.ReviewReason), at_most=20),
            "proposed_boxes": list_of(
                list_of(IntegerField(min_value=0, max_value=MAX_SIDE), at_least=4, at_most=4),
                at_most=100,
            ),
            "embedding": Embedding(),
        },
        required=("item", "sha256"),
        same_by=("sha256", "region"),
        is_part=True,
        flags={"is_cover": Q(item__cover=F("pk")), "has_failed": Q(status=JobStatus.FAILED)},
        file_fields=("upload", "files"),
    ),
    Table(
        name="wears",
        model=Wear,
        plain="date items event note",
        checked={"occasion": TermField(Occasion), "rating": TermField(terms.Rating)},
        required=("date", "items"),
        check=check_wear,
    ),
    Table(
        name="selfies",
        model=Selfie,
        plain="date removed_at shows_person is_confirmed",
        checked={
            "pieces": list_of(
                object_of(
                    type=TermField(ItemType),
                    kind=CharField(max_length=60),
                    colors=_list_colors(are_measured=True),
                    embedding=EmbeddingText(),
                    candidates=_ITEM_IDS,
                    is_likely=BooleanField(),
                    item_id=IdText(allow_null=True),
                ),
                at_most=len(findings.WornAs),
            )
        },
        required=("date",),
        is_part=True,
        file_fields=("picture",),
    ),
    Table(
        name="washes",
        model=Wash,
        plain="item date",
        required=("item", "date"),
        same_by=("item", "date"),
        is_part=True,
    ),
    Table(
        name="basket",
        model=BasketEntry,
        plain="item",
        required=("item",),
        same_by=("item",),
        is_part=True,
    ),
    Table(
        name="stores",
        model=Store,
        plain="removed_at",
        checked={
            **borrow(ItemSerializer, "notes"),
            "name": CharField(max_length=100),
            "url": _LINK,
            "search_url": _LINK,
        },
        required=("name",),
        same_by=("name", "removed_at"),
        max_rows=MAX_STORES,
    ),
    Table(
        name="wishes",
        model=Wish,
        plain="kind color store linked_gap item removed_at",
        checked={
            **borrow(ItemSerializer, "name brand price currency tags notes source_url"),
            "category": TermField(ItemType),
            "priority": TermField(Priority),
            "added_on": DateField(),
            "bought_on": DateField(),
        },
        required=("name", "added_on"),
        file_fields=("picture",),
    ),
    Table(
        name="calendars",
        model=Calendar,
        plain="name removed_at digest unrolled_from unrolled_until read_at tried_at",
        checked={
            "url": CharField(max_length=MAX_LINK_LENGTH, validators=[_check_link]),
            "event_count": IntegerField(min_value=0, max_value=feeds.MAX_EVENTS),
            "warnings": list_of(text(2000), at_most=10),
            "repeating": text(feeds.MAX_BYTES),
            "error": text(2000),
            "entries": list_of(
                object_of(
                    key=text(32),
                    title=text(MAX_TITLE_LENGTH),
                    notes=CharField(max_length=MAX_NOTES_LENGTH, required=False, allow_blank=True),
                    start=Moment(years=_ANY_YEAR),
                    end=Moment(years=_ANY_YEAR),
                    clock=TermField(Clock),
                    is_repeat=BooleanField(),
                ),
                at_most=2 * (feeds.MAX_EVENTS + feeds.MAX_REPEATS),
            ),
        },
        required=("name", "unrolled_from", "unrolled_until", "read_at", "tried_at"),
        same_by=("digest", "url", "removed_at"),
        # Removed ones linger for a possible undo.
        max_rows=2 * MAX_CALENDARS,
    ),
    Table(
        name="events",
        model=TypedEvent,
        plain="title time end removed_at",
        checked={**_EVENT, "date": DateField()},
        required=("title", "date"),
    ),
    Table(
        name="routine",
        model=RoutineEvent,
        plain="title time end removed_at",
        checked={**_EVENT, "weekdays": list_of(IntegerField(min_value=0, max_value=6), at_most=7)},
        required=("title", "weekdays"),
    ),
    Table(
        name="outfits",
        model=SavedOutfit,
        plain="name items",
        checked={
            "occasion": TermField(Occasion),
            "layout": list_of(
                object_of(
                    item_id=IdText(), x=Number(0, 1), y=Number(0, 1), size=Number(SMALLEST_SPOT, 1)
                ),
                at_most=_MAX_PIECES,
            ),
        },
    ),
    Table(name="lookbooks", model=Lookbook, plain="name outfits", required=("name",), is_part=True),
    Table(
        name="capsules",
        model=Capsule,
        plain="name items is_in_use",
        required=("name",),
        is_part=True,
    ),
    Table(
        name="choices",
        model=Choice,
        plain="date key is_chosen is_locked",
        checked={
            **dict.fromkeys(("item_ids", "previous_ids", "stand_in_ids"), _ITEM_IDS),
            "memory": _MEMORY,
        },
        required=("date", "key"),
        same_by=("date", "key"),
        is_part=True,
    ),
    Table(
        name="rejections",
        model=Rejection,
        plain="item choice date reason is_permanent",
        checked={"beside_ids": _ITEM_IDS},
        required=("item", "date"),
        is_part=True,
    ),
    Table(
        name="picked_weather",
        model=PickedWeather,
        plain="date",
        checked={"pick": TermField(WeatherPick)},
        required=("date", "pick"),
        same_by=("date",),
        is_part=True,
    ),
    Table(
        name="trips",
        model=Trip,
        plain="start end wash_on capsule removed_at",
        checked={
            **_PLACE,
            "activities": list_of(
                list_of(TermField(Activity), at_least=1, at_most=len(Activity)),
                at_most=MAX_TRIP_DAYS,
            ),
            "outfits": list_of(
                object_of(
                    date=DayText(),
                    occasion=TermField(Activity),
                    item_ids=_ITEM_IDS,
                    felt_f=Number(-200, 200),
                    rain_pct=Number(0, 100, required=False, allow_null=True),
                ),
                at_most=MAX_TRIP_DAYS * len(Activity),
            ),
        },
        required=("place_name", "latitude", "longitude", "start", "end", "activities"),
        check=_check_trip,
    ),
    Table(
        name="packing",
        model=PackingEntry,
        plain="trip item text is_packed is_own is_left_out",
        required=("trip",),
        same_by=("trip", "item", "text"),
        check=_check_packing,
        is_part=True,
    ),
)
BY_MODEL = {table.model: table for table in TABLES}
