"""Keeps what is stored encrypted readable when the site's secret changes."""

from collections.abc import Sequence
from typing import Any

from allauth.mfa.models import Authenticator
from django.db import transaction

from styling.agenda.models import Calendar
from styling.notices.models import Subscription, VapidKey
from wearly_lib.encryption import Unreadable, decrypt, encrypt

_FACTOR_FIELDS = {"secret", "seed"}
_ENCRYPTED_COLUMNS: dict[Any, tuple[str, ...]] = {
    Calendar: ("url",),
    Subscription: ("endpoint", "p256dh", "auth", "token"),
    VapidKey: ("private_pem",),
}


def list_encrypted() -> list[str]:
    """Each one as the site's secret reads it."""
    texts = list(Calendar.objects.exclude(url="").values_list("url", flat=True))
    # A subscription counts once, and the VAPID key matters only through its subscriptions.
    texts += Subscription.objects.values_list("endpoint", flat=True)
    for data in Authenticator.objects.values_list("data", flat=True):
        texts += [decrypt(data[name]) for name in data.keys() & _FACTOR_FIELDS]
    return texts


def describe_unreadable() -> str:
    """Nothing, if the site's secret reads them all."""
    if count := sum(isinstance(text, Unreadable) for text in list_encrypted()):
        return (
            "Calendar links, subscriptions to notifications and two-factor keys "
            f"that another secret encrypted: {count:,}. "
            "Set WEARLY_FORMER_SECRET_KEY to that secret, and run `wearly prepare`."
        )
    return ""


@transaction.atomic
def encrypt_again(*, former: Sequence[str]) -> None:
    """Bring under the site's secret whatever a former one reads. The rest stays as it is."""

    def recover(text: str) -> str | None:
        readings = (decrypt(text, secret=each) for each in former if isinstance(text, Unreadable))
        return next((each for each in readings if not isinstance(each, Unreadable)), None)

    for table, columns in _ENCRYPTED_COLUMNS.items():
        mended = {"error": ""} if hasattr(table, "error") else {}
        for column in columns:
            for key, stored in table.objects.values_list("pk", column):
                if text := recover(stored):
                    as_read = table.objects.filter(pk=key, **{column: stored})
                    as_read.update(**{column: text}, **mended)
    for factor in Authenticator.objects.select_for_update():
        for name in factor.data.keys() & _FACTOR_FIELDS:
            if text := recover(decrypt(factor.data[name])):
                factor.data[name] = encrypt(text)
                factor.save(update_fields=["data"])
