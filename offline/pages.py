"""The manifest, the service worker, and the shells: pages without data, which work offline."""

import hashlib
import json
import posixpath
import re
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from csp.utils import build_policy
from django import forms
from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import get_resolver, reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page, require_safe
from rest_framework import serializers

from accounts.access import closet_page
from accounts.models import Closet
from offline.joining import join_modules, join_styles, locate
from offline.queries.tables import FORMAT
from styling.agenda.forecast import EVERY_SKY
from styling.engine.past import RejectionReason
from styling.today.queries.dressing import MAX_SENTENCE_LENGTH
from wardrobe.details import DETAILS, Detail
from wardrobe.models import MAX_TAG_LENGTH, MAX_TAGS
from wardrobe.pages.closet import FilterForm
from wardrobe.pages.item import ItemForm
from wardrobe.pages.piece import FACTS, WHEREABOUTS, KeepingForm
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.vision.pictures.decoding import MAX_BYTES
from wardrobe.vocabulary.terms import Availability, Slot

# The forms of the server's Today that the device takes over if the connection goes.
_TODAYS_FORMS = (
    *("wear", "unwear", "choose_outfit", "swap", "reject", "undo_choice", "start_over"),
    *("pick_weather", "set_availability", "tag_item", "stop_capsule"),
)
# The last two are for a tab that is still open from when an item's page was its edit form.
_ITEMS_FORMS = ("set_availability", "note_keeping", "finish_repair", "item", "delete_item")


@dataclass(frozen=True)
class Shell:
    """Stands in for the route called `name`, from the template of that name.

    `carries` are the routes of the server's own forms that it can take over, when the connection
    goes between opening a page and sending its form. One that `is_joined` opens sooner, but shares
    no script or style with the others.
    """

    name: str
    carries: tuple[str, ...] = ()
    describe: Callable[[], dict[str, Any]] = dict
    is_joined: bool = False

    def render(self) -> str:
        context = {"shell": self.name, **self.describe()}
        return render_to_string(f"offline/{self.name}.html", context)


def _describe_today() -> dict[str, Any]:
    reasons = list(RejectionReason)
    return {"max_sentence_length": MAX_SENTENCE_LENGTH, "reasons": reasons, "skies": EVERY_SKY}


def _describe_item() -> dict[str, Any]:
    lists = {"whereabouts": WHEREABOUTS, "facts": FACTS}
    return {
        "form": KeepingForm(),
        "availabilities": list(Availability),
        "lists": {id: {n: DETAILS[n].form.label for n in names} for id, names in lists.items()},
        "details": _name_readers(),
    }


def _describe_editing() -> dict[str, Any]:
    form = ItemForm(None, vocabulary=load_vocabulary())
    # Only the server can think of a name.
    form.fields["name"].required, form.fields["name"].help_text = True, ""
    limits = {"most_tags": MAX_TAGS, "longest_tag": MAX_TAG_LENGTH}
    return {"form": form, "details": _name_readers(), **limits}


def _name_readers() -> str:
    return json.dumps({name: _name_reader(each) for name, each in DETAILS.items()})


def _name_reader(detail: Detail) -> str:
    """How static/offline/pages/item-form.js turns what was entered into a value."""
    if isinstance(detail.api, serializers.BooleanField):
        return "tick" if isinstance(detail.form.widget, forms.CheckboxInput) else "flag"
    return "number" if isinstance(detail.api, serializers.IntegerField) else "text"


SHELLS = [
    Shell("today", carries=_TODAYS_FORMS, describe=_describe_today, is_joined=True),
    Shell("closet", describe=lambda: {"form": FilterForm({"type": ""})}),
    Shell("item", carries=_ITEMS_FORMS, describe=_describe_item),
    Shell("edit_item", carries=("edit_item", "delete_item"), describe=_describe_editing),
    Shell("add", describe=lambda: {"max_bytes": MAX_BYTES, "max_megabytes": MAX_BYTES >> 20}),
    Shell("laundry", carries=("put_in_basket", "take_from_basket", "finish_wash")),
    Shell("trips"),
    Shell("trip", describe=lambda: {"slots": list(Slot)}),
    Shell("device"),
]
# What every other address shows when the server cannot be reached.
UNREACHABLE = Shell("unreachable")


_IN_PAGE = re.compile(rf'"({re.escape(settings.STATIC_URL)}[^"#?]+)')
_IN_FILE = {
    ".js": re.compile(r'\b(?:from |import ?|import\()"(\.{1,2}/[^"]+\.js)"'),
    ".css": re.compile(r'url\("([^":#?]+)'),
}
_MODULE = re.compile(r'<script type="module" src="([^"]+)"></script>')
_STYLE = re.compile(r'<link rel="stylesheet" href="([^"]+)">')
_HTMX = re.compile(r'<script src="[^"]*/django_htmx/[^>]*></script>')


@dataclass(frozen=True)
class App:
    """One version of what a device keeps. `joined` has each file's text, by its address."""

    worker: str
    joined: dict[str, str]


def read_asset(url: str) -> bytes:
    name = url.removeprefix(settings.STATIC_URL)
    # A hashed name exists only among the collected files.
    return Path(finders.find(name) or staticfiles_storage.path(name)).read_bytes()


def read_assets(urls: Iterable[str]) -> dict[str, bytes]:
    """The content of each and of all that it names, by its address."""
    found: dict[str, bytes] = {}
    waiting = list(urls)
    while waiting:
        if (url := waiting.pop()) in found:
            continue
        found[url] = read_asset(url)
        if pattern := _IN_FILE.get(posixpath.splitext(url)[1]):
            waiting += [locate(url, each) for each in pattern.findall(found[url].decode())]
    return dict(sorted(found.items()))


