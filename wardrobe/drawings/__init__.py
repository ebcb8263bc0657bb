"""Drawings that stand in for the photos of items that have none, with no Django."""
