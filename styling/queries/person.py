"""A stored profile as the engine sees it."""

from accounts import models
from styling.engine import ComfortNeed, FitProfile, Modesty, Profile, Runs, Units
from wardrobe.vocabulary.entries import Palette
from wardrobe.vocabulary.terms import Fit, Formality


def read_profile(stored: models.Profile) -> Profile:
    colors = {part: tuple(names) for part, names in (stored.palette or {}).items()}
    return Profile(
        name=stored.name,
        skin_tone=stored.skin_tone or None,
        palette=Palette(name="own", **colors) if colors else None,
        units=Units(stored.units),
        workdays=tuple(stored.workdays),
        dress_code=Formality(stored.dress_code) if stored.dress_code else None,
        fit=_read_fit(stored),
        runs=Runs(stored.runs) if stored.runs else None,
        cold_indoors=stored.cold_indoors,
        shopping_suggestions=stored.shopping_suggestions,
        latitude=stored.latitude,
    )


def _read_fit(stored: models.Profile) -> FitProfile:
    return FitProfile(
        body_shape=stored.body_shape,
        preferred_fit=Fit(stored.preferred_fit) if stored.preferred_fit else None,
        modesty_preference=Modesty(stored.modesty_preference)
        if stored.modesty_preference
        else None,
        comfort_needs=tuple(map(ComfortNeed, stored.comfort_needs)),
        style_goals=tuple(stored.style_goals),
        highlight_features=tuple(stored.highlight_features),
        balance_areas=tuple(stored.balance_areas),
    )
