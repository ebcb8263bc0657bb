"""Deleting with undo, and the bin."""

import uuid

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import closet_page
from accounts.models import Closet
from wardrobe.models import Item
from wardrobe.queries.items import describe_items, find_item
from wardrobe.services.bin import BIN_LIFE, bin_item, empty_bin
from wardrobe.services.gallery import restore_from_bin
from wearly_lib.toasts import go_back, show_toast


@closet_page("GET", "POST")
def show_bin(request: HttpRequest, closet: Closet) -> HttpResponse:
    if request.method == "POST":
        empty_bin(closet=closet)
        show_toast(request, _("The bin is empty."))
        return redirect("bin")
    items = Item.objects.of(closet).binned().select_related("cover__same_as").order_by("-binned_at")
    context = {"binned": describe_items(closet, items), "days": BIN_LIFE.days}
    return render(request, "wardrobe/bin.html", context)


@closet_page("POST")
def delete(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    item = find_item(closet, uid)
    bin_item(item=item)
    undo_url = reverse("restore_item", args=[uid])
    show_toast(request, _("“%s” is in the bin.") % item.name, undo_url=undo_url)
    return go_back(request, otherwise="closet")


@closet_page("POST")
def restore(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    item = restore_from_bin(item=Item.objects.find(closet, uid))
    text = _("“%s” is back.") if item.uid == uid else _("“%s” has its picture back.")
    show_toast(request, text % item.name)
    return go_back(request, otherwise="closet")
