"""`wearly password_link EMAIL`: the way back in for an administrator who forgot their password."""

from typing import Any

from django.core.management import CommandParser

from accounts.management.base import AccountCommand
from accounts.services.signup import create_password_path


class Command(AccountCommand):
    help = "Print a link at which an account's owner can choose a new password."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email")

    def handle(self, *, email: str, **_: Any) -> None:
        self.print_link(create_password_path(user=self.find_user(email)))
