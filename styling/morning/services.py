"""Switches the morning email on and off."""

from datetime import time

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling.models import MorningEmail
from styling.morning.queries import get_morning_email


def choose_morning_email(
    *, closet: Closet, is_on: bool | None = None, send_at: time | None = None, site_url: str = ""
) -> MorningEmail:
    """What is left out stays as it was. A time that has passed today starts tomorrow."""
    if is_on and not settings.MAIL_IS_CONFIGURED:
        raise ValidationError({"is_on": _("This site has no mail server to send it with.")})
    with closet.lock():
        email = get_morning_email(closet)
        before = (email.is_on, email.send_at)
        email.is_on = email.is_on if is_on is None else is_on
        email.send_at = email.send_at if send_at is None else time(send_at.hour, send_at.minute)
        email.site_url = site_url.rstrip("/") or email.site_url
        if (email.is_on, email.send_at) != before:
            email.chosen_at = timezone.now()
        # Writing the whole row could undo a worker's claim.
        chosen = ["is_on", "send_at", "site_url", "chosen_at"]
        email.save(update_fields=chosen if email.pk else None)
    return email
