"""`wearly invite`: prints an invitation link."""

from typing import Any

from accounts.management.base import AccountCommand
from accounts.models import User
from accounts.services.secrets import create_invitation


class Command(AccountCommand):
    help = "Print a link with which one person can sign up."

    def handle(self, **_: Any) -> None:
        if not User.objects.exists():
            self.stderr.write("This link makes the administrator's account. Use it yourself.")
        self.print_link(create_invitation(invited_by=None))
