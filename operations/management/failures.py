"""Turns what can go wrong around a command into one line."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management import CommandError
from django.db import DatabaseError

from wearly_lib.errors import Unavailable


@contextmanager
def explain_failures(*, file: object) -> Iterator[None]:
    try:
        yield
    except Unavailable as error:
        raise CommandError(str(error)) from error
    except OSError as error:
        raise CommandError(f"{file} cannot be used: {error.strerror or error}.") from error
    except DatabaseError as error:
        raise CommandError(f"The database failed: {error}") from error
