"""Finds the outfit that someone is asking for: one of the day's own, or one on a side path."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling import engine
from styling.engine import past
from styling.engine.pieces import MAIN_SLOTS
from styling.engine.purpose import CannotDressError, Purpose, settle_purpose
from styling.engine.request import Event
from styling.engine.result import Swap, Worn
from styling.today.engagements import DAY, EVENING, Engagement, Part, write_key
from styling.today.queries.days import Day, Outfit
from styling.today.queries.outfits import Dressed, Dresser
from styling.today.queries.request import count_as_washed
from wardrobe.models import Capsule
from wardrobe.vocabulary.terms import Slot, fold

MAX_SENTENCE_LENGTH = 500
MAX_PINS = 12
REACH = timedelta(days=3660)


@dataclass(frozen=True, kw_only=True)
class Ask:
    """With nothing but a date, it is the day's first outfit. A key does for an `event_id`."""

    on: date
    occasion: str = ""
    sentence: str = ""
    event_id: str = ""
    pinned_ids: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Asked(Dressed):
    """The outfit's key is empty when the request gets an error instead."""

    ask: Ask
    day: Day
    dresser: Dresser
    carrying: str = ""

    @property
    def key(self) -> str:
        return self.outfit.key

    @property
    def capsule(self) -> Capsule | None:
        return self.dresser.find_capsule(self.outfit.on)


def dress(closet: Closet, *, ask: Ask, dresser: Dresser | None = None) -> Asked:
    """Changes nothing, so a dashboard may call it all day."""
    dresser = dresser or Dresser(closet)
    day = dresser.find_day(ask.on)
    named = (each for each in day.outfits if ask.event_id and _is_named(each, ask.event_id))
    outfit, request = next(named, day.first), None
    if ask.sentence or ask.occasion or ask.pinned_ids:
        outfit, request = _step_aside(outfit, ask=ask, dresser=dresser)
    is_linked = outfit.part.role in (DAY, EVENING)
    return Asked(
        **vars(dresser.dress(outfit, request)),
        ask=ask,
        day=day,
        dresser=dresser,
        carrying=dresser.word_carrying(ask.on) if is_linked else "",
    )


def dress_the_day(dresser: Dresser, *, on: date) -> list[Asked]:
    """In the order in which the outfits will be put on."""
    day = dresser.find_day(on)
    asks = (ask_for(each, day=day) for each in day.by_the_clock)
    return [dress(dresser.closet, ask=ask, dresser=dresser) for ask in asks]


def ask_for(outfit: Outfit, *, day: Day) -> Ask:
    """The plainest way to ask for one of a day's own."""
    return Ask(on=outfit.on, event_id=outfit.event_id or outfit.key * bool(day.outfits[1:]))


def _is_named(outfit: Outfit, name: str) -> bool:
    return name in (outfit.key, *(each.event_id for each in outfit.part.engagements))


def _step_aside(own: Outfit, *, ask: Ask, dresser: Dresser) -> tuple[Outfit, engine.Request | None]:
    """A pin, a wish or a situation of the moment leaves the day's own outfits as they were."""
    day, is_typed = dresser.find_day(ask.on), bool(ask.sentence or ask.occasion)
    event = Event(title=ask.sentence, type=ask.occasion) if ask.occasion else None
    owned = {piece.id for piece in dresser.base.closet}
    asked: dict[str, Any] = {"pinned_ids": tuple(id for id in ask.pinned_ids if id in owned)}
    asked |= {"event": event, "everyday_request": ask.sentence} if is_typed else {}
    try:
        purpose = settle_purpose(replace(dresser.aim(own), **asked))
    except CannotDressError:
        unread = Outfit(on=ask.on, key="", part=replace(own.part, role=""))
        return unread, replace(dresser.aim(unread), **asked)
    wishes = [fold(each.text) for each in purpose.wishes if each.is_understood and is_typed]
    alike = (each for each in day.outfits if _is_alike(each.part.lead.purpose, purpose))
    if not (ask.pinned_ids or wishes) and (found := next(alike, None)):
        if not ask.sentence:
            return found, None
        return found, replace(dresser.aim(found), **asked)
    name = purpose.situation.name
    marks = [*sorted(ask.pinned_ids), *[name] * (is_typed and name != purpose.situation.occasion)]
    key = write_key(purpose)
    if marks or wishes or day.find(key):
        key += ":" + hashlib.sha256(" ".join((*marks, *wishes)).encode()).hexdigest()[:16]
    part = Part(lead=Engagement(purpose=purpose)) if is_typed else replace(own.part, role="")
    aside = day.find_aside(key, part)
    return aside, replace(dresser.aim(aside), **asked)


