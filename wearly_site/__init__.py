"""Wiring only: settings, root URLs, the Celery app and the `wearly` command."""
