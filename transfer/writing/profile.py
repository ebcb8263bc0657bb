"""Takes a profile from a file, without overruling what the person has said here."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Profile
from styling.services.profile import update_style_profile
from transfer.archive.tables.person import PROFILE
from transfer.entries import explain
from transfer.models import Format
from transfer.writing.batch import Batch
from wardrobe.models import Item

_COORDINATES = {"latitude", "longitude"}


def fill_profile(batch: Batch) -> None:
    """An export replaces the profile of an empty closet. Otherwise only blanks are filled in."""
    closet, blank = batch.closet, Profile()
    with batch.write() as entries:
        profile = closet.profile
        profile.refresh_from_db()
        is_whole = batch.job.format == Format.ARCHIVE and not Item.objects.of(closet).exists()
        for entry in entries:
            values = entry.values
            if not values.keys() >= _COORDINATES:
                values = {name: values[name] for name in values.keys() - _COORDINATES}
            if not is_whole and profile.latitude is not None:
                # A height or a name belongs to its own coordinates.
                values = {n: values[n] for n in values.keys() - {"elevation", "place_name"}}
            before = {}
            for name in PROFILE.fields:
                own, default = getattr(profile, name), getattr(blank, name)
                value = values.get(name, default)
                if value == own or not (is_whole or own == default):
                    continue
                try:
                    update_style_profile(closet=closet, changes={name: value})
                    before[name] = own
                except ValidationError as error:
                    cause = {"name": name, "cause": explain(error)}
                    entry.notes.append(_("Its “%(name)s” was left out. %(cause)s") % cause)
            if before:
                batch.trace(profile, before=before)
