"""The closets that the evaluations dress from: written ones, and seeded random ones."""

import tomllib
from dataclasses import replace
from datetime import date
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from styling.engine import Piece, Request, build_piece
from styling.engine.request import FitProfile, Modesty, Profile
from wardrobe.vocabulary.lookup import Kind, load_shipped_vocabulary
from wardrobe.vocabulary.terms import Formality, Pattern

DATA = Path(__file__).parent / "data"
VOCABULARY = load_shipped_vocabulary()
MONDAY = date(2026, 3, 2)
SIX_CLOSETS = ("menswear", "dresses", "modest", "sporty", "ten_items", "large")

_LARGE_SIZE = 500
_NEUTRALS = [color for color in VOCABULARY.colors if color.neutral]
_NEUTRAL_SHARE = 0.5
_PATTERNED_SHARE = 0.15


def read_table(file_name: str) -> dict[str, Any]:
    return tomllib.loads((DATA / file_name).read_text("utf-8"))


def name_piece(name: str, **stated: Any) -> Piece:
    """A piece whose id is its name, with the kind that the name mentions."""
    if (kind := VOCABULARY.spot_kind(name)) is None:
        raise ValueError(f"“{name}” mentions no kind.")
    return build_piece(
        vocabulary=VOCABULARY, id=name, name=name, type=kind.type, kind=kind, **stated
    )


@cache
def load_closet(name: str) -> Request:
    """A request for a Monday, with the closet and its owner's profile."""
    if name == "large":
        return Request(
            vocabulary=VOCABULARY, closet=draw_closet(Random(1), _LARGE_SIZE), date=MONDAY
        )
    entry = read_table("closets.toml")[name]
    profile = Profile(
        skin_tone=entry.get("skin_tone"),
        dress_code=Formality(entry["dress_code"]) if "dress_code" in entry else None,
        fit=FitProfile(
            modesty_preference=Modesty(entry["modesty"]) if "modesty" in entry else None
        ),
    )
    links = entry.get("links", {})
    closet = tuple(
        name_piece(piece, dress_code=profile.dress_code, linked_id=links.get(piece))
        for piece in entry["pieces"]
    )
    return Request(vocabulary=VOCABULARY, closet=closet, date=MONDAY, profile=profile)


def draw_closet(random: Random, size: int) -> tuple[Piece, ...]:
    kinds = [
        kind for kind in VOCABULARY.kinds if kind.is_daywear and "always_worn" not in kind.traits
    ]
    return tuple(
        replace(draw_piece(random, random.choice(kinds)), id=f"{number:04}")
        for number in range(size)
    )


def draw_piece(random: Random, kind: Kind) -> Piece:
    color = random.choice(_NEUTRALS if random.random() < _NEUTRAL_SHARE else VOCABULARY.colors)
    return build_piece(
        vocabulary=VOCABULARY,
        id=f"{random.getrandbits(48):012x}",
        name=f"{color.name} {kind.name}".capitalize(),
        type=kind.type,
        kind=kind,
        color=color.name,
        pattern=random.choice(list(Pattern)) if random.random() < _PATTERNED_SHARE else None,
    )
