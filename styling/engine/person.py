"""What a person says about themselves. Every field is optional."""

from dataclasses import dataclass, field

from wardrobe.vocabulary.entries import Palette
from wardrobe.vocabulary.terms import Fit, Formality, Term


class Units(Term):
    METRIC = "metric"
    IMPERIAL = "imperial"


class Modesty(Term):
    MODERATE = "moderate"
    HIGH = "high"


class Runs(Term):
    HOT = "hot"
    COLD = "cold"


class ComfortNeed(Term):
    SOFT_FABRICS = "soft_fabrics"
    NO_STIFF_COLLARS = "no_stiff_collars"
    BREATHABLE_LAYERS = "breathable_layers"
    NO_TIGHT_WAISTBANDS = "no_tight_waistbands"


class BodyArea(Term):
    WAIST = "waist"
    LEGS = "legs"
    SHOULDERS = "shoulders"
    NECKLINE = "neckline"
    ARMS = "arms"
    HIPS = "hips"


@dataclass(frozen=True, kw_only=True)
class FitProfile:
    """Goals are values of `Style` and areas of `BodyArea`; other words are kept and do nothing."""

    body_shape: str = ""
    preferred_fit: Fit | None = None
    modesty_preference: Modesty | None = None
    comfort_needs: tuple[ComfortNeed, ...] = ()
    style_goals: tuple[str, ...] = ()
    highlight_features: tuple[str, ...] = ()
    balance_areas: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Profile:
    """`palette` is the person's own, and replaces that of their skin tone. Monday is day 0."""

    name: str = ""
    skin_tone: str | None = None
    palette: Palette | None = None
    units: Units = Units.IMPERIAL
    workdays: tuple[int, ...] = (0, 1, 2, 3, 4)
    dress_code: Formality | None = None
    fit: FitProfile = field(default_factory=FitProfile)
    runs: Runs | None = None
    cold_indoors: bool = False
    shopping_suggestions: bool = True
    latitude: float | None = None
