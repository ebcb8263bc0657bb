"""Everything that changes a closet."""
