"""Links that carry their own permission, for an `<img>` that can send no token."""

import time
from datetime import timedelta

from django.core.signing import Signer
from django.http import Http404, HttpRequest
from django.utils.crypto import constant_time_compare

LINK_LIFE = timedelta(days=7)
# Expiry moves once a day, so that a link stays the same long enough to be cached.
_STEP_SECONDS = 86_400


def sign_link(path: str) -> str:
    expires = int(time.time() + LINK_LIFE.total_seconds()) // _STEP_SECONDS * _STEP_SECONDS
    return f"{path}?expires={expires}&signature={_sign(path, str(expires))}"


def check_link(request: HttpRequest) -> None:
    """A link that was altered or has expired is a 404."""
    expires = request.GET.get("expires", "")
    is_ours = constant_time_compare(request.GET.get("signature", ""), _sign(request.path, expires))
    if not is_ours or int(expires) < time.time():
        raise Http404("This link is not valid, or has expired.")


def _sign(path: str, expires: str) -> str:
    return Signer(salt="wearly.links").signature(f"{path}\n{expires}")
