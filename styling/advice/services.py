"""Opens, corrects and forgets appraisals, and remembers what a clear-out has kept."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Closet, LastEdit
from shopping.models import Wish
from shopping.queries.previews import draft_wish, fetch_picture, preview_product
from shopping.services.rows import set_removed
from shopping.services.wishes import add_wish
from styling.advice.models import Appraisal
from styling.advice.queries.clear_out import name_reprieve
from wardrobe.models import Item
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.edits import note_decisions
from wardrobe.services.files import receive_loose_picture
from wardrobe.services.store import delete_after_commit, read_file
from wearly_lib.jobs import JobStatus

APPRAISAL_LIFE = timedelta(days=7)
_LIKE_A_WISH = ("name", "kind", "color", "brand", "price", "currency", "source_url")


def open_appraisal(
    *, closet: Closet, fields: Mapping[str, Any], picture: bytes | None = None
) -> Appraisal:
    """A worker reads the picture for whatever `fields` leaves open."""
    appraisal = Appraisal(closet=closet, status=JobStatus.DONE)
    _apply(appraisal, fields)
    if picture is not None:
        appraisal.picture = receive_loose_picture(picture, closet=closet, name="appraisal")
        appraisal.status = JobStatus.WAITING
    appraisal.save()
    if appraisal.is_under_way:
        transaction.on_commit(lambda: Appraisal.nudge(appraisal.pk))
    return appraisal


def appraise_link(*, closet: Closet, url: str, html: str | None = None) -> tuple[Appraisal, str]:
    """Also return why the page could not be read, if it could not. The link is kept anyway."""
    preview = preview_product(url=url, html=html)
    draft, link = draft_wish(closet, preview), preview.findings.image_url
    fields = {name: draft[name] for name in _LIKE_A_WISH if draft[name]}
    picture = fetch_picture(link) if link and html is None else None
    try:
        return open_appraisal(closet=closet, fields=fields, picture=picture), preview.problem
    except ValidationError:
        return open_appraisal(closet=closet, fields=fields), preview.problem


def appraise_wish(*, wish: Wish) -> Appraisal:
    fields = {name: getattr(wish, name) for name in _LIKE_A_WISH} | {"wish": wish}
    if not load_vocabulary(wish.closet).find_kind(wish.kind):
        del fields["kind"]
    return open_appraisal(closet=wish.closet, fields=fields, picture=_read_if_there(wish.picture))


def correct_appraisal(*, appraisal: Appraisal, fields: Mapping[str, Any]) -> Appraisal:
    _apply(appraisal, fields)
    appraisal.save(update_fields=fields)
    return appraisal


def wish_for(*, appraisal: Appraisal) -> Wish:
    """A new wish takes the appraisal's id, so that two taps at once add only one."""
    if (wish := find_wish(appraisal)) is None:
        changes = {name: getattr(appraisal, name) for name in _LIKE_A_WISH}
        changes["name"] = appraisal.title or _("Something tempting")
        picture = _read_if_there(appraisal.picture)
        wish, _is_new = add_wish(
            closet=appraisal.closet, changes=changes, picture=picture, uid=appraisal.uid
        )
    elif wish.removed_at:
        set_removed(wish, is_removed=False)
    return wish


def find_wish(appraisal: Appraisal) -> Wish | None:
    """The one that it came from or became, even if removed, or a wanted one for the same piece."""
    link = appraisal.source_url
    same = Q(source_url=link) if link else Q(name__iexact=appraisal.title)
    wishes = Wish.objects.of(appraisal.closet)
    own = wishes.filter(Q(pk=appraisal.wish_id) | Q(uid=appraisal.uid))
    return own.kept().first() or wishes.wanted().filter(same).first() or own.first()


@transaction.atomic
def forget_old_appraisals() -> None:
    old = Appraisal.objects.filter(created_at__lt=timezone.now() - APPRAISAL_LIFE)
    delete_after_commit(key for keys in old.values_list("picture", "cutout") for key in keys)
    old.delete()


def grant_reprieve(*, item: Item) -> None:
    with item.closet.lock():
        note_decisions(item.closet, name_reprieve(item))


def end_reprieve(*, item: Item) -> None:
    LastEdit.objects.filter(closet=item.closet, subject=name_reprieve(item)).delete()


def _apply(appraisal: Appraisal, fields: Mapping[str, Any]) -> None:
    for name, value in fields.items():
        setattr(appraisal, name, value)
    if fields.get("kind"):
        if (kind := load_vocabulary(appraisal.closet).find_kind(fields["kind"])) is None:
            raise ValidationError({"kind": _("Wearly does not know that kind.")})
        appraisal.kind = kind.name


def _read_if_there(key: str) -> bytes | None:
    with suppress(FileNotFoundError):
        return read_file(key) if key else None
    return None
