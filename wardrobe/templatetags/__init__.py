"""The wardrobe's template tags."""
