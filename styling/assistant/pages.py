"""Switching the language model on, and the pages that wait for it or for a scouting."""

import json
import uuid

from django.conf import settings
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from accounts.access import closet_page, is_htmx
from accounts.models import Closet
from shopping.queries.wishes import locate_shop_picture
from styling.assistant.client import Prompt
from styling.assistant.models import ModelCall, Scouting
from styling.assistant.queries import count_rounds_left, report_scouting
from styling.assistant.services import calls
from styling.assistant.services.proposals import ask_for_proposal, judge_proposal, preview_brief
from styling.assistant.services.scouting import begin_scouting, wish_for_find
from styling.assistant.services.wording import ask_for_wording, judge_wording
from styling.today.queries.dressing import read_ask, write_ask
from styling.today.queries.showing import describe_by_id, draw_piece, lay_out
from wearly_lib.toasts import go_back, show_toast, toast_refusals

_SAMPLE_REQUEST = "dinner with friends"
_CALLS_SHOWN = 20


@closet_page("GET", "POST")
def show_consent(request: HttpRequest, closet: Closet) -> HttpResponse:
    if not (host := calls.find_host()):
        raise Http404("This site has no language model.")
    if request.method == "POST":
        if "on" in request.POST:
            calls.switch_on(closet=closet)
            show_toast(request, _("The language model is on."))
        else:
            calls.switch_off(closet=closet)
            show_toast(request, _("The language model is off, and its calls are forgotten."))
        return go_back(request, otherwise="assistant")
    recent = ModelCall.objects.of(closet).order_by("-pk")[:_CALLS_SHOWN]
    context = {
        "host": host,
        "model": settings.LLM_MODEL,
        "is_on": calls.is_switched_on(closet),
        "what_is_sent": calls.WHAT_IS_SENT,
        "sample": _spell_out(preview_brief(closet, sentence=_SAMPLE_REQUEST).prompt),
        "calls": [
            (each, calls.find_failure(each), _spell_out(calls.read_prompt(each))) for each in recent
        ],
    }
    return render(request, "styling/assistant/consent.html", context)


@closet_page("POST")
def propose(request: HttpRequest, closet: Closet) -> HttpResponse:
    ask = read_ask(request.POST, closet=closet)
    return redirect(
        "proposal", ask_for_proposal(closet=closet, sentence=ask.sentence, on=ask.on).uid
    )


@closet_page("GET")
def show_proposal(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    call = calls.find_call(closet, uid, purpose=ModelCall.Purpose.PROPOSAL)
    if is_htmx(request):
        return HttpResponse(status=204) if call.is_pending else HttpResponseClientRefresh()
    proposal = judge_proposal(call)
    result = proposal.result
    described = describe_by_id(closet, result.item_ids)
    context = {
        "proposal": proposal,
        "result": result,
        "query": write_ask(proposal.ask, today=closet.profile.today),
        "flatlay": lay_out(result.outfit, described=described, gaps=result.empty_places),
        "pieces": [(w, described[w.piece.id]) for w in result.outfit if w.piece.id in described],
        "steps": [(report, result.list_lines(report.step)) for report in result.steps],
    }
    return render(request, "styling/assistant/proposal.html", context)


@closet_page("POST")
def word(request: HttpRequest, closet: Closet) -> HttpResponse:
    question, item_id = request.POST.get("question", ""), request.POST.get("item", "")
    try:
        call = ask_for_wording(closet=closet, question=question, item_id=item_id)
    except ValidationError as error:
        if not is_htmx(request):
            raise
        return render(request, "styling/assistant/_wording.html", {"refusals": error.messages})
    return redirect("wording", call.uid)


@closet_page("GET")
def show_wording(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    call = calls.find_call(closet, uid, purpose=ModelCall.Purpose.WORDING)
    if is_htmx(request) and call.is_pending and "waiting" in request.GET:
        return HttpResponse(status=204)
    page = "_wording" if is_htmx(request) else "wording"
    return render(request, f"styling/assistant/{page}.html", {"wording": judge_wording(call)})


def _spell_out(prompt: Prompt) -> str:
    instructions, data = (message["content"] for message in prompt.messages)
    return f"{instructions}\n\n{json.dumps(json.loads(data), ensure_ascii=False, indent=1)}"


@closet_page("POST")
@toast_refusals(otherwise="gaps")
def begin(request: HttpRequest, closet: Closet) -> HttpResponse:
    kind, color = request.POST.get("kind", ""), request.POST.get("color", "")
    return redirect("scouting", begin_scouting(closet=closet, kind=kind, color=color).uid)


@closet_page("GET")
def show_scouting(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    report = report_scouting(Scouting.objects.find(closet, uid))
    context = {
        "report": report,
        "finds": [
            (each, locate_shop_picture(closet, each.product.image_url) or draw_piece(each.piece))
            for each in report.finds
        ],
    }
    return render(request, "styling/assistant/scouting.html", context)


@closet_page("GET")
def watch(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    if str(count_rounds_left(Scouting.objects.find(closet, uid))) == request.GET.get("left"):
        return HttpResponse(status=204)
    return HttpResponseClientRefresh()


@closet_page("POST")
@toast_refusals(otherwise="gaps")
def wish_for(request: HttpRequest, closet: Closet, uid: uuid.UUID) -> HttpResponse:
    scouting = Scouting.objects.find(closet, uid)
    wish = wish_for_find(scouting=scouting, find_id=request.POST.get("find", ""))
    text = _("“%s” is on your wishlist.") % wish.name
    show_toast(request, text, undo_url=reverse("remove_wish", args=[wish.uid]))
    return redirect("scouting", uid)
