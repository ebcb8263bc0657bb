"""`wearly token EMAIL`: prints a new API token."""

from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser
from django.core.validators import validate_email

from accounts.management.base import AccountCommand
from accounts.models import User
from accounts.services.secrets import create_token
from accounts.services.signup import open_account


class Command(AccountCommand):
    help = "Print a new API token for an account."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email")
        parser.add_argument("--create", action="store_true", help="make the account if needed")
        parser.add_argument("--read-only", action="store_true", help="allow GET requests only")

    def handle(self, *, email: str, create: bool, read_only: bool, **_: Any) -> None:
        email = email.strip()
        if create and not User.objects.filter(email__iexact=email).exists():
            try:
                validate_email(email)
            except ValidationError:
                raise CommandError(f"{email!r} is not an email address.") from None
            open_account(user=User(email=email))
        user = self.find_user(email, hint="Add --create to make it.")
        self.stdout.write(create_token(user=user, name="Command line", read_only=read_only))
