"""What a modesty preference asks of sleeves, necklines and hems."""

from styling.engine.climate import Band
from styling.engine.day import Day
from styling.engine.packs import fit as pack
from styling.engine.person import Modesty
from styling.engine.pieces import TORSO_SLOTS, Piece
from styling.engine.rules.layering import can_go_over
from styling.engine.verdict import Verdict
from wardrobe.vocabulary.terms import Hem, Neckline, Sleeve, Slot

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
