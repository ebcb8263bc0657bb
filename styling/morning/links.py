"""The links in an email, among them one that stops it without signing in."""

from django.conf import settings
from django.core import signing
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.urls import reverse

from styling.models import MorningEmail

_SALT = "wearly.morning-email"


def locate(email: MorningEmail, path: str) -> str:
    return f"{settings.PUBLIC_URL or email.site_url}{path}"


def locate_unsubscribe(email: MorningEmail) -> str:
    """It never expires, since people unsubscribe from old messages."""
    token = signing.Signer(salt=_SALT).sign(f"{email.closet_id}.{email.uid.hex}")
    return locate(email, reverse("stop_morning_email", args=[token]))


def find_by_token(token: str) -> MorningEmail:
    try:
        closet_id, uid = signing.Signer(salt=_SALT).unsign(token).split(".")
    except signing.BadSignature:
        raise Http404("This link is not valid.") from None
    return get_object_or_404(MorningEmail, closet_id=closet_id, uid=uid)
