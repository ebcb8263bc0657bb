"""The lessons, the glossary and the rule packs. Anyone may read them."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from styling.engine.packs import PACKS, find_pack, list_rules
from styling.explain.queries.lessons import list_lessons_on, load_glossary, load_lessons


@require_safe
def list_lessons(request: HttpRequest) -> HttpResponse:
    return render(
        request, "styling/explain/lessons/lessons.html", {"lessons": load_lessons().values()}
    )


@require_safe
def show_lesson(request: HttpRequest, lesson_id: str) -> HttpResponse:
    lessons = list(load_lessons().values())
    if (lesson := load_lessons().get(lesson_id)) is None:
        raise Http404("There is no such lesson.")
    context = {
        "lesson": lesson,
        "packs": dict.fromkeys(rule.pack for rule in lesson.rules),
        "next": next(iter(lessons[lessons.index(lesson) + 1 :]), None),
    }
    return render(request, "styling/explain/lessons/lesson.html", context)


@require_safe
def show_glossary(request: HttpRequest) -> HttpResponse:
    lessons = load_lessons().values()
    entries = [
        (term, next((lesson for lesson in lessons if term in lesson.terms), None))
        for term in load_glossary().values()
    ]
    return render(request, "styling/explain/lessons/glossary.html", {"entries": entries})


@require_safe
def list_packs(request: HttpRequest) -> HttpResponse:
    return render(request, "styling/explain/lessons/packs.html", {"packs": PACKS})


@require_safe
def show_pack(request: HttpRequest, pack_id: str) -> HttpResponse:
    if (pack := find_pack(pack_id)) is None:
        raise Http404("There is no such rule pack.")
    context = {"pack": pack, "rules": list_rules(pack), "lessons": list_lessons_on(pack)}
    return render(request, "styling/explain/lessons/pack.html", context)
