"""Shows a form in a sheet over the Calendars page, or as a page of its own."""

from collections.abc import Callable, Mapping

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import HttpResponseClientRedirect

from accounts.access import is_htmx
from wearly_lib.forms import show_problems
from wearly_lib.toasts import go_back, show_toast


def serve_form(
    request: HttpRequest,
    *,
    form: forms.Form,
    save: Callable[[], str],
    template: str,
    context: Mapping[str, object],
) -> HttpResponse:
    """`save` runs for a valid form, and returns the sentence for the toast."""
    if form.is_valid():
        try:
            show_toast(request, save())
        except forms.ValidationError as error:
            show_problems(form, error)
        else:
            onward = go_back(request, otherwise="calendars")
            return HttpResponseClientRedirect(onward.url) if is_htmx(request) else onward
    frame = "_sheet.html" if is_htmx(request) else "form.html"
    shown = {"form": form, "fields": template, **context}
    return render(request, f"styling/calendars/{frame}", shown)
