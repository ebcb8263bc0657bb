"""The favourite stores' pages."""

import uuid

from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import closet_page
from accounts.models import Closet
from shopping.models import Store
from shopping.pages.forms import StoreForm
from shopping.queries.wishes import fill_in_links, list_favorites, locate_search, suggest_stores
from shopping.services.rows import set_removed
from shopping.services.stores import add_store, restore_store, update_store
from wearly_lib.forms import catch_problems
from wearly_lib.toasts import show_toast, toast_refusals


@closet_page("GET", "POST")
def show_stores(request: HttpRequest, closet: Closet) -> HttpResponse:
    form = StoreForm(request.POST or None)
    if form.is_valid():
        with catch_problems(form):
            store, is_new = add_store(closet=closet, changes=fill_in_links(form.cleaned_data))
            if is_new:
                undo_url = reverse("remove_store", args=[store.uid])
                show_toast(request, _("Added “%s”.") % store.name, undo_url=undo_url)
                return redirect("stores")
            form.add_error("name", _("“%s” is already one of your stores.") % store.name)
    favorites = list_favorites(closet)
    suggested = suggest_stores(apart_from=(each.store for each in favorites))
    context = {"favorites": favorites, "suggested": suggested, "form": form}
    return render(request, "shopping/stores.html", context)


@closet_page("GET", "POST")
def edit_store(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    store = Store.objects.kept().find(closet, uid)
    form = StoreForm(request.POST or None, initial=model_to_dict(store))
    if form.is_valid():
        with catch_problems(form):
            update_store(store=store, changes=form.cleaned_data)
            show_toast(request, _("Saved."))
            return redirect("stores")
    context = {"store": store, "form": form, "trial": locate_search(store, words=_("blue jeans"))}
    return render(request, "shopping/store.html", context)


@closet_page("POST")
def remove(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    store = Store.objects.find(closet, uid)
    set_removed(store, is_removed=True)
    undo_url = reverse("restore_store", args=[uid])
    show_toast(request, _("Removed “%s”.") % store.name, undo_url=undo_url)
    return redirect("stores")


@closet_page("POST")
@toast_refusals(otherwise="stores")
def restore(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    restore_store(store=Store.objects.find(closet, uid))
    return redirect("stores")
