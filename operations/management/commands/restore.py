"""`wearly restore [EMAIL] FILE`: a whole site from its backup, or one account from its export."""

from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from accounts.management.base import AccountCommand
from operations.backup import restore_site
from operations.encrypted import describe_unreadable
from operations.management.failures import explain_failures
from transfer.models import Status
from transfer.services.imports import import_local_file


class Command(AccountCommand):
    help = (
        "Restore a backup into an empty site. "
        "With an email address, restore an export of any size, or any file that imports, instead."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", nargs="?")
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--without-key", action="store_true", help="Restore a backup whose FILE.key is lost."
        )

    def handle(self, *, email: str | None, file: Path, without_key: bool, **_: Any) -> None:
        with explain_failures(file=file):
            if email is None:
                manifest = restore_site(file, without_key=without_key)
                self.stdout.write(f"Restored {manifest.describe()}, as of {manifest.made_at}.")
                if problem := describe_unreadable():
                    self.stderr.write(problem)
            else:
                self._restore_account(email, file)

    def _restore_account(self, email: str, file: Path) -> None:
        closet = self.find_user(email, hint="`wearly token EMAIL --create` makes one.").closet
        with file.open("rb") as source:
            job = import_local_file(closet=closet, file=source, name=file.name)
        for problem in job.problems:
            self.stderr.write(": ".join(filter(None, (problem["where"], problem["message"]))))
        if job.status != Status.DONE:
            raise CommandError("The file was not imported.")
        self.stdout.write(f"Added {job.created}, already there {job.known}, refused {job.refused}.")
