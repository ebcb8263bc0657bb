"""Keeps what was just deleted in the session, since a layout or a lookbook outgrows an address."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Closet

_KEY = "deleted"
# Enough for an Undo that still shows in another tab.
_MOST_KEPT = 5


def keep_for_undo(
    request: HttpRequest, closet: Closet, deleted: Mapping[str, object], *, undo_url: str
) -> None:
    kept = [*request.session.get(_KEY, []), [closet.pk, undo_url, deleted]]
    request.session[_KEY] = kept[-_MOST_KEPT:]


def find_for_undo(request: HttpRequest, closet: Closet) -> Any:
    """What was last kept for the address of this request."""
    for closet_id, undo_url, deleted in reversed(request.session.get(_KEY, [])):
        if (closet_id, undo_url) == (closet.pk, request.get_full_path()):
            return deleted
    raise ValidationError(_("That can no longer be undone."))
