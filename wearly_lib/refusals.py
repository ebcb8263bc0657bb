"""Tells a person why a button did nothing, on the page that they pressed it from."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from wearly_lib.errors import Unavailable
from wearly_lib.toasts import go_back

_View = Callable[..., HttpResponseBase]


def toast_refusals(*, otherwise: str) -> Callable[[_View], _View]:
    """Decorate a view whose service may raise a `ValidationError` or be `Unavailable`."""

    def decorate(view: _View) -> _View:
        @wraps(view)
        def guarded(request: HttpRequest, *args: Any, **arguments: Any) -> HttpResponseBase:
            try:
                return view(request, *args, **arguments)
            except ValidationError as error:
                messages.error(request, " ".join(error.messages))
            except Unavailable as error:
                messages.error(request, str(error))
            return go_back(request, otherwise=otherwise)

        return guarded

    return decorate
