"""Makes the Celery app the current one in every process that loads Django."""

from importlib import import_module

from django.apps import AppConfig


class SiteConfig(AppConfig):
    name = "wearly_site"

    def ready(self) -> None:
        import_module("wearly_site.celery").app.set_default()
