"""Helpers that know nothing of clothes."""
