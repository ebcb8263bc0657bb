"""What the account commands share."""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from accounts.models import User


class AccountCommand(BaseCommand):
    requires_system_checks = []

    def execute(self, *args: Any, **options: Any) -> str | None:
        # These commands may well be the first thing that is run on a new data folder.
        if User._meta.db_table not in connection.introspection.table_names():
            call_command("migrate", verbosity=0, interactive=False)
        return super().execute(*args, **options)

    def find_user(self, email: str, *, hint: str = "") -> User:
        try:
            return User.objects.get(email__iexact=email.strip())
        except User.DoesNotExist:
            raise CommandError(f"No account has the address {email}. {hint}".strip()) from None

    def print_link(self, path: str) -> None:
        self.stdout.write((settings.PUBLIC_URL or "http://127.0.0.1:8000") + path)
