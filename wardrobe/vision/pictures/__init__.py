"""Checks, decodes and encodes pictures with Pillow alone, so that web processes can import it."""
