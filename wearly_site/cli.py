"""The `wearly` command: Django's management commands behind one entry point."""

import atexit
import gc
import signal
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    # Or Python would spend half a second freeing what the system is about to take back.
    atexit.register(gc.freeze)
    try:
        # Django would otherwise report a bad setting as an unknown command.
        _ = settings.INSTALLED_APPS
    except ImproperlyConfigured as error:
        sys.exit(f"wearly: {error}")
    try:
        execute_from_command_line(["wearly", *sys.argv[1:]])
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
