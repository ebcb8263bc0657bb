"""`wearly validate`: checks a JSON result, and exits 0 on a pass, 1 on a fail, 2 if unreadable."""

import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from styling.engine.edge.fields import InvalidRequestError
from styling.engine.edge.validation import validate_result
from styling.management.documents import UNREADABLE, load_document
from wardrobe.vocabulary.lookup import load_shipped_vocabulary


class Command(BaseCommand):
    help = "Check a result's occasion, pieces, colour score, citations and language."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("result", metavar="RESULT.json", help="a file, or - for standard input")

    def handle(self, *args: Any, **options: Any) -> None:
        result = load_document(options["result"])
        try:
            report = validate_result(result, vocabulary=load_shipped_vocabulary())
        except InvalidRequestError as error:
            raise CommandError(str(error), returncode=UNREADABLE) from error
        self.stdout.write(json.dumps(report, indent=2))
        if not report["ok"]:
            raise CommandError(report["summary"])
