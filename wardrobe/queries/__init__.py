"""Everything that reads a closet."""
