"""The wishlist, one wish, and their pictures."""

import uuid
from datetime import timedelta
from functools import partial

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access import closet_page
from accounts.models import Closet
from shopping.links import read_host
from shopping.models import Wish
from shopping.pages.forms import LinkForm, WishForm
from shopping.queries import wishes as queries
from shopping.queries.previews import fetch_picture
from shopping.services import wishes as services
from shopping.services.rows import set_removed
from wardrobe.pages.pictures import answer_store_failures
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.store import read_file
from wardrobe.vision.pictures.decoding import PictureError, decode_picture
from wardrobe.vision.pictures.renditions import CONTENT_TYPE, SHOWN_SIDE, encode_picture
from wearly_lib.forms import catch_problems
from wearly_lib.signed_links import check_link
from wearly_lib.toasts import go_back, show_toast, toast_refusals

_WISH_PICTURE_LIFE = timedelta(days=365)
_SHOP_PICTURE_LIFE = timedelta(hours=1)


@closet_page("GET")
def show_wishlist(request: HttpRequest, closet: Closet) -> HttpResponse:
    wishes, bought = queries.list_wishes(closet), queries.list_bought(closet)
    locate_picture = partial(queries.locate_wish_picture, vocabulary=load_vocabulary(closet))
    context = {
        "wishes": [(each, locate_picture(each)) for each in wishes],
        "bought": [(each, locate_picture(each)) for each in bought],
        "totals": queries.add_up_prices(wishes).items(),
        "form": LinkForm(),
    }
    return render(request, "shopping/wishlist.html", context)


@closet_page("GET", "POST")
def show_wish(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    wish = Wish.objects.kept().find(closet, uid)
    sent = (request.POST, request.FILES) if request.method == "POST" else ()
    form = WishForm(*sent, closet=closet, initial=model_to_dict(wish))
    if form.is_valid():
        changed = {*form.changed_data, "currency"}  # which a sign in the price may have set
        changes = {name: value for name, value in form.list_changes().items() if name in changed}
        with catch_problems(form):
            services.update_wish(wish=wish, changes=changes, picture=form.read_photo())
            show_toast(request, _("Saved."))
            return redirect("wish", uid)
    context = {
        "wish": wish,
        "form": form,
        "picture": queries.locate_wish_picture(wish, vocabulary=load_vocabulary(closet)),
        "host": read_host(wish.source_url),
        "searches": queries.list_searches(
            closet, words=f"{wish.color} {wish.kind}" if wish.kind else wish.name
        ),
    }
    return render(request, "shopping/wish.html", context)


@closet_page("POST")
def wish_for_suggestion(request: HttpRequest, closet: Closet) -> HttpResponse:
    form = WishForm(request.POST, closet=closet)
    if form.is_valid():
        changes = form.list_changes() | {"source_url": ""}
        wish, is_new = services.wish_for_gap(closet=closet, changes=changes)
        undo_url = reverse("remove_wish", args=[wish.uid]) if is_new else ""
        show_toast(request, _("“%s” is on your wishlist.") % wish.name, undo_url=undo_url)
    else:
        messages.error(request, _("That suggestion is out of date. Try it again."))
    return go_back(request, otherwise="wishlist")


@closet_page("POST")
@toast_refusals(otherwise="wishlist")
def buy(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    try:
        item = services.buy_wish(wish=Wish.objects.kept().find(closet, uid))
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
        return redirect(reverse("wish", args=[uid]) + "?edit=1")
    undo_url = reverse("unbuy_wish", args=[uid])
    show_toast(request, _("“%s” is in your closet.") % item.name, undo_url=undo_url)
    return redirect("wishlist")


@closet_page("POST")
def take_back(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    wish = services.undo_purchase(wish=Wish.objects.kept().find(closet, uid))
    text = _("“%s” is back on your wishlist.") % wish.name
    show_toast(request, text, undo_url=reverse("buy_wish", args=[uid]))
    return redirect("wishlist")


@closet_page("POST")
def remove(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    wish = Wish.objects.find(closet, uid)
    set_removed(wish, is_removed=True)
    undo_url = reverse("restore_wish", args=[uid])
    show_toast(request, _("Removed “%s”.") % wish.name, undo_url=undo_url)
    return go_back(request, otherwise="wishlist")


@closet_page("POST")
def restore(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    set_removed(Wish.objects.find(closet, uid), is_removed=False)
    return go_back(request, otherwise="wishlist")


@closet_page("GET")
@answer_store_failures
def show_wish_picture(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    return _serve(request, Wish.objects.kept().find(closet, uid))


@require_safe
@answer_store_failures
def show_signed_wish_picture(request: HttpRequest, closet_id: int, uid: uuid.UUID) -> HttpResponse:
    check_link(request)
    return _serve(request, get_object_or_404(Wish.objects.kept(), closet_id=closet_id, uid=uid))


@closet_page("GET")
def show_shop_picture(request: HttpRequest, closet: Closet) -> HttpResponse:
    """Encoded anew, so that no byte of the shop's is ever served from this site's origin."""
    link = queries.read_shop_picture_link(closet, request.GET.get("link", ""))
    try:
        picture = decode_picture((fetch_picture(link) if link else None) or b"", side=SHOWN_SIDE)
    except PictureError:
        raise Http404("The shop sent no picture.") from None
    return _answer(encode_picture(picture), life=_SHOP_PICTURE_LIFE)


def _serve(request: HttpRequest, wish: Wish) -> HttpResponse:
    if not wish.picture:
        raise Http404("This wish has no picture.")
    is_current = request.GET.get("v") == queries.name_version(wish)
    return _answer(read_file(wish.picture), life=_WISH_PICTURE_LIFE * is_current)


def _answer(picture: bytes, *, life: timedelta) -> HttpResponse:
    response = HttpResponse(picture, content_type=CONTENT_TYPE)
    patch_cache_control(response, private=True, max_age=int(life.total_seconds()))
    return response
