"""Adds stores and wishes, through the services that the pages use."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from shopping.models import Store, Wish
from shopping.services.stores import add_store
from shopping.services.wishes import add_wish, update_wish
from transfer.archive.tables.wishlist import MAX_STORES
from transfer.entries import Entry, explain, write_problem
from transfer.limits import FileError
from transfer.reading.pictures import PHOTO
from transfer.writing.batch import Batch


def add_stores(batch: Batch) -> None:
    with batch.write() as entries:
        for entry in entries:
            with batch.refuse_if_invalid(entry):
                if Store.objects.of(batch.closet).count() >= MAX_STORES:
                    raise ValidationError(_("A closet can have %d of these at most.") % MAX_STORES)
                store, is_new = add_store(closet=batch.closet, changes=entry.values, uid=entry.uid)
                if is_new:
                    batch.trace(store)
                    batch.count_as_added(entry)


def add_wishes(batch: Batch) -> None:
    with batch.write() as entries:
        for entry in entries:
            with batch.refuse_if_invalid(entry):
                batch.trace(_add_wish(entry, batch=batch))
                batch.count_as_added(entry)
    # Outside the lock, since a bucket can be slow.
    for entry in (each for each in entries if each.files and not each.problem):
        try:
            for wish in Wish.objects.of(batch.closet).kept().filter(uid=entry.uid):
                update_wish(wish=wish, changes={}, picture=entry.files[PHOTO]())
        except (FileError, ValidationError) as error:
            note = _("Its picture was left out. %s") % explain(error)
            batch.job.problems.append(write_problem(note, row=entry.row, where=entry.where))


def _add_wish(entry: Entry, *, batch: Batch) -> Wish:
    """The prototype took any word for a category."""
    try:
        return add_wish(closet=batch.closet, changes=entry.values, uid=entry.uid)[0]
    except ValidationError as error:
        if "category" not in error.update_error_dict({}):
            raise
    word = entry.values.pop("category")
    entry.notes.append(_("Wearly does not know the category “%s”, and left it out.") % word)
    return add_wish(closet=batch.closet, changes=entry.values, uid=entry.uid)[0]
