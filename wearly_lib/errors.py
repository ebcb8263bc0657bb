"""Errors that carry a sentence for the person."""


class Unavailable(Exception):  # noqa: N818
    """Something that the site depends on is down. Trying again later may work."""
