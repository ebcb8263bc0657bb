"""Connects the signals that carry a request's id into its jobs, and clear up after a closet."""

from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import pre_delete


class OperationsConfig(AppConfig):
    name = "operations"

    def ready(self) -> None:
        import_module("operations.logs")
        orphans = import_module("operations.pictures")
        pre_delete.connect(orphans.delete_with_closet, sender="accounts.Closet")
