"""What follows from a public address that starts with https."""

from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

_SCHEME = "HTTP_X_FORWARDED_PROTO"
_IS_ASSUMED = "wearly.scheme_is_assumed"


def configure_tls_proxy(public_url: str) -> dict[str, Any]:
    if not public_url.startswith("https:"):
        return {}
    return {
        "SECURE_PROXY_SSL_HEADER": (_SCHEME, "https"),
        "SECURE_SSL_REDIRECT": True,
        "SECURE_SSL_HOST": urlsplit(public_url).netloc,
        "SECURE_HSTS_SECONDS": int(timedelta(days=365).total_seconds()),
        "SESSION_COOKIE_SECURE": True,
        "CSRF_COOKIE_SECURE": True,
        "ALLAUTH_TRUSTED_PROXY_COUNT": 1,
        # These ask for HSTS on subdomains and in browsers' preload lists. Both bind hosts that are
        # not Wearly's, for a year or more, so they are for whoever owns the domain to add.
        "SILENCED_SYSTEM_CHECKS": ["security.W005", "security.W021"],
    }


class SpareDirectRequests(MiddlewareMixin):
    """Lets Django redirect to HTTPS only when the proxy says that the visitor came without it.

    A health check or a script on loopback names no scheme, and nor does a proxy that has not been
    told to. The first would be sent away, and the second round in circles.
    """

    def process_request(self, request: HttpRequest) -> None:
        if settings.SECURE_SSL_REDIRECT and _SCHEME not in request.META:
            request.META.update({_SCHEME: "https", _IS_ASSUMED: True})

    def process_view(self, request: HttpRequest, *_: Any) -> None:
        """The redirect has been passed, and a view's links must have the true scheme."""
        if request.META.pop(_IS_ASSUMED, False):
            del request.META[_SCHEME]
