"""Comfort, preferred fit, goals, highlights, and what a modesty preference asks."""

from collections.abc import Callable, Mapping

from styling.engine.day import Band, Day
from styling.engine.packs import fit as pack
from styling.engine.pieces import TORSO_SLOTS, Piece
from styling.engine.request import BodyArea, ComfortNeed
from styling.engine.verdict import Verdict
from wardrobe.vocabulary.terms import Fit, Hem, Neckline, Sleeve, Slot

# A need, the trait that meets or offends it, and the verdict.
_COMFORT = (
    (ComfortNeed.NO_TIGHT_WAISTBANDS, "firm_waist", -12, "fit.firm_waist"),
    (ComfortNeed.BREATHABLE_LAYERS, "synthetic", -12, "fit.synthetic"),
    (ComfortNeed.SOFT_FABRICS, "soft", 4, "fit.soft"),
    (ComfortNeed.BREATHABLE_LAYERS, "breathable", 4, "fit.breathable"),
)
_CUTS: Mapping[str, Callable[[Piece], bool]] = {
    BodyArea.WAIST: lambda piece: bool(piece.traits & {"waisted", "needs_loops"}),
    BodyArea.LEGS: lambda piece: piece.hem in (Hem.MINI, Hem.ABOVE_KNEE, Hem.KNEE),
    BodyArea.SHOULDERS: lambda piece: "tailored" in piece.traits or piece.fit == Fit.STRUCTURED,
    BodyArea.NECKLINE: lambda piece: piece.neckline in (Neckline.V_NECK, Neckline.SCOOP),
    BodyArea.ARMS: lambda piece: piece.sleeve in (Sleeve.SLEEVELESS, Sleeve.THREE_QUARTER),
    BodyArea.HIPS: lambda piece: "a_line" in piece.traits,
}


def bar_stiff_collar(piece: Piece, day: Day) -> Verdict | None:
    if "stiff_collar" in piece.traits and ComfortNeed.NO_STIFF_COLLARS in day.fit.comfort_needs:
        return None if "soft" in piece.traits else Verdict(pack.COMFORT, 0, "out.collar")
    return None


def score_comfort(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    if not (needs := day.fit.comfort_needs):
        return None
    for need, trait, points, message in _COMFORT:
        # Stretch jeans have no firm waist.
        if (
            need in needs
            and trait in piece.traits
            and (trait != "firm_waist" or "soft" not in piece.traits)
        ):
            return Verdict(pack.COMFORT, points, message)
    return None


def score_preferred_fit(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    preferred = day.fit.preferred_fit
    if preferred and (piece.fit == preferred or (not piece.fit and preferred in piece.traits)):
        return Verdict(pack.PREFERRED_FIT, 3, "fit.preferred", {"fit": preferred})
    return None


def score_goals(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    if piece.style in day.fit.style_goals:
        return Verdict(pack.GOALS, 2, "fit.style", {"style": piece.style})
    return None


def score_cut(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    for area in day.fit.highlight_features:
        if area in _CUTS and _CUTS[area](piece):
            return Verdict(pack.GOALS, 3, "fit.highlight", {"area": area})
    for area in day.fit.balance_areas:
        if area in _CUTS and _CUTS[area](piece):
            return Verdict(pack.GOALS, 2, "fit.balance", {"area": area})
    return None


_HEMMED_SLOTS = (Slot.LOWER, Slot.ONE_PIECE)

UNCOVERED = Verdict(pack.MODESTY, 0, "out.uncovered")


def bar_immodest(piece: Piece, day: Day) -> Verdict | None:
    return Verdict(pack.MODESTY, 0, "out.modesty") if day.code.immodest.fits(piece.traits) else None


def score_coverage(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    """What is known to cover comes before what might, and in the heat before what needs a layer."""
    if day.fit.modesty_preference is None:
        return None
    if slot in TORSO_SLOTS and day.climate.band >= Band.WARM and "sleeves" not in piece.traits:
        return Verdict(pack.MODESTY, -6)
    return Verdict(pack.MODESTY, -1) if list_unknown_cuts(piece, slot) else None


def list_unknown_cuts(piece: Piece, slot: Slot) -> list[str]:
    """What modesty would judge if it knew."""
    cuts = {"sleeve": piece.sleeve, "neckline": piece.neckline} if slot in TORSO_SLOTS else {}
    if slot in _HEMMED_SLOTS:
        cuts["hem"] = piece.hem
    return [name for name, value in cuts.items() if value is None]
