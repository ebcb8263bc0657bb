"""Reads a question into cues, garments, a period, weather and an occasion. No Django."""
