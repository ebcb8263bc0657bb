"""Finds the garment in a picture and separates it from its background."""
