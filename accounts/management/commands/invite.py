"""`wearly invite`: prints an invitation link."""

from typing import Any

from django.urls import reverse

from accounts.management.base import AccountCommand
from accounts.services.secrets import create_invitation


class Command(AccountCommand):
    help = "Print a link with which one person can sign up."

    def handle(self, **_: Any) -> None:
        self.print_link(reverse("invitation", args=[create_invitation(invited_by=None)]))
