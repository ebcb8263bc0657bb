"""Sends a morning email once at most, whatever the workers and the mail server do."""

import logging
import smtplib
from contextlib import suppress
from datetime import date

from django.core.mail import EmailMessage, get_connection
from django.utils import timezone

from styling.models import MorningEmail
from styling.morning.message import write_message
from styling.morning.queries import list_due

_FIRST_PERMANENT_CODE = 500

logger = logging.getLogger(__name__)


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
            if _claim(email, day=day) and message:
                message.connection = connection
                _hand_over(message, email=email)
        finally:
            with suppress(OSError):
                connection.close()


def _claim(email: MorningEmail, *, day: date) -> bool:
    """Of two workers that read the same row, one statement succeeds."""
    as_read = MorningEmail.objects.filter(pk=email.pk, is_on=True, claimed_on=email.claimed_on)
    return bool(as_read.update(claimed_on=day, failed_at=None))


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
