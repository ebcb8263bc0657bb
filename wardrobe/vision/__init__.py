"""Pixels in, findings out: no Django and no database."""
