"""Reads the links that people paste, and tells whose they are."""

import re
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.core.validators import URLValidator
from django.utils.translation import gettext_lazy as _

from shopping.models import MAX_LINK_LENGTH, QUERY_MARK

HOW_TO_SEARCH = _("Search the store for “shirt” and paste the address of the results.")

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
    if found is None or found.group() == text:
        return text
    return found.group().rstrip('.,!”"')


def check_link(url: str) -> None:
    if len(url) > MAX_LINK_LENGTH:
        raise ValidationError(_("A link can be %d characters at most.") % MAX_LINK_LENGTH)
    problem = _("That is not a web link. It should start with https://.")
    URLValidator(["http", "https"], message=problem)(url)


def clean_link(text: str, *, field: str = "") -> str:
    """Complete and check it. An error names `field`, if one is given."""
    try:
        check_link(link := complete_link(text))
    except ValidationError as error:
        raise ValidationError({field: error.messages} if field else error.messages) from None
    return link


def clean_search_link(text: str) -> str:
    """Turn the address of a search for "shirt" into a pattern for any search."""
    link = clean_link(_SAMPLE_QUERY.sub(QUERY_MARK, text))
    if QUERY_MARK not in link:
        raise ValidationError(HOW_TO_SEARCH)
    return link


def read_host(url: str) -> str:
    try:
        return re.sub(r"^(www\d?|m)\.", "", urlsplit(url).hostname or "")
    except ValueError:
        return ""


def fold_name(name: str) -> str:
    """Makes "H&M" and "h & m" the same store, in any script."""
    return "".join(name.casefold().split())
