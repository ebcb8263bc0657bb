"""One item: adding it by hand, and editing it."""

import uuid

from django.core.exceptions import BadRequest, ValidationError
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import closet_page
from accounts.models import Closet
from wardrobe.models import Item
from wardrobe.pages.item_form import ItemForm
from wardrobe.queries.items import (
    Described,
    describe_item,
    find_item,
)
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.queries.wears import tally_wears
from wardrobe.services.items import add_item, add_tag, link_as_suit, update_item
from wardrobe.vocabulary.terms import Availability, ItemType, Occasion, Slot
from wearly_lib.forms import identify_submission, show_problems
from wearly_lib.toasts import go_back, show_toast


@closet_page("GET", "POST")
def add_by_hand(request: HttpRequest, closet: Closet) -> HttpResponse:
    form = _open_form(request, closet)
    if form.is_valid():
        changes = form.list_changes()
        try:
            if "kind" not in changes:
                raise ValidationError({"kind": _("Choose what this is.")})
            item, _is_new = add_item(
                closet=closet, changes=changes, uid=identify_submission(request)
            )
        except ValidationError as error:
            show_problems(form, error)
        else:
            show_toast(request, _("Added “%s”.") % item.name)
            return redirect("closet")
    return render(request, "wardrobe/add_by_hand.html", {"form": form})


@closet_page("GET", "POST")
def edit_item(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    item = find_item(closet, uid)
    described = describe_item(item)
    form = _open_form(request, closet, described)
    if form.is_valid():
        try:
            update_item(item=item, changes=form.list_changes())
        except ValidationError as error:
            show_problems(form, error)
        else:
            show_toast(request, _("Saved."))
            return redirect("item", uid)
    context = {
        "form": form,
        "each": described,
        "item": item,
        "tally": tally_wears(closet, [item]).get(item.pk),
        "availabilities": list(Availability),
        "suit_partners": _list_suit_partners(described),
    }
    return render(request, "wardrobe/item.html", context)


@closet_page("POST")
def set_availability(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    item = find_item(closet, uid)
    if request.POST.get("availability") not in tuple(Availability):
        raise BadRequest("Unknown availability.")
    availability = Availability(request.POST["availability"])
    update_item(item=item, changes={"availability": availability})
    show_toast(request, f"{item.name}: {availability.label.lower()}.")
    return go_back(request, otherwise="closet")


@closet_page("POST")
def tag_item(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    item = find_item(closet, uid)
    if request.POST.get("tag") not in tuple(Occasion):
        raise BadRequest("Unknown occasion.")
    add_tag(item=item, tag=request.POST["tag"])
    words = {"item": item.name, "tag": request.POST["tag"]}
    show_toast(request, _("“%(item)s” now counts for %(tag)s too.") % words)
    return go_back(request, otherwise="closet")


@closet_page("POST")
def link_suit(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    item, partner = find_item(closet, uid), request.POST.get("partner")
    link_as_suit(item=item, partner=Item.objects.find(closet, partner) if partner else None)
    show_toast(request, _("Saved."))
    return redirect("item", uid)


def _open_form(
    request: HttpRequest, closet: Closet, described: Described | None = None
) -> ItemForm:
    return ItemForm(
        request.POST or None,
        vocabulary=load_vocabulary(closet),
        described=described,
        home_currency=closet.profile.currency,
    )


def _list_suit_partners(described: Described) -> list[Item]:
    """A suit is made from its jacket's page, and can be undone from either piece's."""
    item = described.item
    offered = Q(uid=item.linked_id) | Q(linked_id=item.uid)
    if described.kind and described.kind.slot == Slot.JACKET:
        offered |= Q(type__in=(ItemType.BOTTOM, ItemType.DRESS), binned_at=None)
    return list(Item.objects.of(item.closet).filter(offered).exclude(pk=item.pk).order_by("-id"))
