"""Runs a whole site from one command."""

from contextlib import AbstractContextManager, closing
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from typing import Any

from django.conf import settings
from django.core.management import CommandError, call_command
from django.urls import reverse
from filelock import FileLock, Timeout

from wearly_site.serving.addresses import Address
from wearly_site.serving.command import ListeningCommand
from wearly_site.serving.parts import list_parts
from wearly_site.serving.supervisor import Supervisor

_HEALTH_SECONDS = 1


class Command(ListeningCommand):
    help = "Prepare the data folder, then run the web server, the workers and the periodic jobs."

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        address = Address(host=host, port=port)
        parts = list_parts(address=address)
        # From here a signal is only noted, so that it cannot cut a migration short.
        with _hold_data_folder(), Supervisor(parts) as supervisor:
            self.say(f"Starting Wearly, with its data in {settings.DATA_DIR}")
            call_command("prepare")
            if supervisor.watch(until=lambda: _is_healthy(address)):
                self._announce(address)
                supervisor.watch()
        self.say("Wearly has stopped.")

    def _announce(self, address: Address) -> None:
        lines = [f"Wearly is ready at {settings.PUBLIC_URL or address.url}"]
        lines += [f"On a phone on this network: {url}" for url in address.list_phone_urls()]
        self.say("", *lines, *self.offer_first_account(address), "Press Ctrl-C to stop.", "")


def _hold_data_folder() -> AbstractContextManager[object]:
    try:
        return FileLock(settings.DATA_DIR / "serve.lock", blocking=False).acquire()
    except Timeout:
        raise CommandError(
            f"Wearly is already running from {settings.DATA_DIR}. "
            "Stop it, or give this one its own WEARLY_DATA_DIR."
        ) from None


def _is_healthy(address: Address) -> bool:
    with closing(HTTPConnection(address.local_host, address.port, _HEALTH_SECONDS)) as web:
        try:
            web.request("GET", reverse("health"))
            return web.getresponse().status == HTTPStatus.OK
        except (OSError, HTTPException):
            return False
