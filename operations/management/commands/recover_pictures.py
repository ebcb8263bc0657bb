"""`wearly recover_pictures [FOLDER]`: the way back for files that no row named."""

from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from operations.management.failures import explain_failures
from operations.pictures import ASIDE, audit_pictures, put_back
from wardrobe.services.store import read_file


class Command(BaseCommand):
    help = (
        "Put back the files that the clean-up set aside and the database names. "
        "With a folder, also copy there every file that it does not name, by closet."
    )

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("folder", nargs="?", type=Path)

    def handle(self, *, folder: Path | None, **_: Any) -> None:
        with explain_failures(file=folder):
            audit = audit_pictures()
            put_back(audit.wanted_back)
            self.stdout.write(f"Files put back: {len(audit.wanted_back):,}.")
            if folder:
                places = dict.fromkeys(audit.aside, ASIDE) | dict.fromkeys(audit.orphans, "")
                for key, place in places.items():
                    closet, _group, name = key.split("/")
                    (folder / closet).mkdir(mode=0o700, parents=True, exist_ok=True)
                    (folder / closet / name).write_bytes(read_file(place + key))
                self.stdout.write(f"Files copied to {folder}: {len(places):,}.")
