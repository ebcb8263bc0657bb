"""The WSGI application."""

import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from wearly_site.request_bodies import MeasuredBodies

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wearly_site.settings")

application = MeasuredBodies(get_wsgi_application(), max_bytes=settings.MAX_REQUEST_BYTES)
