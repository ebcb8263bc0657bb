"""Says what a garment is, and how sure that is."""
