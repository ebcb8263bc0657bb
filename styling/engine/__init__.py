"""The outfit engine: a frozen request in, a frozen result out. No Django, I/O, clock or chance.

These are its entry points. `stylist.py` runs the seven steps, and is the place to start reading.
"""

from styling.engine.pieces import Piece, build_piece
from styling.engine.questions import explain_absence, rank_swaps
from styling.engine.request import Request
from styling.engine.result import Result
from styling.engine.review import review_outfit
from styling.engine.stylist import explain_outfit, suggest
from styling.engine.trial import Trial

__all__ = [
    "Piece",
    "Request",
    "Result",
    "Trial",
    "build_piece",
    "explain_absence",
    "explain_outfit",
    "rank_swaps",
    "review_outfit",
    "suggest",
]
