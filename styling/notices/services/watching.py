"""Tells a person when the forecast turns against an outfit of today's or tomorrow's."""

import hashlib
from datetime import timedelta

from accounts.models import Closet
from styling.engine.packs import weather
from styling.notices.messages import write_turn
from styling.notices.models import Topic
from styling.notices.services.notifying import notify
from styling.today.queries.outfits import Dresser


def watch_forecast(*, closet: Closet) -> None:
    """The same news about the same outfit is sent once."""
    dresser = Dresser(closet)
    days = dresser.read(dresser.today, dresser.today + timedelta(days=1))
    for outfit in (each for day in days for each in day.outfits if each.item_ids and not each.worn):
        dressed = dresser.dress(outfit)
        news = [e.text for e in dressed.review.notes if e.verdict.rule.pack == weather.PACK]
        if news and dressed.outlook.is_forecast and dressed.has_weather_turned:
            digest = hashlib.sha256(" ".join([outfit.key, *news]).encode()).hexdigest()
            notice = write_turn(dressed, today=dresser.today)
            notify(closet, topic=Topic.FORECAST, notice=notice, once=f"{outfit.on} {digest}")
