"""A throw-away site inside a benchmark's own process."""

import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def open_scratch_site() -> Iterator[None]:
    """The tests' settings keep data in a temporary folder and outside addresses on loopback."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    import django
    from django.test.utils import setup_databases, setup_test_environment, teardown_databases

    django.setup()
    setup_test_environment()
    databases = setup_databases(verbosity=0, interactive=False, serialized_aliases=())
    try:
        yield
    finally:
        teardown_databases(databases, verbosity=0)
