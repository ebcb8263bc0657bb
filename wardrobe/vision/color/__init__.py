"""Names the colours of a garment."""
