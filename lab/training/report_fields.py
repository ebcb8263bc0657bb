"""Reports how often each field of a reading is right."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from lab.training.dataset import CLOSER_COLORS, MODEL_LABELS, read_rows
from lab.training.figures import Outcome, format_claims, format_share
from lab.training.fit_recognition import ATTRIBUTES, CUTS
from lab.training.kinds import find_taught_kind
from wardrobe.vision.captions import FINER_KINDS
from wardrobe.vision.findings import Field, Guess, Reading
from wardrobe.vision.heads import load_head
from wardrobe.vocabulary.lookup import load_shipped_vocabulary
from wardrobe.vocabulary.terms import ItemType


def report_types(outcomes: Sequence[Outcome]) -> Iterator[str]:
    yield format_claims("Type", ((o.reading.type_confidence, o.has_right_type) for o in outcomes))
    for item_type in ItemType:
        if results := [each.has_right_type for each in outcomes if each.photo.type == item_type]:
            yield format_share(f"  {item_type}", results)
    accepted = [each for each in outcomes if not each.reading.needs_review]
    reasons = Counter(reason for each in outcomes for reason in each.reading.review_reasons)
    yield format_share("Accepted automatically", (not o.reading.needs_review for o in outcomes))
    yield format_share("  and of the right type", (each.has_right_type for each in accepted))
    wrong = [each for each in accepted if not each.has_right_type]
    yield format_share("  wrong, but of the labelled kind's type", map(_fits_labelled_kind, wrong))
    yield "Held for review: " + ", ".join(f"{reason} {n}" for reason, n in reasons.most_common())


def _fits_labelled_kind(outcome: Outcome) -> bool:
    """The kinds were labelled blind, so this suggests that the dataset's own label is wrong."""
    name = find_taught_kind(outcome.photo.labels.get(Field.KIND))
    kind = load_shipped_vocabulary().find_kind(name or "")
    return kind is not None and kind.type == outcome.reading.guesses[0].type


def report_kinds(outcomes: Sequence[Outcome]) -> Iterator[str]:
    pairs = [(o.photo.labels.get(Field.KIND), o.reading.guesses) for o in outcomes]
    taught = [(name, guesses) for kind, guesses in pairs if (name := find_taught_kind(kind))]
    yield format_share("Kind, exactly as labelled", (got[0].kind == kind for kind, got in pairs))
    yield format_share("Kind, or a finer one", (_is_of(got[0], kind) for kind, got in taught))
    yield format_share(
        "  among the first three", (any(_is_of(g, kind) for g in got[:3]) for kind, got in taught)
    )
    for name in load_head(Field.KIND).labels:
        yield format_share(
            f"  {name}", (_is_of(got[0], name) for kind, got in pairs if kind == name)
        )


def _is_of(guess: Guess, kind: str) -> bool:
    return guess.kind in (kind, *FINER_KINDS.get(kind, ()))


def report_attributes(outcomes: Sequence[Outcome]) -> Iterator[str]:
    for name in (*ATTRIBUTES, *CUTS):
        judged = [
            (guess, guess.value == each.photo.labels[name], name in each.reading.doubtful_fields)
            for each in outcomes
            if name in each.photo.labels and (guess := each.reading.attributes.get(name))
        ]
        yield format_claims(name.capitalize(), ((g.probability, right) for g, right, _ in judged))
        yield format_share(
            "  when not doubtful", (right for _, right, doubt in judged if not doubt)
        )


def report_colors(outcomes: Sequence[Outcome]) -> Iterator[str]:
    def judge(labels: Path) -> list[tuple[Reading, bool]]:
        colors = {name: row["color"] for name, row in read_rows(labels).items()}
        return [
            (each.reading, each.reading.colors[0].basic == color)
            for each in outcomes
            if (color := colors.get(each.photo.path.name))
        ]

    judged = judge(CLOSER_COLORS)
    yield format_claims("Main basic colour", ((r.color_confidence, right) for r, right in judged))
    yield format_share(
        "  when not doubtful",
        (right for seen, right in judged if Field.COLOR not in seen.doubtful_fields),
    )
    is_small_tile_right = {id(seen): right for seen, right in judge(MODEL_LABELS)}
    yield format_share(
        "  by either labelling",
        (right or is_small_tile_right.get(id(r), False) for r, right in judged),
    )
    yield format_share("  by the labels from small tiles", (r for _, r in judge(MODEL_LABELS)))
