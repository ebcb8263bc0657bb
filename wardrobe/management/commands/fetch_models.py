"""Downloads and builds the photo models ahead of the first upload."""

from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from wardrobe.vision.models import weights

_BAR_WIDTH = 25
_MEGABYTE = 1024 * 1024
_BACKBONE = "dinov2-small"
# How each is obtained, and what its absence costs.
_MODELS = {
    _BACKBONE: (weights.obtain_backbone, "Photos will be saved, and recognised once it arrives."),
    "siglip2-base": (
        weights.obtain_siglip,
        "Kinds and colours are guessed less well until it arrives.",
    ),
    "u2net": (weights.obtain_u2net, "Photos keep their quick cut-outs until it arrives."),
}


class Command(BaseCommand):
    help = "Download the photo models. Wearly runs without them, and tries again by itself."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--check", action="store_true", help="fail unless photos can be recognised afterwards"
        )

    def handle(self, *args: Any, check: bool, **options: Any) -> None:
        self._drawn = ""
        failures = {}
        for model, (obtain, cost) in _MODELS.items():
            try:
                obtain(settings.MODELS_DIR, progress=self._draw_bar)
            except weights.ModelUnavailableError as error:
                failures[model] = f"{error} {cost}"
        for model in _MODELS:
            if model in failures:
                self.stderr.write(failures[model], self.style.WARNING)
            else:
                self.stdout.write(f"{model} is ready.")
        if check and _BACKBONE in failures:
            raise CommandError(f"{_BACKBONE} is missing.")

    def _draw_bar(self, name: str, received: int, total: int) -> None:
        filled = _BAR_WIDTH * received // total
        bar = f"{name} [{'#' * filled:{_BAR_WIDTH}}] {total // _MEGABYTE} MB"
        if bar != self._drawn:
            self._drawn = bar
            self.stdout.write(f"\r{bar}", ending="\n" if received == total else "")
            self.stdout.flush()
