"""What every action has in common."""

import uuid
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.utils.translation import gettext as _
from rest_framework import serializers

from accounts.models import Closet
from transfer.sync.models import Outcome, Receipt
from wardrobe.models import Item
from wardrobe.services.edits import Edit
from wearly_lib.api.fields import RangeField, SetField
from wearly_lib.api.input import StrictSerializer

MAX_CHANGE_NUMBER = 2**53


@dataclass(frozen=True, kw_only=True)
class Ending:
    """With a `known_id`, what the device added as `sent_id` was in the closet already."""

    outcome: Outcome = Outcome.APPLIED
    errors: Mapping[str, Sequence[str]] = field(default_factory=dict)
    sent_id: uuid.UUID | None = None
    known_id: uuid.UUID | None = None


class Action(StrictSerializer):
    """One kind of change: the fields that it takes, and the services that it calls."""

    id = serializers.UUIDField()
    action = serializers.CharField()
    made_at = serializers.DateTimeField(required=False, help_text="By the device's clock.")
    seen = RangeField(
        0, MAX_CHANGE_NUMBER, hint="It is the `change` of the record as held.", required=False
    )

    def apply(self, closet: Closet, sent: Mapping[str, Any], edit: Edit) -> Ending | None:
        """Runs inside the closet's lock. No ending means that it was simply applied."""
        raise NotImplementedError


def list_of_ids(*, at_most: int) -> SetField:
    return SetField(child=serializers.UUIDField(), min_length=1, max_length=at_most)


def resolve_ids(closet: Closet, ids: Iterable[uuid.UUID]) -> list[uuid.UUID]:
    """A device goes on using its own id for a row until it has pulled the true one."""
    ids = list(ids)
    aliases = Receipt.objects.of(closet).filter(sent_id__in=ids)
    known = dict(aliases.values_list("sent_id", "known_id"))
    return [known.get(each) or each for each in ids]


def list_surviving(closet: Closet, ids: Iterable[uuid.UUID]) -> list[Item]:
    """Those in the bin too. One piece that is gone is no reason to lose the others' change."""
    items = list(Item.objects.of(closet).filter(uid__in=resolve_ids(closet, ids)))
    if not items:
        raise ValidationError({"item_ids": _("These pieces are no longer in your closet.")})
    return items


def look_up_item(closet: Closet, id: uuid.UUID) -> Item | None:
    return Item.objects.of(closet).filter(uid__in=resolve_ids(closet, [id])).first()


def require_item(closet: Closet, id: uuid.UUID) -> Item:
    if item := look_up_item(closet, id):
        return item
    raise ValidationError({"item_id": _("This item is neither in your closet nor in the bin.")})


def yield_to_later(*names: str) -> Ending:
    problem = _("This was changed again later, somewhere else, and that change stands.")
    return Ending(outcome=Outcome.OVERTAKEN, errors={name: [problem] for name in names})


def list_errors(error: ValidationError | serializers.ValidationError) -> dict[str, list[str]]:
    return {
        # PostgreSQL cannot store this character, and an unknown field's name may hold one.
        "non_field_errors" if name == NON_FIELD_ERRORS else name.replace("\0", ""): _flatten(each)
        for name, each in serializers.as_serializer_error(error).items()
    }


def _flatten(problems: Any) -> list[str]:
    if isinstance(problems, str):
        return [problems.replace("\0", "")]
    parts = problems.values() if isinstance(problems, Mapping) else problems
    return [sentence for part in parts for sentence in _flatten(part)]
