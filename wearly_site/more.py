"""The More page: a way to everything that the main bar has no room for."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.access import person_page
from accounts.models import User


class Link(NamedTuple):
    route: str
    icon: str
    title: StrOrPromise
    hint: StrOrPromise


_DAILY = [
    Link("ask", "question", _("Ask"), _("Questions about your own closet")),
    Link("calendars", "calendar", _("Calendars"), _("Events and your weekly routine")),
    Link("review", "camera", _("Review"), _("Photos that Wearly is unsure of")),
    Link("insights", "chart", _("Insights"), _("What you wear, and the cost per wear")),
]
_CLOSET = [
    Link("capsules", "closet", _("Capsules"), _("A few pieces to dress from")),
    Link("seasonal_swap", "swap", _("Seasonal swap"), _("What to put away and bring out")),
    Link("clear_out", "check", _("Clear-out"), _("Go through what you never wear")),
    Link("graph", "graph", _("Closet graph"), _("Your pieces and the rules, joined up")),
    Link("imports", "upload", _("Import and export"), _("Bring a closet in, or take it away")),
    Link("bin", "bin", _("Bin"), _("Bring back what you deleted")),
]
_YOU = [
    Link("profile", "person", _("Style profile"), _("Workdays, fit, colours and learnt taste")),
    Link("place", "place", _("Place and weather"), _("Whose forecast your outfits follow")),
    Link("notifications", "bell", _("Notifications"), _("Your outfit, sent to your phone")),
    Link("device", "cloud", _("This device"), _("Offline use, and what waits to sync")),
]
_BUYING = [
    Link("gaps", "search", _("What would help"), _("The pieces that unlock most outfits")),
    Link("should_i_buy", "tag", _("Should I buy this?"), _("From a link or a photo")),
    Link("wishlist", "heart", _("Wishlist"), _("What tempts you")),
    Link("stores", "store", _("Stores"), _("Where you like to shop")),
]
_LEARNING = [
    Link("lessons", "book", _("Lessons"), _("The styling ideas behind the rules")),
    Link("rules", "journal", _("The rules"), _("Every rule that an outfit can cite")),
]
_SIGNING_IN = [
    Link("email_address", "mail", _("Email address"), _("The one that you sign in with")),
    Link("account_change_password", "key", _("Password"), _("Choose a new one")),
    Link("mfa_index", "lock", _("Two-factor codes"), _("A second step at sign-in")),
    Link("account_logout", "sign-out", _("Sign out everywhere"), _("Every device and API token")),
]
_ACCOUNT = [
    Link("tokens", "link", _("API tokens"), _("For scripts and assistants")),
    Link("usage", "info", _("Your allowance"), _("Your plan’s limits, and what you use")),
    Link("delete_account", "close", _("Delete your account"), _("And everything in it")),
]
_MORNING = Link("morning_email", "mail", _("Morning email"), _("Today’s outfit in your inbox"))
_PROVIDER = Link("socialaccount_connections", "person", _("Single sign-on"), _("Another way in"))
_MODEL = Link("assistant", "sparkle", _("Language model"), _("A second opinion, if you want one"))
_PEOPLE = Link("people", "person", _("People"), _("Invitations and password links"))
_ADMIN = Link("admin:index", "settings", _("Admin"), _("Vocabulary, stores and the photo queue"))


@person_page("GET")
def show_more(request: HttpRequest, person: User) -> HttpResponse:
    yours, signing_in = [*_YOU], [*_SIGNING_IN]
    if settings.MAIL_IS_CONFIGURED:
        yours.append(_MORNING)
    if settings.LLM_IS_CONFIGURED:
        yours.append(_MODEL)
    if settings.SOCIALACCOUNT_PROVIDERS["openid_connect"]["APPS"]:
        signing_in.append(_PROVIDER)
    groups = [
        (_("Your closet"), _CLOSET),
        (_("Buy less and better"), _BUYING),
        (_("You and your day"), yours),
        (_("How Wearly decides"), _LEARNING),
        (_("Your account"), [*signing_in, *_ACCOUNT]),
    ]
    if person.is_staff:
        groups.append((_("This site"), [_PEOPLE, _ADMIN] if person.is_superuser else [_ADMIN]))
    return render(request, "site/more.html", {"daily": _DAILY, "groups": groups})