def _is_alike(ours: Purpose, theirs: Purpose) -> bool:
    is_plain = not any(each.is_understood for each in ours.wishes)
    return is_plain and (ours.situation.name, ours.formality) == (
        theirs.situation.name,
        theirs.formality,
    )


def find_outfit_without(dressed: Asked, *, rejection: past.Rejection) -> Sequence[str]:
    """What a settled outfit becomes. The rest of the person's own stays, whatever the rules say."""
    request, outfit = dressed.request, dressed.result.item_ids
    rest = tuple(id for id in outfit if id != rejection.item_id)
    asked = replace(
        request,
        closet=count_as_washed(request.closet, among=rest),
        rejections=(*(each for each in request.rejections if each.item_id not in rest), rejection),
        pinned_ids=rest if dressed.outfit.is_kept else request.pinned_ids,
        previous_ids=outfit,
    )
    after = engine.suggest(asked)
    gone = next((e for e in dressed.result.outfit if e.piece.id == rejection.item_id), None)
    if not (gone and dressed.outfit.is_kept):
        return after.item_ids
    return [e.piece.id for e in after.outfit if e.piece.id in rest or _takes_place(e, of=gone)]


def _takes_place(worn: Worn, *, of: Worn) -> bool:
    if of.slot == Slot.ACCESSORY:
        return worn.piece.kind.type == of.piece.kind.type
    return worn.slot == of.slot or {worn.slot, of.slot} <= MAIN_SLOTS


def find_swapped_outfit(dressed: Asked, *, item_id: str, for_id: str = "") -> Sequence[str]:
    """Empty when nothing can take the piece's place."""
    outfit = dressed.result.item_ids
    swaps = engine.rank_swaps(dressed.request, outfit, item_id)
    if for_id:
        swaps = tuple(each for each in swaps if each.piece.id == for_id)
    elif not swaps:
        return _trade_for_separates(dressed, item_id=item_id)
    elif dressed.outfit.item_ids:
        # Taking the best again would only bring the last piece back.
        ring = sorted(swaps, key=_rank)
        swaps = (*(each for each in ring if _rank(each) > (0, item_id)), *ring)
    return [swaps[0].piece.id if id == item_id else id for id in outfit] if swaps else []


def _rank(swap: Swap) -> tuple[int, str]:
    return -swap.points, swap.piece.id


def _trade_for_separates(dressed: Asked, *, item_id: str) -> Sequence[str]:
    request, before = dressed.request, dressed.result
    if not any(each.piece.id == item_id and each.slot == Slot.ONE_PIECE for each in before.outfit):
        return []
    rejections = (*request.rejections, past.Rejection(item_id=item_id))
    after = engine.suggest(replace(request, rejections=rejections, previous_ids=before.item_ids))
    return after.item_ids if set(after.gaps) <= set(before.gaps) else []


class _AskForm(forms.Form):
    date = forms.DateField(required=False, input_formats=["%Y-%m-%d"])
    occasion = forms.CharField(required=False, max_length=MAX_SENTENCE_LENGTH)
    sentence = forms.CharField(required=False, max_length=MAX_SENTENCE_LENGTH)
    event = forms.CharField(required=False, max_length=100)


def read_ask(query: QueryDict, *, closet: Closet) -> Ask:
    """Raises a `ValidationError` that names the parameter."""
    form = _AskForm(query)
    if not form.is_valid():
        raise forms.ValidationError(form.errors.as_data())
    values, today = form.cleaned_data, closet.profile.today
    on = values["date"] or today
    if abs(on - today) > REACH:
        raise forms.ValidationError({"date": _("Choose a date within ten years of today.")})
    return Ask(
        on=on,
        occasion=values["occasion"],
        sentence=values["sentence"],
        event_id=values["event"],
        pinned_ids=tuple(dict.fromkeys(map(str.lower, query.getlist("pin"))))[:MAX_PINS],
    )


def write_ask(ask: Ask, *, today: date, **changes: Any) -> str:
    """The query string with its `?`, or nothing for plain Today."""
    ask = replace(ask, **changes)
    values = {
        "date": "" if ask.on == today else ask.on.isoformat(),
        "occasion": ask.occasion,
        "sentence": ask.sentence,
        "event": ask.event_id,
        "pin": ask.pinned_ids,
    }
    query = urlencode({name: value for name, value in values.items() if value}, doseq=True)
    return f"?{query}" if query else ""
