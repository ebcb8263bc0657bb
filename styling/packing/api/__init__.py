"""Trips and their checklists over REST."""
