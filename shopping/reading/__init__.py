"""Reads a shop's product page: HTML and its address in, findings out. No Django and no network."""
