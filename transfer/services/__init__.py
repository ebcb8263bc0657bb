"""Starts, runs and undoes imports, and closes accounts."""
