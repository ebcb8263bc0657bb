"""Reads iCalendar as it is really written. Bytes in, occurrences out: no database."""
