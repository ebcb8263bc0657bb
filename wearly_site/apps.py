"""Installs the Celery app in every process that loads Django, and Wearly's admin site."""

from importlib import import_module

from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.db.models.signals import post_migrate


class SiteConfig(AppConfig):
    name = "wearly_site"

    def ready(self) -> None:
        import_module("wearly_site.celery").app.set_default()
        # Connects the signals by which signing out ends notifications.
        import_module("styling.notices.browsers")


class AdminConfig(admin_apps.AdminConfig):
    default_site = "wearly_site.admin_site.AdminSite"

    def ready(self) -> None:
        super().ready()
        # Wearly's apps come before this one, so their permissions exist by then.
        post_migrate.connect(import_module("accounts.staff").install_curators, sender=self)
