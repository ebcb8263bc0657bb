"""Downloads the export, and deletes the account."""

from django.contrib import auth, messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import closet_page
from accounts.models import Closet, User
from transfer.downloads import send_archive
from transfer.pages.forms import DeletionForm
from transfer.services.closing import delete_account, is_last_administrator
from wearly_lib.errors import Unavailable
from wearly_lib.forms import show_problems


@closet_page("GET")
def download_export(request: HttpRequest, closet: Closet) -> HttpResponseBase:
    try:
        return send_archive(closet=closet)
    except Unavailable as error:
        messages.error(request, str(error))
        return redirect("imports")


@closet_page("GET", "POST")
def confirm_deletion(request: HttpRequest, closet: Closet) -> HttpResponse:
    user = closet.owner
    form = DeletionForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            delete_account(user=user, **form.cleaned_data)
        except ValidationError as error:
            show_problems(form, error)
        except Unavailable as error:
            form.add_error(None, str(error))
        else:
            auth.logout(request)
            messages.success(request, _("Your account and everything in it have been deleted."))
            return redirect("today")
    context = {
        "form": form,
        "is_last_administrator": is_last_administrator(user),
        "is_alone": not User.objects.exclude(pk=user.pk).exists(),
    }
    return render(request, "transfer/delete_account.html", context)
