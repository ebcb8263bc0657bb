"""The export format: what it holds, and how it is written and read."""
