"""Moves an account to another email address."""

import logging
from datetime import timedelta

from allauth.account.models import EmailAddress
from django.core import signing
from django.core.exceptions import ValidationError
from django.core.mail import send_mail
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User

logger = logging.getLogger(__name__)

_LINK_LIFE = timedelta(days=3)


def send_confirmation(*, user: User, email: str, site_url: str) -> None:
    """Mail a link to the new address. Nothing changes until it is used."""
    _refuse_if_taken(user, email)
    token = _make_signer(user).sign_object(email)
    text = _(
        "To sign in to Wearly with this address, open this link within %(days)d days:\n\n"
        "%(link)s\n\nIf you did not ask for this, ignore it, and nothing will change."
    ) % {"days": _LINK_LIFE.days, "link": site_url + reverse("confirm_email", args=[token])}
    try:
        send_mail(_("Wearly: Confirm your new address"), text, None, [email])
    except OSError as error:
        raise report_unsent(error) from error


def read_confirmation(*, user: User, token: str) -> str | None:
    """The new address, if the link is this person's and still good."""
    try:
        return str(_make_signer(user).unsign_object(token, max_age=_LINK_LIFE))
    except signing.BadSignature:
        return None


def change_email(*, user: User, email: str) -> None:
    """The old address is told where there is mail. It and its password links stop working."""
    try:
        with transaction.atomic():
            _refuse_if_taken(user, email)
            User.objects.filter(pk=user.pk).update(email=email)
            # allauth signs in by these too, and a provider may have added some of its own.
            EmailAddress.objects.filter(user=user).delete()
            EmailAddress.objects.create(user=user, email=email, primary=True)
    except IntegrityError as error:
        raise _describe_taken() from error
    old, user.email = user.email, email
    text = _(
        "Your Wearly account has moved from %(old)s to %(new)s.\n\n"
        "If you did not move it, tell the person who runs your Wearly at once."
    ) % {"old": old, "new": email}
    try:
        send_mail(_("Wearly: Your address has changed"), text, None, [old])
    except OSError as error:
        # A mailbox that has closed is a good reason to move.
        report_unsent(error)


def report_unsent(error: OSError) -> ValidationError:
    """Log the cause, without the address that its text may hold, and word it for the person."""
    logger.warning("WEARLY_EMAIL_URL did not take a message: %s", type(error).__name__)
    return ValidationError(
        _("The message could not be sent. Check the address, or tell whoever runs this site.")
    )


def _make_signer(user: User) -> signing.TimestampSigner:
    """Another address, another password or signing out everywhere ends the link."""
    return signing.TimestampSigner(salt=f"address:{user.email}:{user.get_session_auth_hash()}")


def _refuse_if_taken(user: User, email: str) -> None:
    if email == user.email:
        raise ValidationError({"email": _("This is your address already.")})
    aliases = EmailAddress.objects.filter(email=email).exclude(user=user)
    if User.objects.filter(email=email).exists() or aliases.exists():
        raise _describe_taken()


def _describe_taken() -> ValidationError:
    return ValidationError({"email": _("Another account has this address.")})
