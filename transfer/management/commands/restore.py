"""`wearly restore EMAIL FILE`: imports a file that may be too large to upload."""

from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from accounts.management.base import AccountCommand
from transfer.models import Status
from transfer.services.imports import import_local_file
from wearly_lib.errors import Unavailable


class Command(AccountCommand):
    help = "Restore an export of any size into an account. Any other file that imports will do."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email")
        parser.add_argument("file", type=Path)

    def handle(self, *, email: str, file: Path, **_: Any) -> None:
        closet = self.find_user(email, hint="`wearly token EMAIL --create` makes one.").closet
        try:
            with file.open("rb") as source:
                job = import_local_file(closet=closet, file=source, name=file.name)
        except (OSError, Unavailable) as error:
            raise CommandError(str(error)) from error
        for problem in job.problems:
            self.stderr.write(": ".join(filter(None, (problem["where"], problem["message"]))))
        if job.status != Status.DONE:
            raise CommandError("The file was not imported.")
        self.stdout.write(f"Added {job.created}, already there {job.known}, refused {job.refused}.")
