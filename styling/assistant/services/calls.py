"""Every call to the language model: agreed to, begun by a request, and made by a worker."""

import json
import logging
import uuid
from collections.abc import Mapping
from dataclasses import asdict
from datetime import timedelta
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Allowance, Closet
from accounts.services.plans import spend_daily
from styling.assistant.client import CallError, Failure, Prompt, complete
from styling.assistant.models import ModelCall, ModelConsent
from wardrobe.vocabulary.terms import Term
from wearly_lib.jobs import JobStatus

WHAT_IS_SENT = (
    gettext_lazy(
        "For an outfit: your request, the weather, and the name, kind, colour, formality and "
        "occasions of the pieces that suit the day."
    ),
    gettext_lazy(
        "For an answer: your question, Wearly’s own answer, and the facts and rules behind it. "
        "Where the answer does, these mention your palette, your fit preferences, prices, an "
        "event, or when you wore something."
    ),
    gettext_lazy(
        "When you scout your stores: the kind and colour of the missing piece, the days that it "
        "is for, your best colours and your preferred fit."
    ),
)


def find_host() -> str:
    """Where calls go. Empty on a site with no model."""
    return (urlsplit(settings.LLM_URL).hostname or "") if settings.LLM_IS_CONFIGURED else ""


def is_switched_on(closet: Closet) -> bool:
    """Agreeing to one host is not agreeing to the next, so a move switches everyone off."""
    host = find_host()
    return bool(host) and ModelConsent.objects.of(closet).filter(host=host).exists()


def require_consent(closet: Closet) -> None:
    _require_host()
    if not is_switched_on(closet):
        raise ValidationError(_("Switch the language model on first, under More."))


def switch_on(*, closet: Closet) -> None:
    host = _require_host()
    with closet.lock():
        ModelConsent.objects.update_or_create(closet=closet, defaults={"host": host})


def switch_off(*, closet: Closet) -> None:
    """Also forgets every call, and so stops those that are still waiting."""
    with closet.lock():
        ModelConsent.objects.of(closet).delete()
        ModelCall.objects.of(closet).delete()


def _require_host() -> str:
    if not (host := find_host()):
        raise ValidationError(_("This site has no language model."))
    return host


CALL_LIFE = timedelta(days=7)
MOST_AT_ONCE = 3
_MOST_LOGGED = 300

logger = logging.getLogger(__name__)


class Status(Term):
    """Whether the model's part is on show. If not, Wearly's own answer stands alone."""

    PENDING = "pending"
    ACCEPTED = "accepted"
    FALLBACK = "fallback"


def begin_call(
    *, closet: Closet, purpose: ModelCall.Purpose, prompt: Prompt, subject: Mapping[str, Any]
) -> ModelCall:
    """The only way to the model. `subject` is what the reply will be checked against.

    A second tap joins the call that is under way, and is not counted.
    """
    sent = json.dumps(asdict(prompt))
    with closet.lock():
        require_consent(closet)
        under_way = [c for c in ModelCall.list_owed().filter(closet=closet) if c.is_pending]
        for call in under_way:
            if (call.sent, call.subject) == (sent, subject):
                return call
        if len(under_way) >= MOST_AT_ONCE:
            problem = _("The language model is still on your last %d requests. Wait a moment.")
            raise ValidationError(problem % MOST_AT_ONCE)
        spend_daily(closet=closet, allowance=Allowance.MODEL_CALLS)
        call = ModelCall.objects.create(closet=closet, purpose=purpose, subject=subject, sent=sent)
        transaction.on_commit(lambda: _hand_over(call))
    return call


def make_call(key: int) -> bool:
    """Return whether this ended it. A call may cost money, so it is never made a second time."""
    if (waiting := ModelCall.list_claimable(pk=key).first()) is None:
        return False
    if failure := find_failure(waiting):
        return _finish(waiting, failure=failure)
    # Calls take turns, so that a slow model leaves the job worker threads for its other jobs.
    running = ModelCall.list_owed().filter(lease_ends_at__gt=timezone.now())
    if running.count() >= settings.LLM_THREADS or (call := ModelCall.claim(pk=key)) is None:
        return False
    try:
        if not is_switched_on(call.closet):
            raise CallError(Failure.WITHDRAWN)
        return _finish(call, reply=json.dumps(complete(read_prompt(call))))
    except CallError as error:
        detail = error.detail.replace(settings.LLM_KEY, "…") if settings.LLM_KEY else error.detail
        logger.warning("A model call failed (%s): %r", error.failure, detail[:_MOST_LOGGED])
        return _finish(call, failure=error.failure)


def read_prompt(call: ModelCall) -> Prompt:
    return Prompt(**json.loads(call.sent))


def find_failure(call: ModelCall) -> Failure | None:
    """None for a call that has a reply, or may yet get one."""
    if call.failure:
        return Failure(call.failure)
    if call.finished_at or call.is_pending:
        return None
    return Failure.TOO_SLOW if call.attempts else Failure.NO_WORKER


def find_call(closet: Closet, uid: uuid.UUID, *, purpose: ModelCall.Purpose) -> ModelCall:
    return ModelCall.objects.filter(purpose=purpose).find(closet, uid)


def forget_old_calls() -> None:
    ModelCall.objects.filter(created_at__lt=timezone.now() - CALL_LIFE).delete()


def _hand_over(call: ModelCall) -> None:
    """Wearly's own answer is ready, so nobody is kept waiting for a broker that is away."""
    if not ModelCall.nudge(call.pk):
        _finish(call, failure=Failure.NO_WORKER)
        call.refresh_from_db()


def _finish(call: ModelCall, *, reply: str = "", failure: str = "") -> bool:
    status = JobStatus.FAILED if failure else JobStatus.DONE
    return call.release(status, reply=reply, failure=failure, finished_at=timezone.now())
