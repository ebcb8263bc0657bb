"""One picture of an item: its page, its two editors and its one-tap actions."""

import uuid

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import closet_page
from accounts.models import Closet
from wardrobe.models import Item, Photo
from wardrobe.queries.items import find_item
from wardrobe.queries.photos import find_photo, list_parts
from wardrobe.services import gallery, retouching, splitting, uploads
from wardrobe.services.queue import retry_photo
from wardrobe.vision.pictures.renditions import MIN_CROP_SIDE, Box
from wearly_lib.toasts import go_back, report_problems, show_toast


@closet_page("GET")
def show_photo(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    photo = find_photo(closet, uid)
    context = {"photo": photo, "item": photo.item, "is_split": bool(list_parts(photo))}
    return render(request, "wardrobe/photo.html", context)


@closet_page("GET")
def await_photo(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    if find_photo(closet, uid).is_about_to_change:
        return HttpResponse(status=204)
    return HttpResponseClientRefresh()


@closet_page("GET")
def edit_mask(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    return render(request, "wardrobe/edit_mask.html", _open_editor(request, closet, uid))


@closet_page("GET")
def edit_boxes(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    limits = {"max_boxes": splitting.MAX_BOXES, "min_side": MIN_CROP_SIDE}
    return render(request, "wardrobe/edit_boxes.html", _open_editor(request, closet, uid) | limits)


def _open_editor(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> dict[str, object]:
    """An editor saves through the API, so that a failure leaves the work on the screen."""
    photo = find_photo(closet, uid)
    if not photo.has_picture:
        raise Http404("This photo has not been read yet.")
    back = go_back(request, otherwise=reverse("edit_item", args=[photo.item.uid]))
    return {"photo": photo, "back_url": back.url}


# The one-tap actions on a picture. Each returns to the page that it came from.


@closet_page("POST")
def add_pictures(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    item = find_item(closet, uid)
    for file in request.FILES.getlist("photos"):
        with report_problems(request):
            uploads.add_photo_to_item(item=item, data=uploads.read_upload(file))
    return _go_back(request, item=item)


@closet_page("POST")
def turn(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    photo = find_photo(closet, uid)
    with report_problems(request):
        retouching.turn_photo(
            photo=photo, quarter_turns=-1 if request.POST.get("way") == "left" else 1
        )
    return _go_back(request, item=photo.item)


@closet_page("POST")
def retry(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    photo = find_photo(closet, uid)
    retry_photo(photo=photo)
    return _go_back(request, item=photo.item)


@closet_page("POST")
def cut_again(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    return _go_back(request, item=retouching.cut_again(photo=find_photo(closet, uid)).item)


@closet_page("POST")
def make_cover(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    photo = find_photo(closet, uid)
    with report_problems(request):
        gallery.choose_cover(photo=photo)
    return _go_back(request, item=photo.item)


@closet_page("POST")
def remove(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    photo = find_photo(closet, uid)
    with report_problems(request):
        gallery.remove_photo(photo=photo)
        show_toast(request, _("The picture is in the bin."), undo_url=_locate_way_back(photo))
    return _go_back(request, item=photo.item)


@closet_page("POST")
def put_back(
    request: HttpRequest, closet: Closet, uid: uuid.UUID, item_uid: uuid.UUID
) -> HttpResponse:
    photo, item = Photo.objects.find(closet, uid), Item.objects.find(closet, item_uid)
    with report_problems(request):
        gallery.move_photo(photo=photo, item=item, as_cover="cover" in request.GET)
    return redirect("edit_item", item.uid)


@closet_page("POST")
def answer_twin(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    photo = find_photo(closet, uid)
    item = photo.item
    with report_problems(request):
        item = gallery.answer_same_garment(photo=photo, is_same="same" in request.POST)
    if item != photo.item:
        text = _("Kept as another picture of “%s”.") % item.name
        show_toast(request, text, undo_url=_locate_way_back(photo))
    return _go_back(request, item=item)


def _locate_way_back(photo: Photo) -> str:
    """Where to post to return the picture to the place that it has in `photo`."""
    path = reverse("put_photo_back", args=[photo.uid, photo.item.uid])
    return f"{path}?cover" if photo.item.cover_id == photo.pk else path


def _go_back(request: HttpRequest, *, item: Item) -> HttpResponse:
    return go_back(request, otherwise=reverse("edit_item", args=[item.uid]))


@closet_page("POST")
def split_as_proposed(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    photo = find_photo(closet, uid)
    with report_problems(request):
        splitting.split_photo(photo=photo, boxes=[Box(*box) for box in photo.proposed_boxes])
        _offer_undo(request, whole=photo)
    return _go_back(request, item=photo.item)


@closet_page("POST")
def keep_whole(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    return _go_back(request, item=splitting.close_proposal(photo=find_photo(closet, uid)).item)


@closet_page("GET")
def leave_editor(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    """The editor splits through the API, and passes through here for its toast."""
    photo = find_photo(closet, uid)
    _offer_undo(request, whole=photo)
    return _go_back(request, item=photo.item)


@closet_page("POST")
def undo(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    whole = find_photo(closet, uid)
    splitting.join_photo(photo=whole)
    show_toast(request, _("The photo is whole again."))
    return redirect("edit_item", whole.item.uid)


def _offer_undo(request: HttpRequest, *, whole: Photo) -> None:
    if count := len({part.item_id for part in list_parts(whole)}):
        text = ngettext("Split into %d piece.", "Split into %d pieces.", count) % count
        show_toast(request, text, undo_url=reverse("undo_split", args=[whole.uid]))
