"""Writes the morning email, and sends it once at most, whatever the workers and the mail do."""

import logging
import smtplib
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from email.mime.image import MIMEImage

from django.conf import settings
from django.core import signing
from django.core.exceptions import ValidationError
from django.core.mail import EmailMessage, EmailMultiAlternatives, get_connection
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext as _

from accounts.daily import apply_choice, claim_day, list_owed
from accounts.models import Closet
from styling.engine.request import format_temperature
from styling.engine.result import Step, Worn
from styling.planning.models import MorningEmail
from styling.planning.queries.washing import list_washing
from styling.today.queries.dressing import Asked, dress_the_day, write_ask
from styling.today.queries.outfits import Dresser
from styling.today.queries.showing import paint_flatlay
from wearly_lib.errors import Unavailable

# A server that hangs would otherwise hold a worker every minute.
PAUSE_AFTER_FAILURE = timedelta(minutes=5)
_SALT = "wearly.morning-email"
_FIRST_PERMANENT_CODE = 500
_LONGEST_SUBJECT = 110

logger = logging.getLogger(__name__)


def get_morning_email(closet: Closet) -> MorningEmail:
    """An unsaved one, switched off, for someone who has never chosen."""
    found: MorningEmail | None = MorningEmail.objects.of(closet).first()
    return found or MorningEmail(closet=closet)


def list_due(*, now: datetime, key: int | None = None) -> list[tuple[MorningEmail, date]]:
    """Each with the local day that it is owed for. `key` narrows the search to one."""
    if not settings.MAIL_IS_CONFIGURED:
        return []
    rested = MorningEmail.objects.exclude(failed_at__gt=now - PAUSE_AFTER_FAILURE)
    return list_owed(rested, now=now, key=key)


def choose_morning_email(
    *, closet: Closet, is_on: bool | None = None, send_at: time | None = None, site_url: str = ""
) -> MorningEmail:
    """What is left out stays as it was. A time that has passed today starts tomorrow."""
    if is_on and not settings.MAIL_IS_CONFIGURED:
        raise ValidationError({"is_on": _("This site has no mail server to send it with.")})
    with closet.lock():
        email = get_morning_email(closet)
        apply_choice(email, is_on=is_on, send_at=send_at)
        email.site_url = site_url.rstrip("/") or email.site_url
        # Writing the whole row could undo a worker's claim.
        chosen = ["is_on", "send_at", "site_url", "chosen_at"]
        email.save(update_fields=chosen if email.pk else None)
    return email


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


@dataclass(frozen=True, kw_only=True)
class _Section:
    dressed: Asked
    heading: str
    weather: str
    notes: list[str]
    url: str
    picture_id: str
    picture: bytes | None


def write_message(email: MorningEmail, *, on: date) -> EmailMultiAlternatives | None:
    """None when there is nothing to wear, which is not worth an email."""
    dresser = Dresser(email.closet)
    outfits = dress_the_day(dresser, on=on)
    if not any(each.result.outfit for each in outfits):
        return None
    sections = [_describe(each, email=email, number=n) for n, each in enumerate(outfits, start=1)]
    unsubscribe_url = locate_unsubscribe(email)
    context = {
        "on": on,
        "name": email.closet.profile.name,
        "sections": sections,
        "hints": [
            *filter(None, [dresser.word_carrying(on)]),
            *(e.text for e in list_washing(dresser)),
        ],
        "has_forecast": any(each.outlook.is_forecast for each in outfits),
        "settings_url": locate(email, reverse("morning_email")),
        "unsubscribe_url": unsubscribe_url,
    }
    message = EmailMultiAlternatives(
        subject=_write_subject(next(each for each in outfits if each.result.outfit)),
        body=render_to_string("styling/planning/morning/message.txt", context),
        to=[email.closet.owner.email],
        headers={
            "List-Unsubscribe": f"<{unsubscribe_url}>",
            "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
            "Auto-Submitted": "auto-generated",
        },
    )
    message.attach_alternative(
        render_to_string("styling/planning/morning/message.html", context), "text/html"
    )
    # Related parts show inside the message, even where remote pictures are blocked.
    message.mixed_subtype = "related"  # type: ignore[attr-defined]
    for section in sections:
        if section.picture:
            part = MIMEImage(section.picture, "png")
            part.add_header("Content-ID", f"<{section.picture_id}>")
            part.add_header("Content-Disposition", "inline", filename="outfit.png")
            message.attach(part)
    return message


