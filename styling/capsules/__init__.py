"""Capsules: named sets of pieces to dress from, and the one that Wearly would propose."""
