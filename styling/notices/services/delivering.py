"""Hands notices to push services, and deals with what they answer."""

import logging
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from styling.notices import channels
from styling.notices.messages import Notice, write_test
from styling.notices.models import Channel, Delivery, Subscription
from styling.notices.queries import list_live_choices
from styling.notices.services.subscriptions import unsubscribe
from wearly_lib.limits.rates import Activity, count_activity
from wearly_lib.limits.waits import NOTICE_WAITS, CrowdedError
from wearly_lib.outbound import Failure, FetchError

logger = logging.getLogger(__name__)

_FIRST_PAUSE = timedelta(minutes=1)
_TEST_LIFE = timedelta(minutes=5)
_PASSING = {
    *(Failure.UNKNOWN_HOST, Failure.UNREACHABLE, Failure.TOO_SLOW),
    *(Failure.GARBLED, Failure.BUSY, Failure.BROKEN),
}
_UNREADABLE = _("This site’s secret has changed. Remove this, and set it up again.")
_AWAY = _("The service that carries it could not be reached.")
# Any other failure is told in the guarded client's own words.
_SENTENCES = {
    **dict.fromkeys([Failure.UNREACHABLE, Failure.TOO_SLOW, Failure.GARBLED], _AWAY),
    Failure.UNKNOWN_HOST: _("No server of that name was found."),
    Failure.BUSY: _("The service that carries it is getting too many messages."),
    Failure.BROKEN: _("The service that carries it answered with an error."),
    Failure.REDIRECTS: _("That address redirects. Give the one that it leads to."),
}
_OWN_SENTENCES: dict[str, dict[Failure, object]] = {
    Channel.WEB_PUSH: {
        Failure.DENIED: _("The push service refused it. Turn that device off and on again."),
        Failure.GONE: _("That device no longer takes notifications, so it was removed."),
    },
    Channel.NTFY: {
        Failure.DENIED: _("The ntfy server refused it. Add the topic again with a valid token."),
        Failure.GONE: _("There is no ntfy server at that address. Check it, and add it again."),
    },
}


def deliver_next() -> bool:
    """Take the oldest delivery of a closet with none under way. Return whether to go on."""
    free = Delivery.list_claimable().exclude(closet__in=NOTICE_WAITS.list_accounts())
    if (due := free.first()) is None:
        return False
    try:
        with NOTICE_WAITS.enter(due.closet_id):
            if delivery := Delivery.claim(pk=due.pk):
                _deliver_claimed(delivery)
    except CrowdedError as error:
        return error.is_own
    return True


def _deliver_claimed(delivery: Delivery) -> None:
    life = delivery.expires_at - timezone.now()
    subscription = Subscription.objects.filter(pk=delivery.subscription_id).first()
    is_wanted = list_live_choices().filter(closet=delivery.closet_id, topic=delivery.topic).exists()
    if subscription and is_wanted and life > timedelta() and not delivery.is_out_of_attempts:
        notice = Notice(title=delivery.title, body=delivery.body, path=delivery.path)
        # A try that seemed to fail may have arrived. The same tag keeps it from showing twice.
        tag = f"{delivery.topic}-{int(delivery.expires_at.timestamp())}-{delivery.pk}"
        if _try_sending(subscription, notice, tag=tag, life=life) in _PASSING:
            pause = _FIRST_PAUSE * 2 ** (delivery.attempts - 1)
            delivery.select_held().update(lease_ends_at=timezone.now() + pause)
            return
    delivery.select_held().delete()


def send_test(*, subscription: Subscription, by: User) -> str:
    """Send it now, and only once. Return why it failed, or nothing."""
    count_activity(Activity.TEST_NOTICES, by=by.pk)
    tag = f"test-{int(timezone.now().timestamp())}"
    _try_sending(subscription, write_test(), tag=tag, life=_TEST_LIFE)
    return subscription.error


def _try_sending(
    subscription: Subscription, notice: Notice, *, tag: str, life: timedelta
) -> Failure | None:
    """What happened is noted on the subscription, for the person to see."""
    if not subscription.is_readable:
        _note(subscription, error=str(_UNREADABLE))
        return Failure.BAD_LINK
    try:
        channels.send(subscription, notice, tag=tag, life=life)
    except FetchError as error:
        logger.warning("Subscription %d was not notified: %s.", subscription.pk, error.failure)
        sentences = {**_SENTENCES, **_OWN_SENTENCES[subscription.channel]}
        _note(subscription, error=str(sentences.get(error.failure, error)))
        # ntfy makes any topic on demand, so its 404 is a mistake to show and not a farewell.
        if error.failure == Failure.GONE and subscription.channel == Channel.WEB_PUSH:
            unsubscribe(subscription=subscription)
        return error.failure
    subscription.sent_at = timezone.now()
    _note(subscription, error="")
    return None


def _note(subscription: Subscription, *, error: str) -> None:
    """It may have been removed meanwhile, and saving would bring it back."""
    subscription.error = error
    rows = Subscription.objects.filter(pk=subscription.pk)
    rows.update(error=error, sent_at=subscription.sent_at)
