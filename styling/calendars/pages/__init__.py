"""The Calendars page and its forms."""
