"""Fits and measures what reads a photo of a person."""
