"""Lays the admin out by what staff come to do, not by Django's apps."""

from typing import Any, NamedTuple

from django.contrib import admin
from django.contrib.auth.views import LogoutView
from django.http import HttpRequest
from django.urls import reverse
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Page(NamedTuple):
    """Listed for those who may view its table."""

    table: str
    title: StrOrPromise
    route: str
    query: str = ""


# A bare name is a table's own list.
SECTIONS: dict[str, tuple[StrOrPromise, list[str | Page]]] = {
    "vocabulary": (
        _("Vocabulary"),
        [
            *("KindRow", "ColorRow", "PaletteRow", "SituationRow", "KeywordRow"),
            Page("KeywordRow", _("Try a phrase"), "admin:try_phrase"),
        ],
    ),
    "stores": (_("Shopping"), ["ListedStore"]),
    "photos": (
        _("Photos"),
        [
            Page("Photo", _("Overview"), "admin:photo_overview"),
            Page(
                "Photo",
                _("Failed photos"),
                "admin:wardrobe_photo_changelist",
                "?status__exact=failed",
            ),
            Page("Photo", _("All photos"), "admin:wardrobe_photo_changelist", "?o=-1"),
            Page("Photo", _("Corrected guesses"), "admin:corrections"),
        ],
    ),
    "people": (_("People"), ["User", "Group", "Plan", "Invitation", "ApiToken", "SocialAccount"]),
    "closets": (_("Private closets"), ["Item"]),
}


class AdminSite(admin.AdminSite):
    site_header = site_title = _("Wearly admin")
    index_title = _("This site")
    index_template = "admin/home.html"

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """Ends on one of Wearly's own pages, whose script locks the closet on the device."""
        return LogoutView.as_view(next_page="account_login")(request)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        apps = super().get_app_list(request, app_label)
        tables = {table["object_name"]: table for app in apps for table in app["models"]}
        sections = []
        for label, (title, entries) in SECTIONS.items():
            rows = [row for entry in entries if (row := _describe(entry, tables=tables))]
            if rows:
                link = rows[0]["admin_url"] or reverse("admin:index")
                sections.append(
                    {"name": title, "app_label": label, "app_url": link, "models": rows}
                )
        return sections


def _describe(entry: str | Page, *, tables: dict[str, dict[str, Any]]) -> dict[str, Any] | None:
    if isinstance(entry, str):
        return tables.get(entry)
    if not tables.get(entry.table, {}).get("admin_url"):
        return None
    return {
        "name": entry.title,
        "object_name": slugify(entry.route + entry.query),
        "admin_url": reverse(entry.route) + entry.query,
        "view_only": True,
    }
