"""How long each stage of reading a photo has been taking, across all closets."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import median

from wardrobe.models import Photo

RECENT_PHOTOS = 500


@dataclass(frozen=True, kw_only=True)
class StageTiming:
    stage: str
    count: int
    median_ms: float
    slowest_ms: float


def summarize_timings() -> list[StageTiming]:
    recent = Photo.objects.exclude(timings={}).order_by("-id")[:RECENT_PHOTOS]
    by_stage = defaultdict(list)
    for timings in recent.values_list("timings", flat=True):
        for stage, milliseconds in timings.items():
            by_stage[stage].append(milliseconds)
    return [
        StageTiming(stage=stage, count=len(times), median_ms=median(times), slowest_ms=max(times))
        for stage, times in by_stage.items()
    ]
