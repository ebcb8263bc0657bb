"""Which capsule a day is dressed from."""

import uuid

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Closet
from wardrobe.models import Capsule


def find_capsule_in_use(closet: Closet) -> Capsule | None:
    """An archive may bring a second. The lowest id then counts, here and on a device."""
    return Capsule.objects.of(closet).filter(is_in_use=True).order_by("uid").first()


def require_capsule(closet: Closet, id: object) -> Capsule:
    """The one that a body or a form names as its `capsule_id`."""
    try:
        uid = uuid.UUID(str(id))
    except ValueError:
        raise ValidationError({"capsule_id": _("A capsule's id is a UUID.")}) from None
    if capsule := Capsule.objects.of(closet).filter(uid=uid).first():
        return capsule
    raise ValidationError({"capsule_id": _("This closet has no such capsule.")})


def collect_item_ids(capsule: Capsule) -> frozenset[str]:
    return frozenset(map(str, capsule.items.values_list("uid", flat=True)))
