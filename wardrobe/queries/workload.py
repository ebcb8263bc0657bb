"""How the photo workers and their models are doing, across all closets."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from statistics import median
from typing import Any

from django.db.models import Count, Min
from django.utils import timezone

from wardrobe.models import Item, Job, Photo
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.vision.findings import ATTRIBUTES, Field
from wardrobe.vocabulary import terms
from wardrobe.vocabulary.lookup import Vocabulary
from wearly_lib.jobs import JobStatus


@dataclass(frozen=True, kw_only=True)
class Backlog:
    waiting: dict[Job, int]
    # How long the oldest photo has waited for its first result.
    longest_wait: timedelta
    failed: int


def measure_backlog() -> Backlog:
    queued = Photo.objects.filter(job__isnull=False)
    counts = dict(queued.values_list("job").annotate(count=Count("pk")))
    oldest = queued.filter(job=Job.READ).aggregate(at=Min("created_at"))["at"]
    return Backlog(
        waiting={job: counts.get(job, 0) for job in Job},
        longest_wait=timezone.now() - oldest if oldest else timedelta(),
        failed=Photo.objects.filter(status=JobStatus.FAILED).count(),
    )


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


RECENT_ITEMS = 5000
MAX_CORRECTIONS = 30

_TERMS: Mapping[Field, type[terms.Term]] = {Field.TYPE: terms.ItemType, **ATTRIBUTES}
_COLUMNS = (
    *("type", "kind", "colors", "set_by_person", *ATTRIBUTES),
    *("cover__guesses", "cover__colors", "cover__attributes", "cover__doubtful_fields"),
)


@dataclass(frozen=True, kw_only=True)
class Tally:
    field: Field
    guessed: int
    corrected: int


@dataclass(frozen=True, kw_only=True)
class Correction:
    """A word that is not in the shared vocabulary is someone's own, and is left empty."""

    field: Field
    guess: str
    answer: str
    count: int


@dataclass(frozen=True, kw_only=True)
class Corrections:
    by_field: list[Tally]
    commonest: list[Correction]


def count_corrections() -> Corrections:
    vocabulary = load_vocabulary()
    guessed: Counter[Field] = Counter()
    corrected: Counter[Field] = Counter()
    pairs: Counter[tuple[Field, str, str]] = Counter()
    recent = Item.objects.kept().exclude(cover=None).order_by("-id")[:RECENT_ITEMS]
    for row in recent.values(*_COLUMNS):
        chosen = set(row["set_by_person"])
        # Choosing a kind chooses its type.
        chosen |= {Field.TYPE} if Field.KIND in chosen else set()
        for field, *words in _pair_guesses(row):
            guessed[field] += 1
            guess, answer = (_share(field, word, vocabulary=vocabulary) for word in words)
            if field in chosen and (guess or words[0]) != (answer or words[1]):
                corrected[field] += 1
                pairs[field, guess, answer] += 1
    # Ties go by the alphabet: the order of arrival would tell which was added last.
    ranked = sorted(pairs.items(), key=lambda pair: (-pair[1], pair[0]))[:MAX_CORRECTIONS]
    return Corrections(
        by_field=[Tally(field=f, guessed=guessed[f], corrected=corrected[f]) for f in Field],
        commonest=[
            Correction(field=field, guess=guess, answer=answer, count=count)
            for (field, guess, answer), count in ranked
        ],
    )


def _pair_guesses(row: Mapping[str, Any]) -> Iterator[tuple[Field, str, str]]:
    """Each guess that was put on the item, with what the item says now."""
    if guesses := row["cover__guesses"]:
        yield from ((field, guesses[0][field], row[field]) for field in (Field.TYPE, Field.KIND))
    if row["cover__colors"] and row["colors"]:
        yield Field.COLOR, row["cover__colors"][0]["name"], row["colors"][0]["name"]
    for field in ATTRIBUTES:
        if field in row["cover__attributes"] and field not in row["cover__doubtful_fields"]:
            yield field, row["cover__attributes"][field]["value"], row[field]


def _share(field: Field, word: str, *, vocabulary: Vocabulary) -> str:
    if field in _TERMS:
        term = _TERMS[field].recognize(word)
        return term.label.lower() if term else ""
    entry = vocabulary.find_kind(word) if field == Field.KIND else vocabulary.find_color(word)
    return entry.name if entry else ""
