"""Leads from a link or the bookmarklet to a form, and from there to wishlist or closet."""

import json
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from django.contrib.staticfiles import finders
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import closet_page
from accounts.models import Closet
from shopping.pages.forms import LinkForm, ProductForm
from shopping.queries.previews import draft_wish, fetch_picture, preview_product
from shopping.queries.wishes import find_wish_by_link, locate_shop_picture
from shopping.services.wishes import add_product, add_wish
from wearly_lib.forms import catch_problems, identify_submission
from wearly_lib.toasts import show_toast


def write_bookmarklet(target: str) -> str:
    """It holds the address of the page that receives it, and no secret."""
    script = f"void ({_read_script()})({json.dumps(target)})"
    return "javascript:" + quote(script, safe="(){}[]=>,;:.*/'!?&|+$")


@cache
def _read_script() -> str:
    path = Path(str(finders.find("shopping/bookmarklet.js")))
    lines = (line.strip() for line in path.read_text("utf-8").splitlines())
    code = (line for line in lines if line and not line.startswith(("//", "/**")))
    return " ".join(code).removesuffix(";")


@closet_page("GET", "POST")
def read_link(request: HttpRequest, closet: Closet) -> HttpResponse:
    """A GET only fills in the link. A POST reads the page, and saves nothing either."""
    form = LinkForm(request.POST or None, initial={"url": request.GET.get("url", "")})
    if form.is_valid():
        with catch_problems(form):
            preview = preview_product(url=form.cleaned_data["url"], html=form.cleaned_data["page"])
            draft = draft_wish(closet, preview) | {"image_url": preview.findings.image_url}
            twin = find_wish_by_link(closet, preview.url)
            return _ask_to_confirm(
                request, closet, _start(closet, draft), preview=preview, twin=twin
            )
    target = request.build_absolute_uri(reverse("add_from_link"))
    context = {"form": form, "bookmarklet": write_bookmarklet(target), **_read_aim(request)}
    return render(request, "shopping/link.html", context)


@closet_page("GET", "POST")
def confirm_product(request: HttpRequest, closet: Closet) -> HttpResponse:
    if request.method != "POST":
        return _ask_to_confirm(request, closet, _start(closet, {}))
    form = ProductForm(request.POST, request.FILES, closet=closet)
    if form.is_valid():
        with catch_problems(form):
            return _save(request, closet, form)
    return _ask_to_confirm(request, closet, form)


def _start(closet: Closet, draft: dict[str, Any]) -> ProductForm:
    currency = {} if draft.get("price") else {"currency": closet.profile.currency}
    return ProductForm(closet=closet, initial=draft | currency)


def _ask_to_confirm(
    request: HttpRequest, closet: Closet, form: ProductForm, **context: object
) -> HttpResponse:
    picture = locate_shop_picture(closet, form["image_url"].value() or "")
    context |= {"form": form, "picture": picture, **_read_aim(request)}
    return render(request, "shopping/confirm.html", context)


def _read_aim(request: HttpRequest) -> dict[str, bool]:
    return {"for_closet": (request.POST.get("to") or request.GET.get("to")) == "closet"}


def _save(request: HttpRequest, closet: Closet, form: ProductForm) -> HttpResponse:
    changes, uid = form.list_changes(), identify_submission(request)
    link = form.cleaned_data["image_url"]
    picture = form.read_photo() or (fetch_picture(link) if link else None)
    note = " " + _("The shop withheld its picture.") if link and picture is None else ""
    if _read_aim(request)["for_closet"]:
        item = add_product(closet=closet, fields=changes, picture=picture, uid=uid)
        text = _("“%s” is in your closet.") % item.name + note
        show_toast(request, text, undo_url=reverse("delete_item", args=[item.uid]))
        return redirect("closet")
    wish, _is_new = add_wish(closet=closet, changes=changes, picture=picture, uid=uid)
    text = _("“%s” is on your wishlist.") % wish.name + note
    show_toast(request, text, undo_url=reverse("remove_wish", args=[wish.uid]))
    return redirect("wishlist")
