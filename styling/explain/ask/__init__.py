"""Answers questions about one's own closet, with no language model."""
