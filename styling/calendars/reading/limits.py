"""How much calendar is read, and the error for one that cannot be."""

from datetime import date, timedelta

MAX_BYTES = 20 * 1024 * 1024
MAX_EVENTS = 25_000
MAX_REPEATS = 25_000
MAX_REPEATS_A_DAY = 4
MAX_READING_SECONDS = 20
# A rule is walked from its first day, so both ends of that walk need a bound.
EARLIEST_FREQUENT_REPEAT = date(1900, 1, 1)
LATEST_REPEAT = date(2100, 1, 1)
# The walk is widened by the length of an occurrence, and by how far a series was moved.
LONGEST_REPEAT = timedelta(days=366)


class CalendarError(Exception):
    """Its text is a sentence for the person."""
