"""What the commands that listen on a port share."""

from django.core.management import BaseCommand, CommandParser


class ListeningCommand(BaseCommand):
    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets in phones on the same network"
        )
        parser.add_argument("--port", type=int, default=8000)
