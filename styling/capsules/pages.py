"""The list of capsules, one capsule, its form, and Wearly's proposal."""

import uuid

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access import closet_page
from accounts.models import Closet
from styling.capsules import queries, services
from styling.today.pages.saved import describe_picker
from styling.today.queries.capsules import collect_item_ids, find_capsule_in_use
from wardrobe.models import MAX_CAPSULE_NAME, Capsule
from wardrobe.queries.items import list_items
from wearly_lib.forms import catch_problems, identify_submission
from wearly_lib.toasts import go_back, show_toast, toast_refusals

# The session holds it, because hundreds of pieces would not fit in Undo's address.
_LAST_DELETED = "deleted_capsule"


class CapsuleForm(forms.Form):
    """The pieces are the values named `item`."""

    name = forms.CharField(label=gettext_lazy("Name"), max_length=MAX_CAPSULE_NAME)


@closet_page("GET")
def list_capsules(request: HttpRequest, closet: Closet) -> HttpResponse:
    capsules = queries.describe_capsules(closet, queries.list_capsules(closet))
    capsules.sort(key=lambda each: not each.is_in_use)
    return render(request, "styling/capsules/capsules.html", {"capsules": capsules})


@closet_page("GET")
def show_capsule(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    (shown,) = queries.describe_capsules(closet, [Capsule.objects.find(closet, uid)])
    item_ids = {str(each.item.uid) for each in shown.pieces}
    tally = queries.count_outfits(queries.load_season(closet), item_ids=item_ids)
    context = {"shown": shown, "pieces": shown.pieces, "tally": tally}
    return render(request, "styling/capsules/capsule.html", context)


@closet_page("GET")
def show_proposal(request: HttpRequest, closet: Closet) -> HttpResponse:
    tally = queries.propose_capsule(queries.load_season(closet))
    name = date_format(closet.profile.today, "YEAR_MONTH_FORMAT")
    context = {
        "tally": tally,
        "pieces": queries.describe_pieces(closet, tally.item_ids),
        "form": CapsuleForm(initial={"name": name}),
        "query": urlencode({"name": name, "item": tally.item_ids}, doseq=True),
    }
    return render(request, "styling/capsules/proposal.html", context)


@closet_page("GET", "POST")
def edit_capsule(
    request: HttpRequest, closet: Closet, uid: uuid.UUID | None = None
) -> HttpResponse:
    """Without `uid`, a new one, which starts from the query string's name and pieces."""
    capsule = Capsule.objects.find(closet, uid) if uid else None
    sent = request.POST if request.method == "POST" else None
    initial = {"name": capsule.name if capsule else request.GET.get("name", "")}
    form = CapsuleForm(sent, initial=initial)
    picked = (request.GET if sent is None else sent).getlist("item")
    if form.is_valid():
        with catch_problems(form):
            name = form.cleaned_data["name"]
            if capsule:
                services.revise_capsule(capsule=capsule, name=name, item_ids=picked)
            else:
                capsule, _is_new = services.add_capsule(
                    closet=closet, name=name, item_ids=picked, uid=identify_submission(request)
                )
            if "use" in request.POST:
                _switch(request, closet, to=capsule)
                return redirect("today")
            show_toast(request, _("Saved."))
            return redirect("capsule", capsule.uid)
    if capsule and sent is None:
        picked = [*collect_item_ids(capsule)]
    # The picker would offer a ticked piece that is in the bin, which could not be saved.
    kept = set(picked) & set(map(str, list_items(closet).values_list("uid", flat=True)))
    context = {"form": form, "capsule": capsule, **describe_picker(closet, picked=[*kept])}
    return render(request, "styling/capsules/form.html", context)


@closet_page("POST")
def use_capsule(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    _switch(request, closet, to=Capsule.objects.find(closet, uid))
    return go_back(request, otherwise="today")


@closet_page("POST")
def stop_capsule(request: HttpRequest, closet: Closet) -> HttpResponse:
    _switch(request, closet, to=None)
    return go_back(request, otherwise="today")


@closet_page("POST")
def delete_capsule(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    deleted = services.delete_capsule(capsule=Capsule.objects.find(closet, uid))
    request.session[_LAST_DELETED] = deleted
    said = _("“%s” is deleted. Its pieces are still in your closet.") % deleted["name"]
    show_toast(request, said, undo_url=reverse("restore_capsule") + f"?id={uid}")
    return redirect("capsules")


@closet_page("POST")
@toast_refusals(otherwise="capsules")
def restore_capsule(request: HttpRequest, closet: Closet) -> HttpResponse:
    deleted = request.session.get(_LAST_DELETED)
    if not deleted or deleted["id"] != request.GET.get("id"):
        raise ValidationError(_("Only the capsule that you deleted last can be brought back."))
    return redirect("capsule", services.restore_capsule(closet=closet, deleted=deleted).uid)


def _switch(request: HttpRequest, closet: Closet, *, to: Capsule | None) -> None:
    before = find_capsule_in_use(closet)
    services.use_capsule(closet=closet, capsule=to)
    said = _("“%s” is now in use.") % to.name if to else _("No capsule is in use now.")
    undo_url = reverse("use_capsule", args=[before.uid]) if before else reverse("stop_capsule")
    show_toast(request, said, undo_url="" if before == to else undo_url)
