"""Calendars, events and the routine over REST."""
