"""Comfort, preferred fit, goals, highlights, and what a modesty preference asks."""

from collections.abc import Callable, Iterable, Mapping

from styling.engine.day import Band, Day
from styling.engine.packs import fit as pack
from styling.engine.pieces import TORSO_SLOTS, Piece
from styling.engine.request import BodyArea, ComfortNeed, Modesty
from styling.engine.rules.weather import can_go_over
from styling.engine.verdict import Verdict
from wardrobe.vocabulary.terms import Fit, Hem, Neckline, Sleeve, Slot

# A need, the trait that meets or offends it, and the verdict.
_COMFORT = (
    (ComfortNeed.NO_TIGHT_WAISTBANDS, "firm_waist", -12, "has a firm waistband"),
    (ComfortNeed.BREATHABLE_LAYERS, "synthetic", -12, "may not breathe well"),
    (ComfortNeed.SOFT_FABRICS, "soft", 4, "soft, as you like it"),
    (ComfortNeed.BREATHABLE_LAYERS, "breathable", 4, "breathable, as you like it"),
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
        return None if "soft" in piece.traits else Verdict(pack.COMFORT, 0, "has a stiff collar")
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
        return Verdict(pack.PREFERRED_FIT, 3, "the {fit} fit that you prefer", {"fit": preferred})
    return None


def score_goals(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    if piece.style in day.fit.style_goals:
        return Verdict(
            pack.GOALS, 2, "in the {style} style that you aim for", {"style": piece.style}
        )
    return None


def score_cut(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    for area in day.fit.highlight_features:
        if area in _CUTS and _CUTS[area](piece):
            return Verdict(pack.GOALS, 3, "draws the eye to your {area}", {"area": area})
    for area in day.fit.balance_areas:
        if area in _CUTS and _CUTS[area](piece):
            return Verdict(pack.GOALS, 2, "tends to bring balance at the {area}", {"area": area})
    return None


_SHORT_HEMS = {Modesty.MODERATE: {Hem.MINI}, Modesty.HIGH: {Hem.MINI, Hem.ABOVE_KNEE, Hem.KNEE}}
_SHORT_SLEEVES = {
    Modesty.MODERATE: {Sleeve.SLEEVELESS},
    Modesty.HIGH: {Sleeve.SLEEVELESS, Sleeve.SHORT, Sleeve.THREE_QUARTER},
}
_CLOSED_NECKLINES = {Neckline.HIGH, Neckline.CREW, Neckline.COLLAR}
_HEMMED_SLOTS = (Slot.LOWER, Slot.ONE_PIECE)

UNCOVERED = Verdict(pack.MODESTY, 0, "needs a layer for your modesty preference, and none is free")


def bar_short_hem(piece: Piece, day: Day) -> Verdict | None:
    modesty = day.fit.modesty_preference
    if modesty and piece.hem in _SHORT_HEMS[modesty] and piece.kind.slot in _HEMMED_SLOTS:
        return Verdict(pack.MODESTY, 0, "shorter than your modesty preference")
    return None


def needs_cover(piece: Piece, day: Day) -> bool:
    modesty = day.fit.modesty_preference
    if modesty is None:
        return False
    return piece.sleeve in _SHORT_SLEEVES[modesty] or piece.neckline == Neckline.LOW


def can_cover(*, layer: Piece, piece: Piece, day: Day) -> bool:
    too_short = _SHORT_SLEEVES[day.fit.modesty_preference or Modesty.MODERATE]
    has_sleeves = piece.sleeve not in too_short or layer.sleeve not in too_short
    has_neckline = piece.neckline != Neckline.LOW or layer.neckline in _CLOSED_NECKLINES
    return has_sleeves and has_neckline and can_go_over(layer=layer, piece=piece)


def stays_uncovered(piece: Piece, *, layers: Iterable[Piece], day: Day) -> bool:
    covers = (can_cover(layer=layer, piece=piece, day=day) for layer in layers)
    return needs_cover(piece, day) and not any(covers)


def score_coverage(piece: Piece, slot: Slot, day: Day) -> Verdict | None:
    if day.fit.modesty_preference is None:
        return None
    if slot in TORSO_SLOTS and needs_cover(piece, day):
        points = -14 if day.climate.band >= Band.WARM else -4
        return Verdict(pack.MODESTY, points, "needs a layer over it for your modesty preference")
    return Verdict(pack.MODESTY, -1) if list_unknown_cuts(piece, slot) else None


def list_unknown_cuts(piece: Piece, slot: Slot) -> list[str]:
    """What modesty would judge if it knew."""
    cuts = {"sleeve": piece.sleeve, "neckline": piece.neckline} if slot in TORSO_SLOTS else {}
    if slot in _HEMMED_SLOTS:
        cuts["hem"] = piece.hem
    return [name for name, value in cuts.items() if value is None]
