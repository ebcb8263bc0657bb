"""Styling over REST."""
