"""Streams a whole closet as one ZIP."""

import json
from collections.abc import Iterator
from contextlib import closing
from tempfile import TemporaryFile

from django.utils import timezone

from accounts.models import Closet
from transfer.archive.format import FORMAT, MANIFEST, SHEET, VERSION
from transfer.archive.pictures import SentPictures
from transfer.archive.records import write_table
from transfer.archive.rows import freeze_view
from transfer.archive.sheet import write_sheet
from transfer.archive.tables import TABLES
from transfer.archive.zip_stream import ZipStream, replay

# Each round has only the last moment's changes to catch up with, so a second one is rare.
_MAX_ROUNDS = 10


def stream_archive(*, closet: Closet, with_secrets: bool = True) -> Iterator[bytes]:
    """The records are those of one moment, and every picture that they name is in the ZIP.

    Editing a photo deletes its old files, so the pictures go first, for as long as the download
    takes. The moment is chosen after that, and what changed meanwhile is added. A file that goes
    missing even then means that the moment has passed, and a later one is taken.
    """
    made_at = timezone.localtime(timezone=closet.profile.zone)
    with TemporaryFile() as directory, TemporaryFile() as rest:
        zip = ZipStream(directory=directory, made_at=made_at)
        with closing(SentPictures(closet=closet, zip=zip)) as pictures:
            yield from filter(None, pictures.send_new())
            for rounds_left in reversed(range(_MAX_ROUNDS)):
                missing_before = pictures.missing_count
                # Into a file, so that the transaction does not last as long as the download.
                with freeze_view():
                    rest.writelines(pictures.send_new())
                    if pictures.missing_count == missing_before or not rounds_left:
                        rest.writelines(_write_documents(closet, zip, pictures, with_secrets))
                        break
        yield from replay(rest)
        yield from zip.finish()


def name_archive(closet: Closet) -> str:
    return f"wearly-{closet.profile.today.isoformat()}.zip"


def _write_documents(
    closet: Closet, zip: ZipStream, pictures: SentPictures, with_secrets: bool
) -> Iterator[bytes]:
    manifest = {"format": FORMAT, "version": VERSION, "tables": [each.name for each in TABLES]}
    yield from zip.compress(MANIFEST, [json.dumps(manifest, indent=2), "\n"])
    for table in TABLES:
        text = write_table(table, closet=closet, pictures=pictures, with_secrets=with_secrets)
        yield from zip.compress(table.path, text)
    yield from zip.compress(SHEET, write_sheet(closet, pictures=pictures))
