"""`wearly export EMAIL FILE`: writes an account's export to a file."""

import json
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from django.core.management import CommandError, CommandParser

from accounts.management.base import AccountCommand
from transfer.archive.exporting import stream_archive
from transfer.archive.format import MANIFEST, MISSING
from wearly_lib.errors import Unavailable


class Command(AccountCommand):
    help = "Write everything in an account to one ZIP."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email")
        parser.add_argument("file", type=Path)

    def handle(self, *, email: str, file: Path, **_: Any) -> None:
        closet = self.find_user(email).closet
        # Last night's export is replaced only by a whole one.
        draft = file.with_name(f"{file.name}.part")
        try:
            with draft.open("wb") as archive:
                archive.writelines(stream_archive(closet=closet))
            draft.replace(file)
        except (OSError, Unavailable) as error:
            raise CommandError(str(error)) from error
        finally:
            draft.unlink(missing_ok=True)
        with ZipFile(file) as written:
            for name in json.loads(written.read(MANIFEST)).get(MISSING, ()):
                self.stderr.write(f"A picture of “{name}” is lost or damaged, and was left out.")
