"""The wardrobe's REST routes."""
