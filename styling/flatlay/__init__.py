"""An outfit laid out as it is worn, for pages and as a picture, with no Django."""

from styling.flatlay.arrangement import Arrangement, Piece, arrange
from styling.flatlay.page import Flatlay, Shown, build_flatlay
from styling.flatlay.picture import Pictured, render_flatlay_png

__all__ = [
    "Arrangement",
    "Flatlay",
    "Pictured",
    "Piece",
    "Shown",
    "arrange",
    "build_flatlay",
    "render_flatlay_png",
]
