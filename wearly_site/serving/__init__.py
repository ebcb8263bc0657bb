"""The processes that make up a running site, and what keeps them running."""
