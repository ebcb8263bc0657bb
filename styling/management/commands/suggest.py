"""`wearly suggest`: runs the engine on a JSON request, with no account, database or network."""

import json
from argparse import ArgumentParser
from datetime import UTC, datetime
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from styling.engine import suggest
from styling.engine.edge.fields import InvalidRequestError
from styling.engine.edge.requests import read_request
from styling.engine.edge.results import write_result
from styling.management.documents import UNREADABLE, load_document
from wardrobe.vocabulary.lookup import load_shipped_vocabulary


class Command(BaseCommand):
    help = "Print the outfit for a JSON request."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "request", metavar="REQUEST.json", help="a file, or - for standard input"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            document = read_request(
                load_document(options["request"]),
                vocabulary=load_shipped_vocabulary(),
                today=datetime.now(UTC).astimezone().date(),
            )
        except InvalidRequestError as error:
            raise CommandError(str(error), returncode=UNREADABLE) from error
        result = write_result(suggest(document.request), write_item=document.write_item)
        self.stdout.write(json.dumps(result, indent=2))
