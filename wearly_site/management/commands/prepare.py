"""Brings the database and the static files up to this version of Wearly."""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError, connection

from operations.encrypted import describe_unreadable, encrypt_again
from wearly_site.environment import read_text
from wearly_site.static_files import collect_if_changed


class Command(BaseCommand):
    help = "Migrate the database and collect the static files."

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            connection.ensure_connection()
        except OperationalError as error:
            raise CommandError(
                f"The database cannot be opened. Check DATABASE_URL and WEARLY_DATA_DIR.\n{error}"
            ) from error
        call_command("migrate", interactive=False, verbosity=0)
        # The data folder's secret is a former one once WEARLY_SECRET_KEY is set.
        kept = [file.read_text().strip() for file in settings.DATA_DIR.glob("secret")]
        encrypt_again(former=[*kept, read_text("WEARLY_FORMER_SECRET_KEY")])
        if problem := describe_unreadable():
            self.stderr.write(problem)
        collect_if_changed()
        connection.close()
