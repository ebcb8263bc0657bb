"""A short message after an action, with an Undo button in place of "Are you sure?"."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponseRedirect
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme


def show_toast(request: HttpRequest, text: str, *, undo_url: str = "") -> None:
    """`undo_url` is posted to when the person taps Undo."""
    messages.success(request, text, extra_tags=undo_url)


def go_back(request: HttpRequest, *, otherwise: str) -> HttpResponseRedirect:
    """Return to the page that the form names in `next`, if it is one of ours."""
    target = request.POST.get("next") or request.GET.get("next") or ""
    is_ours = target.startswith("/") and url_has_allowed_host_and_scheme(target, allowed_hosts=None)
    return redirect(target if is_ours else otherwise)