def join_page(page: str) -> tuple[str, dict[str, str]]:
    """The page with one script and one sheet, and those two by their addresses."""

    def read(url: str) -> str:
        return read_asset(url).decode()

    script = join_modules(_MODULE.findall(page), read)
    sheet = join_styles(_STYLE.findall(page), read)
    script_url, sheet_url = (
        reverse("joined", args=[f"{kind}-{_digest(text)}"])
        for kind, text in [("javascript", script), ("css", sheet)]
    )
    # A page that never calls the server has no use for htmx.
    for tag in _MODULE, _STYLE, _HTMX:
        page = tag.sub("", page)
    tags = f'<link rel="stylesheet" href="{sheet_url}">'
    # Or the browser would paint the empty frame again after each part that it has parsed.
    tags += f'<script defer blocking="render" src="{script_url}"></script>'
    tags += f'<meta name="shell-version" content="{_digest(page + tags)}">'
    return page.replace("</head>", f"{tags}</head>", 1), {script_url: script, sheet_url: sheet}


def load_app() -> App:
    """A browser asks for the worker with every page that it opens, so a process keeps it."""
    if settings.DEBUG:
        _build_app.cache_clear()
    vocabulary = load_vocabulary()
    return _build_app(get_language(), vocabulary.kinds, vocabulary.colors)


@lru_cache(maxsize=8)
def _build_app(*_shown_in_shells: Hashable) -> App:
    """The worker is one import and the plan, so a browser holds a whole version or none."""
    pages = {shell.name: re.sub(r"\n\s+", "\n", shell.render()) for shell in [*SHELLS, UNREACHABLE]}
    joined: dict[str, str] = {}
    for name in (shell.name for shell in SHELLS if shell.is_joined):
        pages[name], files = join_page(pages[name])
        joined |= files
    plan = json.dumps(plan_app(pages, joined), ensure_ascii=False, separators=(",", ":"))
    worker = f'import {{ serve }} from "{static("offline/worker/worker.js")}";\nserve({plan});\n'
    return App(worker, joined)


def plan_app(pages: dict[str, str], joined: dict[str, str]) -> dict[str, Any]:
    """An `AppPlan`, as static/offline/worker/types.d.ts describes it."""
    sheets = [text for url, text in joined.items() if "/css-" in url]
    assets = read_assets(_IN_PAGE.findall("".join([*pages.values(), *sheets])))
    return {
        "version": _digest(repr([assets, list(joined)])),
        "assets": [*assets, *joined],
        "tablesFormat": FORMAT,
        "shells": [
            {
                "pattern": _match_route(shell.name),
                "html": pages[shell.name],
                "carries": [{"route": r, "pattern": _match_route(r)} for r in shell.carries],
            }
            for shell in SHELLS
        ],
        "unreachable": pages[UNREACHABLE.name],
        "headers": {
            "Content-Type": "text/html; charset=utf-8",
            # Its order differs between processes, and a browser reinstalls a changed script.
            "Content-Security-Policy": "; ".join(sorted(build_policy().split("; "))),
            "Referrer-Policy": settings.SECURE_REFERRER_POLICY,
        },
        "sharing": {"from": reverse("receive_shared"), "to": reverse("add")},
        "probe": static("site/icon.svg"),
        "patienceMs": settings.DEVICE_PATIENCE_MS,
    }


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _match_route(name: str) -> str:
    """Django's own expression for a route, as JavaScript spells it."""
    pattern = str(get_resolver().reverse_dict[name][1])
    return "^/" + pattern.replace("(?P<", "(?<").replace(r"\Z", "$")


_PAPER = "#fbf8f3"
_ICONS = [
    ("site/icon.svg", "any", "any"),
    ("offline/icons/192.png", "192x192", "any"),
    ("offline/icons/512.png", "512x512", "any"),
    ("offline/icons/maskable.png", "512x512", "maskable"),
]


@require_safe
@cache_control(max_age=3600)
def show_manifest(request: HttpRequest) -> HttpResponse:
    shortcuts = {"add": _("Add clothes"), "closet": _("Closet"), "laundry": _("Laundry")}
    manifest = {
        "id": "/",
        "name": "Wearly",
        "short_name": "Wearly",
        "description": _("What to wear today, from your own closet."),
        "start_url": reverse("today"),
        "scope": "/",
        "display": "standalone",
        "background_color": _PAPER,
        "theme_color": _PAPER,
        "icons": [
            {"src": static(name), "sizes": sizes, "purpose": purpose}
            for name, sizes, purpose in _ICONS
        ],
        "shortcuts": [{"name": name, "url": reverse(route)} for route, name in shortcuts.items()],
        "share_target": {
            "action": reverse("receive_shared"),
            "method": "POST",
            "enctype": "multipart/form-data",
            "params": {
                **{name: name for name in ("title", "text", "url")},
                "files": [{"name": "photos", "accept": ["image/*"]}],
            },
        },
    }
    return JsonResponse(manifest, content_type="application/manifest+json")


@require_safe
@gzip_page
@conditional_page
@cache_control(no_cache=True)
def show_worker(request: HttpRequest) -> HttpResponse:
    """Open to anyone, so that a device whose sign-in has expired still gets updates."""
    return HttpResponse(load_app().worker, content_type="text/javascript; charset=utf-8")


@require_safe
@gzip_page
@cache_control(no_cache=True)
def show_joined(request: HttpRequest, name: str) -> HttpResponse:
    """Only the service worker asks, as it installs. Another version's file fails the install."""
    if (text := load_app().joined.get(request.path)) is None:
        raise Http404
    return HttpResponse(text, content_type=f"text/{name.partition('-')[0]}; charset=utf-8")


@closet_page("GET")
def show_device(request: HttpRequest, closet: Closet) -> HttpResponse:
    return render(request, "offline/device.html")
