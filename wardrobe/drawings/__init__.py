"""Drawings that stand in for the photos of items that have none, with no Django."""

from wardrobe.drawings.drawing import draw_garment

__all__ = ["draw_garment"]
