"""Answers questions about one's own closet from the knowledge graph, with no language model."""
