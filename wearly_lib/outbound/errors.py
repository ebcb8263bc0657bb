"""Why a fetch failed, in words that never repeat the link, which may be a secret."""

from enum import StrEnum
from http import HTTPStatus

from django.utils.translation import gettext_lazy as _


class Failure(StrEnum):
    BAD_LINK = "bad_link"
    PRIVATE = "private"
    UNKNOWN_HOST = "unknown_host"
    UNREACHABLE = "unreachable"
    UNTRUSTED = "untrusted"
    TOO_SLOW = "too_slow"
    TOO_LARGE = "too_large"
    GARBLED = "garbled"
    REDIRECTS = "redirects"
    DENIED = "denied"
    GONE = "gone"
    BUSY = "busy"
    BROKEN = "broken"


_SENTENCES = {
    Failure.BAD_LINK: _("That is not a web link. It should start with https://."),
    Failure.PRIVATE: _(
        "That link leads to a private address. Whoever runs this site can allow its host "
        "with WEARLY_FETCH_ALLOWED_HOSTS."
    ),
    Failure.UNKNOWN_HOST: _("No site of that name was found. Check the link."),
    Failure.UNREACHABLE: _("The site could not be reached. Try again later."),
    Failure.UNTRUSTED: _("The site’s security certificate is not valid."),
    Failure.TOO_SLOW: _("The site took too long to answer. Try again later."),
    Failure.TOO_LARGE: _("The site sent more than Wearly can take."),
    Failure.GARBLED: _("The site’s answer was cut short or garbled. Try again later."),
    Failure.REDIRECTS: _("The link keeps redirecting. Check that it works without signing in."),
    Failure.DENIED: _("The site refused access. Check that the link works without signing in."),
    Failure.GONE: _("There is nothing at that link. It may have been reset, so copy it again."),
    Failure.BUSY: _("The site is getting too many requests. Try again later."),
    Failure.BROKEN: _("The site answered with an error. Try again later."),
}
_FAILURES_BY_STATUS: dict[int, Failure] = {
    HTTPStatus.UNAUTHORIZED: Failure.DENIED,
    HTTPStatus.FORBIDDEN: Failure.DENIED,
    HTTPStatus.NOT_FOUND: Failure.GONE,
    HTTPStatus.GONE: Failure.GONE,
    HTTPStatus.TOO_MANY_REQUESTS: Failure.BUSY,
}


class FetchError(Exception):
    """Its text is a sentence for the person."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure

    def __str__(self) -> str:
        return str(_SENTENCES[self.failure])


def explain_status(status: int) -> FetchError:
    return FetchError(_FAILURES_BY_STATUS.get(status, Failure.BROKEN))
