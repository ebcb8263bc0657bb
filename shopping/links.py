"""Reads the links that people paste, and tells whose they are."""

import re
from urllib.parse import urlsplit

from shopping.models import QUERY_MARK

_LINK_IN_TEXT = re.compile(r"https?://\S+", re.IGNORECASE)
_BARE_ADDRESS = re.compile(r"[\w-]+(\.[\w-]+)+(:\d+)?([/?#]\S*)?")
# The word that people are asked to search for, as a whole value or a whole step of the path.
_SAMPLE_QUERY = re.compile(r"(?<=[=/])(shirt|%7Bquery%7D)(?=$|[&/#.])", re.IGNORECASE)


def complete_link(text: str) -> str:
    """Phones share a link inside a sentence, and people leave out `https://`."""
    text = text.strip()
    if _BARE_ADDRESS.fullmatch(text):
        return f"https://{text}"
    found = _LINK_IN_TEXT.search(text)
    return found.group() if found else text


def mark_query(url: str) -> str:
    """Turn the address of a search for "shirt" into a pattern for any search."""
    return _SAMPLE_QUERY.sub(QUERY_MARK, url)


def read_host(url: str) -> str:
    try:
        return re.sub(r"^(www\d?|m)\.", "", urlsplit(url).hostname or "")
    except ValueError:
        return ""


def fold_name(name: str) -> str:
    """Makes "H&M" and "h & m" the same store, in any script."""
    return "".join(name.casefold().split())
