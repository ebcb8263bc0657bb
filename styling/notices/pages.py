"""More → Notifications."""

import uuid
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access import closet_page, get_person
from accounts.models import Closet
from styling.notices import browsers, models
from styling.notices.channels import load_vapid_key, write_public_key
from styling.notices.models import USUAL_TIMES, Channel, Subscription, Topic
from styling.notices.queries import list_subscriptions, load_choices
from styling.notices.services.delivering import send_test
from styling.notices.services.notifying import NIGHT_STARTS
from styling.notices.services.subscriptions import choose_topics, subscribe, unsubscribe
from wearly_lib.forms import catch_problems
from wearly_lib.toasts import show_toast

_CLOCK = forms.TimeInput({"type": "time"}, format="%H:%M")


class TopicsForm(forms.Form):
    morning = forms.BooleanField(label=Topic.MORNING.label, required=False)
    morning_at = forms.TimeField(label=gettext_lazy("Morning time"), widget=_CLOCK)
    evening = forms.BooleanField(label=Topic.EVENING.label, required=False)
    evening_at = forms.TimeField(label=gettext_lazy("Evening time"), widget=_CLOCK)
    forecast = forms.BooleanField(label=Topic.FORECAST.label, required=False)


class NtfyForm(forms.Form):
    endpoint = forms.CharField(
        label=gettext_lazy("Topic URL"),
        max_length=models.MAX_ENDPOINT_LENGTH,
        help_text=gettext_lazy(
            "Such as https://ntfy.sh/a-name-nobody-can-guess. On an open server, anyone who knows "
            "the name can read your notifications."
        ),
        widget=forms.URLInput({"autocomplete": "off"}),
    )
    token = forms.CharField(
        label=gettext_lazy("Access token"),
        max_length=models.MAX_TOKEN_LENGTH,
        required=False,
        help_text=gettext_lazy("Only if the topic needs one."),
        # Or a browser would fill in the password of this site, to be sent to another.
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class BrowserForm(forms.Form):
    endpoint = forms.CharField(max_length=models.MAX_ENDPOINT_LENGTH)
    p256dh = forms.CharField(max_length=models.MAX_KEY_LENGTH)
    auth = forms.CharField(max_length=models.MAX_KEY_LENGTH)


@closet_page("GET", "POST")
def show_notifications(request: HttpRequest, closet: Closet) -> HttpResponse:
    """Each form that a person fills in is sent here, under the name of its button."""
    choices = load_choices(closet)
    initial: dict[str, Any] = {topic: each.is_on for topic, each in choices.items()}
    initial |= {f"{topic}_at": choices[topic].send_at for topic in USUAL_TIMES}
    topics = TopicsForm(request.POST if "topics" in request.POST else None, initial=initial)
    ntfy = NtfyForm(request.POST if "ntfy" in request.POST else None)
    if topics.is_valid():
        values = topics.cleaned_data
        changes = {t: {"is_on": values[t], "send_at": values.get(f"{t}_at")} for t in choices}
        choose_topics(closet=closet, changes=changes)
        show_toast(request, _("Saved."))
        return redirect("notifications")
    if ntfy.is_valid():
        with catch_problems(ntfy):
            site_url = request.build_absolute_uri("/")
            subscribe(closet=closet, channel=Channel.NTFY, site_url=site_url, **ntfy.cleaned_data)
            show_toast(request, _("The topic is saved. Send it a test to be sure."))
            return redirect("notifications")
    subscriptions, browser = list_subscriptions(closet), browsers.identify_browser(request)
    context = {
        "subscriptions": subscriptions,
        "here": next((each for each in subscriptions if each.browser == browser), None),
        "public_key": write_public_key(load_vapid_key()),
        "night_starts": NIGHT_STARTS,
        "topics": topics,
        "ntfy": ntfy,
    }
    return render(request, "styling/notices/notifications.html", context)


@closet_page("POST")
def turn_on(request: HttpRequest, closet: Closet) -> HttpResponse:
    form, response = BrowserForm(request.POST), redirect("notifications")
    if not form.is_valid():
        raise forms.ValidationError(_("This browser gave no address to send notifications to."))
    subscribe(
        closet=closet,
        channel=Channel.WEB_PUSH,
        endpoint=form.cleaned_data["endpoint"],
        keys=form.cleaned_data,
        name=browsers.name_browser(request),
        browser=browsers.mark_browser(request, response),
        site_url=request.build_absolute_uri("/"),
    )
    show_toast(request, _("Notifications are on for this device."))
    return response


@closet_page("POST")
def remove(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    subscription = Subscription.objects.find(closet, uid)
    unsubscribe(subscription=subscription)
    show_toast(request, _("Nothing more is sent to %s.") % subscription.name)
    return redirect("notifications")


@closet_page("POST")
def try_out(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    subscription = Subscription.objects.find(closet, uid)
    if problem := send_test(subscription=subscription, by=get_person(request)):
        messages.error(request, _("The test was not sent. %s") % problem)
    else:
        show_toast(request, _("A test is on its way."))
    return redirect("notifications")
