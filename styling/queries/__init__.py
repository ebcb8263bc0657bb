"""Everything that styling reads."""
