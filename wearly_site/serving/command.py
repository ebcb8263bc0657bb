"""What the commands that listen on a port share."""

from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from accounts.models import User
from accounts.services.secrets import create_invitation
from accounts.services.signup import is_private
from wearly_site.serving.addresses import Address


class ListeningCommand(BaseCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets in phones on the same network"
        )
        parser.add_argument("--port", type=int, default=8000)

    def offer_first_account(self, address: Address) -> list[str]:
        """The lines to print for a new site that others can reach."""
        if is_private(host=address.host) or User.objects.exists():
            return []
        path = create_invitation(invited_by=None)
        urls = [address.url, *address.list_phone_urls()]
        return [
            "Make the administrator's account with this link, which works once:",
            *(f"  {url}{path}" for url in ([settings.PUBLIC_URL] if settings.PUBLIC_URL else urls)),
        ]

    def say(self, *lines: str) -> None:
        self.stdout.write("".join(f"{line}\n" for line in lines), ending="")
        self.stdout.flush()
