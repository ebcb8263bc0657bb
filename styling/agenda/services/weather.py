"""Keeps forecasts fresh, and sets where a person lives."""

import logging
import time
from dataclasses import replace
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Closet, Profile
from accounts.services.profile import update_profile
from styling.agenda import open_meteo
from styling.agenda.forecast import Place
from styling.agenda.models import StoredForecast, StoredTerrain
from wearly_lib.outbound import Failure, FetchError

# Leaves a page time to do its own work within two seconds.
PAGE_WAIT_SECONDS = 1.5
FRESH_FOR = timedelta(hours=2)
PAUSE_AFTER_FAILURE = timedelta(minutes=2)

_BACKGROUND_WAIT_SECONDS = 10
_RENEWED_AFTER = timedelta(minutes=90)
_KEPT_WARM_FOR = timedelta(days=3)
# Noting every visit would turn each page view into a write.
_WANTED_PRECISION = timedelta(hours=6)

logger = logging.getLogger(__name__)


def obtain_forecast(*, place: Place) -> StoredForecast:
    """Return what is stored for the place, after one short try at renewing it if it is old."""
    now, ends = timezone.now(), time.monotonic() + PAGE_WAIT_SECONDS
    if place.elevation is None:
        place = replace(place, elevation=_obtain_elevation(place))
    stored, _ = StoredForecast.objects.get_or_create(
        **place.rounded, elevation=place.rounded_elevation, defaults={"wanted_at": now}
    )
    if now - stored.wanted_at > _WANTED_PRECISION:
        stored.wanted_at = now
        stored.save(update_fields=["wanted_at"])
    is_fresh = stored.fetched_at and now - stored.fetched_at < FRESH_FOR
    is_paused = stored.failed_at and now - stored.failed_at < PAUSE_AFTER_FAILURE
    if not is_fresh and not is_paused:
        _renew(stored, seconds=ends - time.monotonic())
    return stored


def renew_forecasts() -> None:
    """Fetch ahead for places in use, so that their pages need not wait at all."""
    now = timezone.now()
    outdated = now - timedelta(days=open_meteo.FORECAST_DAYS)
    StoredForecast.objects.filter(wanted_at__lt=outdated).delete()
    is_ageing = Q(fetched_at=None) | Q(fetched_at__lt=now - _RENEWED_AFTER)
    due = StoredForecast.objects.filter(is_ageing, wanted_at__gte=now - _KEPT_WARM_FOR)
    for stored in due.defer("answer").order_by("?"):
        _renew(stored, seconds=_BACKGROUND_WAIT_SECONDS)
        if stored.failure in {Failure.BUSY, Failure.TOO_SLOW}:
            # The next place would fare no better.
            return
    forecasts = StoredForecast.objects.filter(
        latitude=OuterRef("latitude"), longitude=OuterRef("longitude")
    )
    StoredTerrain.objects.filter(~Exists(forecasts)).delete()
    # One a run, since each counts as a hundred calls against the service's limits.
    if terrain := StoredTerrain.objects.filter(heights__isnull=True).order_by("?").first():
        _survey(terrain, seconds=_BACKGROUND_WAIT_SECONDS)


def choose_place(*, closet: Closet, place: Place | None) -> Profile:
    with closet.lock():
        return update_profile(closet=closet, changes=list_place_changes(place))


def list_place_changes(place: Place | None) -> dict[str, object]:
    """Choosing a place moves the person's clock there too. Clearing it leaves the clock."""
    changes: dict[str, object] = {
        "place_name": place.full_name[:200] if place else "",
        "latitude": place.latitude if place else None,
        "longitude": place.longitude if place else None,
        "elevation": place.elevation if place else None,
    }
    if place and place.timezone:
        changes["timezone"] = place.timezone
    return changes


def _obtain_elevation(place: Place) -> float | None:
    """A page tries once, with half of its wait. After a failure the periodic job keeps trying."""
    terrain, is_new = StoredTerrain.objects.get_or_create(**place.rounded, defaults={})
    if is_new:
        _survey(terrain, seconds=PAGE_WAIT_SECONDS / 2)
    return place.estimate_elevation(terrain.heights) if terrain.heights else None


def _survey(terrain: StoredTerrain, *, seconds: float) -> None:
    place = Place(name="", latitude=terrain.latitude, longitude=terrain.longitude)
    try:
        terrain.heights = open_meteo.fetch_heights(place=place, seconds=seconds)
    except FetchError as error:
        logger.warning("The height of a place could not be fetched: %s", error.failure)
    else:
        StoredTerrain.objects.filter(pk=terrain.pk).update(heights=terrain.heights)


def _renew(stored: StoredForecast, *, seconds: float) -> None:
    place = Place(
        name="", latitude=stored.latitude, longitude=stored.longitude, elevation=stored.elevation
    )
    try:
        answer = open_meteo.request_forecast(place=place, seconds=seconds)
        open_meteo.read_forecast(answer)
    except FetchError as error:
        logger.warning("A forecast could not be fetched: %s", error.failure)
        stored.failed_at, stored.failure = timezone.now(), error.failure
        stored.save(update_fields=["failed_at", "failure"])
    else:
        stored.answer, stored.fetched_at = answer, timezone.now()
        stored.failed_at, stored.failure = None, ""
        stored.save(update_fields=["answer", "fetched_at", "failed_at", "failure"])
