"""The More page: a way to everything that the main bar has no room for."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.access import closet_page
from accounts.models import Closet


class Link(NamedTuple):
    route: str
    icon: str
    title: StrOrPromise
    hint: StrOrPromise = ""


_YOU = [
    Link("profile", "person", _("Style profile"), _("Workdays, fit, colours and learnt taste")),
    Link("place", "place", _("Place and weather"), _("Whose forecast your outfits follow")),
    Link("calendars", "calendar", _("Calendars"), _("Events and your weekly routine")),
    Link("account_change_password", "key", _("Password")),
    Link("delete_account", "close", _("Delete your account")),
]
_CLOSET = [
    Link("insights", "journal", _("Insights"), _("What you wear, and what it costs per wear")),
    Link("rules", "book", _("The rules"), _("How Wearly decides")),
    Link("review", "sparkle", _("Review"), _("Photos that Wearly is unsure of")),
    Link("imports", "suitcase", _("Import and export"), _("Bring a closet in, or take it away")),
    Link("bin", "bin", _("Bin"), _("Bring back what you deleted")),
]
_BUYING = [
    Link("gaps", "search", _("What would help"), _("The pieces that would unlock most outfits")),
    Link("should_i_buy", "info", _("Should I buy this?"), _("From a link or a photo")),
    Link("wishlist", "heart", _("Wishlist"), _("What tempts you")),
    Link("stores", "link", _("Stores"), _("Where you like to shop")),
]
_MORNING = Link("morning_email", "mail", _("Morning email"), _("Today's outfit in your inbox"))
_PEOPLE = Link("people", "person", _("People"), _("Invitations and password links"))
_ADMIN = Link("admin:index", "settings", _("Admin"), _("Kinds, colours, palettes and keywords"))


@closet_page("GET")
def show_more(request: HttpRequest, closet: Closet) -> HttpResponse:
    yours = [*_YOU, _MORNING] if settings.MAIL_IS_CONFIGURED else _YOU
    groups = [(_("Your closet"), _CLOSET), (_("Buy less and better"), _BUYING), (_("You"), yours)]
    if closet.owner.is_staff:
        groups.append(
            (_("This site"), [_PEOPLE, _ADMIN] if closet.owner.is_superuser else [_ADMIN])
        )
    return render(request, "site/more.html", {"groups": groups})
