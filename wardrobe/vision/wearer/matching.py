"""Says how likely a worn garment is to be one that has been seen before."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from wardrobe.vision.arrays import Floats
from wardrobe.vision.color import parse_hex, stress_tint
from wardrobe.vision.heads import load_head
from wardrobe.vision.recognition import scale_to_unit, split_embedding
from wardrobe.vision.sights import stack_meanings
from wardrobe.vision.wearer.choosing import find_part, list_mistakes
from wardrobe.vocabulary.lookup import Kind

_Key = TypeVar("_Key", bound=Hashable)

# In log odds. Above the first a match is proposed, and above the second a new piece is queried.
LIKELY_MATCH, SURE_MATCH = -3.0, 0.5


@dataclass(frozen=True, kw_only=True, eq=False)
class Look:
    """One sighting of a garment. What was typed in has no embedding, and may have no colour."""

    kind: Kind
    is_worn: bool
    basic: str | None
    shade: Floats | None
    embedding: tuple[Floats, Floats] | None
    meaning: Floats | None

    @classmethod
    def of(
        cls,
        *,
        kind: Kind,
        colors: Sequence[Mapping[str, Any]],
        embedding: bytes,
        meaning: bytes = b"",
        is_worn: bool = True,
    ) -> "Look":
        main = colors[0] if colors else {}
        return cls(
            kind=kind,
            is_worn=is_worn,
            basic=main.get("basic"),
            shade=parse_hex(main["hex"]) if main.get("hex") else None,
            embedding=split_embedding(embedding),
            meaning=stack_meanings([meaning])[0] if meaning else None,
        )


def compare(worn: Look, owned: Look) -> Floats:
    """What the head reads. Whatever cannot be compared is zero, beside a flag that says so."""
    by_shade, by_embedding = [0.0, 0.0, 0.0, 1.0], [0.0, 0.0, 0.0, 0.0, 1.0]
    if worn.shade is not None and owned.shade is not None:
        tint = float(np.linalg.norm(stress_tint(worn.shade) - stress_tint(owned.shade)))
        by_shade = [abs(worn.shade[0] - owned.shade[0]), tint, worn.basic == owned.basic, 0.0]
    if worn.embedding and owned.embedding:
        by_point = _measure_likeness(worn.embedding[0], owned.embedding[0], owned=owned)
        by_colors = float(worn.embedding[1] @ owned.embedding[1])
        by_embedding = [by_point, by_colors, by_point * owned.is_worn, owned.is_worn, 0.0]
    by_meaning = [0.0, 0.0, 0.0]
    if worn.meaning is not None and owned.meaning is not None:
        likeness = _measure_likeness(worn.meaning, owned.meaning, owned=owned, space="siglip/")
        by_meaning = [likeness, likeness * owned.is_worn, 1.0]
    is_related = worn.kind.name in owned.kind.traits or owned.kind.name in worn.kind.traits
    by_kind = [
        worn.kind.name == owned.kind.name or is_related,
        find_part(worn.kind) == find_part(owned.kind),
    ]
    return np.array([*by_shade, *by_embedding, *by_meaning, *by_kind], np.float32)


def _measure_likeness(first: Floats, second: Floats, *, owned: Look, space: str = "") -> float:
    """Each is taken less what all worn garments have in common, or all that are laid out."""
    laid_out, worn = load_head(f"{space}match-centres").layers[0][0].T
    return float(
        scale_to_unit(first - worn) @ scale_to_unit(second - (worn if owned.is_worn else laid_out))
    )


def could_be(worn: Kind, owned: Kind) -> bool:
    part = find_part(owned)
    return part is not None and find_part(worn) in (part, *list_mistakes(part))


def rate_matches(worn: Look, looks: Iterable[tuple[_Key, Look]]) -> dict[_Key, float]:
    """The log odds of each key that is worn in that place, by its most alike sighting."""
    head = load_head("match")
    odds: dict[_Key, float] = {}
    for key, look in looks:
        if could_be(worn.kind, look.kind):
            score = float(head.score(compare(worn, look))[0])
            odds[key] = max(score, odds.get(key, score))
    return odds
