"""Loads each room's tables. They all belong to this one app, so their labels never move."""

import styling.advice.models
import styling.agenda.models
import styling.agenda.trips
import styling.assistant.models
import styling.notices.models
import styling.planning.models
import styling.today.models  # noqa: F401
