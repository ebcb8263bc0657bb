"""Packing: a small bag that dresses every day of a trip."""
