"""Loads the shipped vocabulary after every migration."""

from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class WardrobeConfig(AppConfig):
    name = "wardrobe"

    def ready(self) -> None:
        post_migrate.connect(_install_vocabulary, sender=self)


def _install_vocabulary(**_: Any) -> None:
    from wardrobe.services.vocabulary import install_shipped_vocabulary

    install_shipped_vocabulary()
