"""Downloads and builds the photo models ahead of the first upload."""

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from wardrobe.vision.models.sessions import Model, Models

_BAR_WIDTH = 25
_MEGABYTE = 1024 * 1024


class Command(BaseCommand):
    help = "Download the photo models. Wearly runs without them, and tries again by itself."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--check", action="store_true", help="fail unless photos can be recognised afterwards"
        )

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        consequences = {
            Model.BACKBONE: "Photos will be saved, and recognised once it arrives.",
            Model.SIGLIP: "Kinds and colours are guessed less well until it arrives.",
            Model.U2NET: "Photos keep their quick cut-outs until it arrives.",
        }
        self._drawn = ""
        models = Models(folder=settings.MODELS_DIR, threads=settings.VISION_THREADS)
        failures = models.fetch(self._draw_bar)
        for model in Model:
            if model in failures:
                self.stderr.write(f"{failures[model]} {consequences[model]}", self.style.WARNING)
            else:
                self.stdout.write(f"{model} is ready.")
        if check and Model.BACKBONE in failures:
            raise CommandError(f"{Model.BACKBONE} is missing.")

    def _draw_bar(self, name: str, received: int, total: int) -> None:
        filled = _BAR_WIDTH * received // total
        bar = f"{name} [{'#' * filled:{_BAR_WIDTH}}] {total // _MEGABYTE} MB"
        if bar != self._drawn:
            self._drawn = bar
            self.stdout.write(f"\r{bar}", ending="\n" if received == total else "")
            self.stdout.flush()
