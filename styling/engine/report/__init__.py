"""Turns what was decided into the trail, the gaps and the seven steps."""
