"""`wearly backup FILE`: the whole site in one file, and its key in another."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from operations.backup import WRONG_STORE, back_up, name_key_file
from operations.management.failures import explain_failures


class Command(BaseCommand):
    help = "Write every account, row and picture to a ZIP file. The site can keep running."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **_: Any) -> None:
        if file.exists() and not file.is_file():
            raise CommandError(f"{file} is not a file. Name one, such as wearly.zip.")
        with explain_failures(file=file), _tidy_up_if_stopped():
            manifest = back_up(file, warn=self.stderr.write)
        for key in manifest.missing_pictures:
            self.stderr.write(f"The picture store has lost {key}.")
        self.stdout.write(f"Saved {manifest.describe()} to {file}.")
        self.stdout.write(f"Its key is in {name_key_file(file)}. Keep that in another place.")
        if manifest.lacks_most_pictures:
            raise CommandError(WRONG_STORE)


@contextmanager
def _tidy_up_if_stopped() -> Iterator[None]:
    """Python dies of SIGTERM without unwinding, which would leave the draft and the pause."""
    former = signal.signal(signal.SIGTERM, lambda number, _frame: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, former)
