"""Changes calendars, typed events and the routine."""
