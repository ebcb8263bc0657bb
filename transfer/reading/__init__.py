"""Turns a file into entries. Nothing here writes to a closet."""
