"""Takes a file, shows what it would add, and follows the import to its end."""

import uuid
from contextlib import suppress
from datetime import date

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import closet_page
from accounts.models import Closet
from transfer.limits import PART_BYTES
from transfer.models import Import, Status
from transfer.pages.forms import CorrectionForm
from transfer.pages.labels import word_counts
from transfer.services.imports import UNDO_LIFE, correct_import, start_import
from transfer.services.undoing import undo_import
from wearly_lib.errors import Unavailable
from wearly_lib.toasts import show_toast

_RECENT = 10


@closet_page("GET", "POST")
def receive_file(request: HttpRequest, closet: Closet) -> HttpResponse:
    problem = ""
    if file := request.FILES.get("file"):
        try:
            job = start_import(closet=closet, file=file, name=file.name or "", commit=False)
        except ValidationError as error:
            problem = " ".join(error.messages)
        except Unavailable as error:
            problem = str(error)
        else:
            return redirect("import", job.uid)
    unseen = (Status.RECEIVING, Status.UNDONE)
    jobs = Import.objects.of(closet).exclude(status__in=unseen).defer("preview", "problems")
    context = {
        "problem": problem,
        "recent": [(job, word_counts(job.added)) for job in jobs.order_by("-pk")[:_RECENT]],
        "part_bytes": min(PART_BYTES, settings.MAX_REQUEST_BYTES // 2),
    }
    return render(request, "transfer/imports.html", context)


@closet_page("GET", "POST")
def show_import(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    job = Import.objects.find(closet, uid)
    form = CorrectionForm(request.POST if request.method == "POST" else None, job=job)
    if form.is_valid():
        # A second tap on Import finds it under way, which is all that the person wanted.
        with suppress(ValidationError):
            correct_import(job=job, options=form.read_options(), commit="commit" in request.POST)
        return redirect("import", job.uid)
    asked = [field.help_text for field in form.list_questions()]
    context = {
        "job": job,
        "form": form,
        "new": word_counts(job.preview.get("new", {})),
        "added": word_counts(job.added),
        "problems": [each for each in job.problems if each["message"] not in asked],
        "samples": [
            each | {"bought": each["purchased_on"] and date.fromisoformat(each["purchased_on"])}
            for each in job.preview.get("samples", ())
        ],
        "undo_days": UNDO_LIFE.days,
    }
    return render(request, "transfer/import.html", context)


@closet_page("POST")
def undo(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    job = undo_import(job=Import.objects.find(closet, uid))
    show_toast(request, _("The import was undone.") if job.position else _("Nothing was imported."))
    return redirect("imports")
