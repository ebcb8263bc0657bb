"""Puts entries into a closet, one batch to a transaction."""