def _describe(dressed: Asked, *, email: MorningEmail, number: int) -> _Section:
    result, event = dressed.result, dressed.result.event
    title = capfirst(_fit_on_a_line(event.title))
    # With its date in it, the link still leads to this outfit tomorrow.
    query = write_ask(dressed.ask, today=date.min)
    return _Section(
        dressed=dressed,
        heading=f"{event.time:%H:%M} {title}" if event.time else str(title),
        weather=_describe_weather(dressed),
        notes=[*dressed.notes, *(line.text for line in result.list_lines(Step.GAPS))],
        url=locate(email, reverse("today") + query),
        picture_id=f"outfit-{number}-{dressed.ask.on}@wearly",
        picture=_paint(email.closet, result.outfit),
    )


def _describe_weather(dressed: Asked) -> str:
    result, outlook = dressed.result, dressed.outlook
    if result.needs_weather_pick:
        return _("Wearly does not know your weather, so it assumed a mild day.")
    felt = format_temperature(result.weather.felt_f, units=result.profile.units)
    sentences = filter(None, [outlook.sky, _("Feels like %s") % felt, result.layer_advice])
    return f"{'. '.join(sentences)}. {outlook.note}".strip()


def _paint(closet: Closet, outfit: tuple[Worn, ...]) -> bytes | None:
    try:
        return paint_flatlay(closet, [(w.slot, w.piece.id) for w in outfit]) if outfit else None
    except (FileNotFoundError, Unavailable) as error:
        logger.warning("A morning email goes without its picture: %s", error)
        return None


def _write_subject(dressed: Asked) -> str:
    names = ", ".join(worn.piece.name for worn in dressed.result.outfit)
    subject = f"{date_format(dressed.ask.on, 'l')}: {names}"
    return Truncator(_fit_on_a_line(subject)).chars(_LONGEST_SUBJECT)


def _fit_on_a_line(text: str) -> str:
    """A line break in a name would otherwise end a header."""
    return " ".join(text.split())


def send_if_due(*, key: int) -> None:
    """The day is claimed once the server has answered, and before it is given the message.

    So a server that is down leaves the email due, and a crash can lose it but never repeat it.
    """
    for email, day in list_due(now=timezone.now(), key=key):
        connection = get_connection()
        try:
            connection.open()
        except OSError as error:
            _note_failure(email, error)
        else:
            message = write_message(email, on=day)
            if claim_day(MorningEmail.objects.all(), email, day=day, failed_at=None) and message:
                message.connection = connection
                _hand_over(message, email=email)
        finally:
            with suppress(OSError):
                connection.close()


def _hand_over(message: EmailMessage, *, email: MorningEmail) -> None:
    try:
        message.send()
    except OSError as error:
        _note_failure(email, error)
        if _asks_to_try_later(error):
            MorningEmail.objects.filter(pk=email.pk).update(claimed_on=email.claimed_on)


def _asks_to_try_later(error: OSError) -> bool:
    """A connection that broke says nothing: the server may have the message all the same."""
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return all(code < _FIRST_PERMANENT_CODE for code, _text in error.recipients.values())
    return isinstance(error, smtplib.SMTPResponseException) and (
        error.smtp_code < _FIRST_PERMANENT_CODE
    )


def _note_failure(email: MorningEmail, error: OSError) -> None:
    logger.warning("The mail server did not take a morning email: %s", error)
    MorningEmail.objects.filter(pk=email.pk).update(failed_at=timezone.now())
