"""Holds a closet to its owner's plan. Only adding is ever refused."""

from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, Q, Sum
from django.utils.translation import gettext_lazy as _

from accounts.models import Allowance, Closet, DailyUse, Plan, StoredFile

MEGABYTE = 1024 * 1024

_REFUSALS = {
    Allowance.ITEMS: _(
        "This would pass your plan’s limit on items (%(limit)s). "
        "Delete some, or ask the person who runs this Wearly for more."
    ),
    Allowance.STORAGE: _(
        "This would pass your plan’s limit on picture storage (%(limit)s MB). "
        "Delete some and empty the bin, or ask the person who runs this Wearly for more."
    ),
    Allowance.UPLOADS: _(
        "You have reached your plan’s limit on photo uploads (%(limit)s a day). "
        "You can add more tomorrow."
    ),
    Allowance.MODEL_CALLS: _(
        "You have reached your plan’s limit on language-model calls (%(limit)s a day). "
        "It starts again tomorrow."
    ),
}


class PlanLimitError(ValidationError):
    """Shown wherever bad input is: beside a form, as a toast, as a 400 or in an import's report."""

    def __init__(self, allowance: Allowance, *, limit: int) -> None:
        super().__init__(_REFUSALS[allowance] % {"limit": f"{limit:,}"}, code="plan_limit")


@dataclass(frozen=True, kw_only=True)
class Use:
    allowance: Allowance
    used: int
    limit: int | None

    @property
    def is_reached(self) -> bool:
        return self.limit is not None and self.used >= self.limit


def find_plan(closet: Closet) -> Plan:
    """Read afresh each time, so that a change holds at once in every process."""
    given = Plan.objects.filter(users=closet.owner_id)
    plans = Plan.objects.filter(Q(pk__in=given) | Q(is_default=True))
    return plans.order_by("is_default").first() or Plan(name="Standard")


@transaction.atomic
def choose_default_plan(*, plan: Plan) -> None:
    Plan.objects.update(is_default=False)
    Plan.objects.filter(pk=plan.pk).update(is_default=True)


def spend_daily(*, closet: Closet, allowance: Allowance) -> None:
    """Count one use before it is made, or raise `PlanLimitError`."""
    today = closet.profile.today
    with closet.lock():
        use, _is_new = DailyUse.objects.get_or_create(
            closet=closet, allowance=allowance, defaults={"day": today}
        )
        # Only forwards, or moving between time zones would start the count again and again.
        if use.day < today:
            use.day, use.count = today, 0
        limit = find_plan(closet).get_limit(allowance)
        if limit is not None and use.count >= limit:
            raise PlanLimitError(allowance, limit=limit)
        use.count += 1
        use.save()


def refund_daily(*, closet: Closet, allowance: Allowance) -> None:
    uses = DailyUse.objects.filter(closet=closet, allowance=allowance, count__gt=0)
    uses.update(count=F("count") - 1)


def require_storage(*, closet: Closet, size: int) -> None:
    limit = find_plan(closet).storage_mb
    if limit is not None and _count_bytes(closet) + size > limit * MEGABYTE:
        raise PlanLimitError(Allowance.STORAGE, limit=limit)


def list_uses(closet: Closet, *, plan: Plan, items: int) -> list[Use]:
    daily = DailyUse.objects.filter(closet=closet, day__gte=closet.profile.today)
    used = dict(daily.values_list("allowance", "count")) | {
        Allowance.ITEMS: items,
        Allowance.STORAGE: -(-_count_bytes(closet) // MEGABYTE),
    }
    return [
        Use(allowance=each, used=used.get(each, 0), limit=plan.get_limit(each))
        for each in Allowance
    ]


def _count_bytes(closet: Closet) -> int:
    return StoredFile.objects.filter(closet=closet).aggregate(total=Sum("size"))["total"] or 0
