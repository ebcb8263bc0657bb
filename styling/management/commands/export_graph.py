"""`wearly export_graph [EMAIL]`: prints a knowledge graph as JSON."""

import json
from typing import Any

from django.core.management import BaseCommand, CommandParser

from accounts.management.base import AccountCommand
from styling.explain.graph.knowledge import build_demo_graph
from styling.explain.graph.schema import write_graph
from styling.explain.queries.graph import load_graph


class Command(AccountCommand):
    help = "Print the knowledge graph of an account, or else of the demo wardrobe."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("email", nargs="?", help="whose; the demo needs no account")

    def execute(self, *args: Any, **options: Any) -> str | None:
        # An account command would first prepare the database, which the demo does not read.
        run = BaseCommand.execute if options.get("email") is None else AccountCommand.execute
        return run(self, *args, **options)

    def handle(self, *, email: str | None, **_: Any) -> None:
        graph = build_demo_graph() if email is None else load_graph(self.find_user(email).closet)
        self.stdout.write(json.dumps(write_graph(graph), separators=(",", ":")))
