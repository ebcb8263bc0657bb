"""Wiring only: settings, root URLs, the Celery app and the `wearly` command."""

import gc
import os

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wearly_site.settings")

# Loading Django makes objects that last as long as the process, and full collections that walk
# them again and again would be a fifth of every start. Young garbage goes as soon as ever.
gc.set_threshold(*gc.get_threshold()[:2], 100)
