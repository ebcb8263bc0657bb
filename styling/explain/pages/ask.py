"""The Ask page."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.access import closet_page
from accounts.models import Closet
from styling.explain.ask.answer import Answer, Outcome
from styling.explain.queries.ask import MAX_QUESTION_LENGTH, answer_question
from styling.today.queries.showing import describe_by_id
from wardrobe.queries.items import find_item


@closet_page("GET")
def show_ask(request: HttpRequest, closet: Closet) -> HttpResponse:
    question = request.GET.get("q", "").replace("\0", "").strip()
    item = find_item(closet, request.GET["item"]) if request.GET.get("item") else None
    item_id = str(item.uid) if item else ""
    try:
        answer = answer_question(closet, question=question, item_id=item_id) if question else None
    except ValidationError as error:
        answer = Answer(outcome=Outcome.NOT_UNDERSTOOD, text=error.messages[0])
    shown = answer.items if answer else ()
    described = describe_by_id(closet, (each.piece.id for each in shown))
    context = {
        "question": question,
        "item": item,
        "item_id": item_id,
        "answer": answer,
        "items": [(each, described[each.piece.id]) for each in shown if each.piece.id in described],
        "examples": _list_examples(is_about_an_item=item is not None),
        "max_length": MAX_QUESTION_LENGTH,
    }
    return render(request, "styling/explain/ask/ask.html", context)


def _list_examples(*, is_about_an_item: bool) -> list[str]:
    if is_about_an_item:
        return [
            _("What goes with this?"),
            _("Why does this work for me?"),
            _("Can I wear this to a wedding?"),
            _("When did I last wear this?"),
        ]
    return [
        _("What have I not worn this season?"),
        _("Which shoes are good in the rain?"),
        _("What should I wear to an interview?"),
        _("Which colours suit me?"),
        _("What is in the laundry?"),
        _("How does rotation work?"),
    ]
