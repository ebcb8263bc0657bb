"""Choosing the morning email, and stopping it from a link."""

from django import forms
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.formats import time_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.access import closet_page
from accounts.models import Closet
from styling.planning.services.morning import choose_morning_email, find_by_token, get_morning_email
from wearly_lib.toasts import show_toast


class TimeForm(forms.Form):
    send_at = forms.TimeField(
        label=gettext_lazy("Send it at"), widget=forms.TimeInput({"type": "time"}, format="%H:%M")
    )


@closet_page("GET", "POST")
def show_morning_email(request: HttpRequest, closet: Closet) -> HttpResponse:
    if not settings.MAIL_IS_CONFIGURED:
        raise Http404("This site sends no mail.")
    if "stop" in request.POST:
        choose_morning_email(closet=closet, is_on=False)
        show_toast(request, _("The morning email is off."))
        return redirect("morning_email")
    email = get_morning_email(closet)
    form = TimeForm(request.POST or None, initial={"send_at": email.send_at})
    if form.is_valid():
        site_url = request.build_absolute_uri("/")
        email = choose_morning_email(
            closet=closet, is_on=True, site_url=site_url, **form.cleaned_data
        )
        show_toast(request, _("Your outfit will arrive at %s.") % time_format(email.send_at))
        return redirect("morning_email")
    return render(request, "styling/planning/morning/settings.html", {"email": email, "form": form})


# The token is the permission, and a mail program's own button sends nothing else.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def stop_morning_email(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST stops it, because mail scanners open every link."""
    email = find_by_token(token)
    if request.method == "POST":
        email = choose_morning_email(closet=email.closet, is_on=False)
    return render(request, "styling/planning/morning/stop.html", {"email": email})
