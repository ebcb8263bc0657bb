"""Becomes one part of a site, for systemd or a container platform to supervise."""

import os
import sys
from contextlib import suppress
from typing import Any

from django.core.management import CommandParser
from django.db import DatabaseError

from wearly_site.serving import parts
from wearly_site.serving.addresses import Address
from wearly_site.serving.command import ListeningCommand

_BACKGROUND = {
    "photos": parts.describe_photo_worker,
    "jobs": parts.describe_job_worker,
    "beat": parts.describe_beat,
}


class Command(ListeningCommand):
    help = "Run one part of the site. Run `wearly prepare` first, and only one beat."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", choices=["web", *_BACKGROUND])
        super().add_arguments(parser)

    def handle(self, *args: Any, name: str, host: str, port: int, **options: Any) -> None:
        if name in _BACKGROUND:
            part = _BACKGROUND[name]()
        else:
            address = Address(host=host, port=port)
            part = parts.describe_web(address=address)
            # The web server starts while its database is away, and /readyz says so.
            with suppress(DatabaseError):
                self.say(*self.offer_first_account(address))
        os.execve(sys.executable, part.command, part.environment)
