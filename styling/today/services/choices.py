"""Keeps what a person decides about an outfit: swaps, rejections, the weather, wearing it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import date

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling.engine.request import WeatherPick
from styling.today.models import Choice, PickedWeather, Rejection
from styling.today.queries.dressing import Dressed, find_swapped_outfit
from wardrobe.models import Item, Wear
from wardrobe.queries.items import find_item, find_items
from wardrobe.services.edits import list_decided_later, note_decisions
from wardrobe.services.wears import record_wear

MAX_REASON_LENGTH = 200


def name_outfit(on: date, key: str) -> str:
    return f"outfit {on} {key}"


def settle_outfit(*, closet: Closet, on: date, key: str, item_ids: Sequence[str]) -> Choice:
    with _revise(closet, on=on, key=key) as choice:
        choice.item_ids = [str(item.uid) for item in find_items(closet, item_ids)]
        choice.previous_ids = []
    return choice


def swap_piece(*, closet: Closet, dressed: Dressed, item_id: str, for_id: str = "") -> list[str]:
    """Return the names of what came in. With no `for_id`, each swap takes the next best in turn."""
    outfit = dressed.result.item_ids
    if str(find_item(closet, item_id).uid) not in outfit:
        raise ValidationError({"item_id": _("That piece is not in this outfit.")})
    item_ids = find_swapped_outfit(dressed, item_id=item_id, for_id=for_id)
    if not item_ids:
        raise ValidationError(_("Nothing else in your closet can take its place today."))
    settle_outfit(closet=closet, on=dressed.ask.on, key=dressed.key, item_ids=item_ids)
    return [each.name for each in dressed.request.closet if each.id in set(item_ids) - set(outfit)]


def reject_piece(
    *, closet: Closet, dressed: Dressed, item_id: str, reason: str, is_permanent: bool = False
) -> None:
    record_rejection(
        item=find_item(closet, item_id),
        on=dressed.ask.on,
        key=dressed.key,
        outfit=dressed.result.item_ids,
        reason=reason,
        is_permanent=is_permanent,
    )


def record_rejection(
    *, item: Item, on: date, key: str, outfit: Sequence[str], reason: str, is_permanent: bool
) -> None:
    """If the outfit was decided again later, this only informs taste, as after starting over."""
    closet = item.closet
    rejection = Rejection(
        closet=closet,
        item=item,
        date=closet.profile.today,
        reason=reason.replace("\0", "").strip()[:MAX_REASON_LENGTH],
        beside_ids=[id for id in outfit if id != str(item.uid)],
        is_permanent=is_permanent,
    )
    if list_decided_later(closet, name_outfit(on, key)):
        rejection.save()
        return
    with _revise(closet, on=on, key=key) as choice:
        if not choice.rejections.filter(item=item).exists():
            choice.item_ids, choice.previous_ids = [], list(outfit)
            rejection.choice = choice
            rejection.save()


def wear_outfit(*, closet: Closet, dressed: Dressed, item_ids: Sequence[str]) -> Wear:
    """`item_ids` is what the person saw, which a new forecast may have changed since."""
    result = dressed.result
    with closet.lock():
        wear, _is_new = record_wear(
            closet=closet,
            items=find_items(closet, item_ids),
            on=dressed.ask.on,
            occasion=result.occasion or "",
            event=result.event.title,
        )
        # A side path that ends in wearing becomes the day's own outfit too.
        for key in {dressed.key, ":".join(dressed.key.split(":")[:2])}:
            settle_outfit(closet=closet, on=dressed.ask.on, key=key, item_ids=item_ids)
    return wear


def undo_step(*, closet: Closet, choice: Choice) -> None:
    with closet.lock():
        choice = Choice.objects.find(closet, choice.uid)
        if before := choice.undo:
            Rejection.delete_all(closet, choice.rejections.filter(change__gt=before["change"]))
            choice.item_ids, choice.previous_ids = before["item_ids"], before["previous_ids"]
            choice.undo = None
            choice.save()
            note_decisions(closet, name_outfit(choice.date, choice.key))


def start_over(*, closet: Closet, choice: Choice) -> None:
    """Its rejections stop binding, unless they were made permanent, but still inform taste."""
    with closet.lock():
        for rejection in choice.rejections.all():
            rejection.choice = None
            rejection.save(update_fields=["choice"])
        choice.delete()
        note_decisions(closet, name_outfit(choice.date, choice.key))


def allow_again(*, closet: Closet, rejection: Rejection) -> None:
    with closet.lock():
        Rejection.delete_all(closet, Rejection.objects.of(closet).filter(item=rejection.item_id))


def pick_weather(*, closet: Closet, on: date, pick: WeatherPick | None) -> None:
    """With no pick, the day goes back to the forecast."""
    with closet.lock():
        PickedWeather.delete_all(closet, PickedWeather.objects.of(closet).filter(date=on))
        if pick:
            PickedWeather(closet=closet, date=on, pick=pick).save()
        note_decisions(closet, f"weather {on}")


@contextmanager
def _revise(closet: Closet, *, on: date, key: str) -> Iterator[Choice]:
    if not key:
        raise ValidationError(_("Choose an occasion first."))
    with closet.lock():
        choice, _is_new = Choice.objects.of(closet).get_or_create(closet=closet, date=on, key=key)
        choice.undo = {
            name: getattr(choice, name) for name in ("item_ids", "previous_ids", "change")
        }
        yield choice
        choice.save()
        note_decisions(closet, name_outfit(on, key))
