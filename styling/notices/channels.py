"""Speaks to a browser's push service (RFC 8030, 8291 and 8292), and to an ntfy server."""

import json
import re
from datetime import timedelta
from email.utils import parseaddr

import http_ece
import httpx
import jwt
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from styling.notices.messages import Notice
from styling.notices.models import Channel, Subscription, VapidKey
from wearly_lib import outbound
from wearly_lib.encryption import Unreadable

_SECONDS = 10
# Half of the most that RFC 8292 allows, which leaves room for a clock that is wrong.
_SIGNATURE_LIFE = timedelta(hours=12)
_AUTH_BYTES = 16
# Even at six bytes a character, these leave room for a link in a message of 4,096 bytes.
_LONGEST_TITLE, _LONGEST_BODY = 80, 400
_NTFY_TOPIC = re.compile(r"[\w-]{1,64}", re.ASCII)
_NTFY_TOKEN = re.compile(r"[!-~]*")


def load_vapid_key() -> VapidKey:
    """Made when it is first wanted. Two that were made at once both yield to the earlier."""
    for key in VapidKey.objects.order_by("pk"):
        if not isinstance(key.private_pem, Unreadable):
            return key
    pem = ec.generate_private_key(ec.SECP256R1()).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    VapidKey.objects.create(private_pem=pem.decode())
    return load_vapid_key()


def write_public_key(key: VapidKey) -> str:
    """As a browser takes it for `applicationServerKey`."""
    public = serialization.load_pem_private_key(key.private_pem.encode(), None).public_key()
    form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    return urlsafe_base64_encode(public.public_bytes(*form))


def check_web_push(*, endpoint: str, p256dh: str, auth: str) -> None:
    _read_endpoint(endpoint)
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(p256dh))
        is_usable = len(urlsafe_base64_decode(auth)) == _AUTH_BYTES
    except ValueError:
        is_usable = False
    if not is_usable:
        problem = _("Web Push needs the browser’s p256dh and auth keys, in URL-safe base 64.")
        raise ValidationError({"keys": problem})


def check_ntfy(*, endpoint: str, token: str) -> None:
    link = _read_endpoint(endpoint)
    if link.query or not _NTFY_TOPIC.fullmatch(_split_topic(link)[1]):
        problem = _(
            "End the address with the topic’s name, in up to 64 letters, digits, hyphens and "
            "underscores, as in https://ntfy.sh/my-topic."
        )
        raise ValidationError({"endpoint": problem})
    if not _NTFY_TOKEN.fullmatch(token):
        raise ValidationError({"token": _("A token has no spaces or accents. Copy it again.")})


def _read_endpoint(endpoint: str) -> httpx.URL:
    """Only a host that the site has listed may be sent secrets over plain HTTP."""
    try:
        link = outbound.read_link(endpoint)
    except outbound.FetchError as error:
        raise ValidationError({"endpoint": str(error)}) from None
    host, port = link.raw_host.decode(), outbound.find_port(link)
    is_listed = outbound.is_listed(host=host, port=port, allowed=settings.FETCH_ALLOWED_HOSTS)
    if link.scheme != "https" and not is_listed:
        problem = _(
            "The address must start with https://, unless whoever runs this site allows its host "
            "with WEARLY_FETCH_ALLOWED_HOSTS."
        )
        raise ValidationError({"endpoint": problem})
    return link


def _split_topic(link: httpx.URL) -> tuple[httpx.URL, str]:
    """The server's own address, and the topic's name."""
    folder, _slash, topic = link.raw_path.rstrip(b"/").rpartition(b"/")
    return link.copy_with(raw_path=folder + b"/"), topic.decode()


def send(subscription: Subscription, notice: Notice, *, tag: str, life: timedelta) -> None:
    """Raises `FetchError`. On the device, a notice takes the place of one with the same `tag`."""
    title = Truncator(notice.title).chars(_LONGEST_TITLE)[:_LONGEST_TITLE]
    body = Truncator(notice.body).chars(_LONGEST_BODY)[:_LONGEST_BODY]
    short = Notice(title=title, body=body, path=notice.path)
    if subscription.channel == Channel.NTFY:
        _publish(subscription, short, tag=tag)
    else:
        _push(subscription, short, tag=tag, life=life)


def _push(subscription: Subscription, notice: Notice, *, tag: str, life: timedelta) -> None:
    message = {"title": notice.title, "body": notice.body, "path": notice.path, "tag": tag}
    sealed = http_ece.encrypt(
        json.dumps(message, ensure_ascii=False).encode(),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=urlsafe_base64_decode(subscription.p256dh),
        auth_secret=urlsafe_base64_decode(subscription.auth),
        version="aes128gcm",
    )
    headers = {
        "Authorization": _sign(subscription),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(int(life.total_seconds())),
        # A phone that has lain still all night holds back anything less.
        "Urgency": "high",
    }
    outbound.post(subscription.endpoint, body=sealed, headers=headers, seconds=_SECONDS)


def _sign(subscription: Subscription) -> str:
    key, site = subscription.vapid_key or load_vapid_key(), _locate_site(subscription)
    service = outbound.read_link(subscription.endpoint)
    sender = f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"
    claims = {
        "aud": f"{service.scheme}://{service.netloc.decode()}",
        "exp": timezone.now() + _SIGNATURE_LIFE,
        "sub": site if site.startswith("https:") else sender,
    }
    return f"vapid t={jwt.encode(claims, key.private_pem, 'ES256')}, k={write_public_key(key)}"


def _publish(subscription: Subscription, notice: Notice, *, tag: str) -> None:
    """As JSON, so that nobody's text goes into a header."""
    server, topic = _split_topic(outbound.read_link(subscription.endpoint))
    message = {
        "topic": topic,
        "title": notice.title,
        "message": notice.body,
        "click": _locate_site(subscription) + notice.path,
        "sequence_id": tag,
    }
    headers = {"Content-Type": "application/json"}
    if subscription.token:
        headers["Authorization"] = f"Bearer {subscription.token}"
    body = json.dumps(message, ensure_ascii=False).encode()
    outbound.post(str(server), body=body, headers=headers, seconds=_SECONDS)


def _locate_site(subscription: Subscription) -> str:
    return settings.PUBLIC_URL or subscription.site_url
