"""The WSGI application."""

import gc
from importlib import import_module

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from wearly_site.request_bodies import MeasuredBodies

application = MeasuredBodies(get_wsgi_application(), max_bytes=settings.MAX_REQUEST_BYTES)

# A full collection would walk all the loaded code, and hold up every thread for over 100 ms.
import_module(settings.ROOT_URLCONF)
gc.collect()
gc.freeze()
