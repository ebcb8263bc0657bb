"""The pages about what to wear."""
