"""A short message after an action: what was done, with an Undo, or why nothing was."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.http import url_has_allowed_host_and_scheme

from wearly_lib.errors import Unavailable


def show_toast(request: HttpRequest, text: str, *, undo_url: str = "") -> None:
    """`undo_url` is posted to when the person taps Undo."""
    messages.success(request, text, extra_tags=undo_url)


def go_back(request: HttpRequest, *, otherwise: str) -> HttpResponseRedirect:
    """Return to the page that the form names in `next`, if it is one of ours."""
    target = request.POST.get("next") or request.GET.get("next") or ""
    is_ours = target.startswith("/") and url_has_allowed_host_and_scheme(target, allowed_hosts=None)
    return redirect(target if is_ours else otherwise)


@contextmanager
def report_problems(request: HttpRequest) -> Iterator[None]:
    """Show a service's refusal as a toast, and carry on after the block."""
    try:
        yield
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
    except Unavailable as error:
        messages.error(request, str(error))


_View = Callable[..., HttpResponseBase]


def toast_refusals(*, otherwise: str) -> Callable[[_View], _View]:
    """Decorate a view whose service may raise a `ValidationError` or be `Unavailable`."""

    def decorate(view: _View) -> _View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **arguments: Any) -> HttpResponseBase:
            with report_problems(request):
                return view(request, *args, **arguments)
            return go_back(request, otherwise=otherwise)

        return guarded

    return decorate
