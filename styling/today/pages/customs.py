"""A person's own ways with situations: the page for them, and Today's offer to remember one."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.access import closet_page
from accounts.models import Closet
from styling.engine.wishes import read_wishes
from styling.today.queries.request import build_request
from styling.today.services import profile as style
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.vocabulary.terms import fold
from wearly_lib.forms import WordListField, catch_problems
from wearly_lib.toasts import go_back, show_toast


class CustomForm(forms.Form):
    like = forms.ChoiceField(label=gettext_lazy("Situation"))
    wishes = forms.CharField(
        label=gettext_lazy("What you wear for it"),
        max_length=style.MAX_WISHES_LENGTH,
        required=False,
        help_text=gettext_lazy("In your own words, such as “white, no black” or “jeans”."),
    )
    phrases = WordListField(
        label=gettext_lazy("Other words that you use for it"),
        required=False,
        help_text=gettext_lazy("Separate them with commas."),
    )
    name = forms.CharField(
        label=gettext_lazy("A name of its own"),
        max_length=60,
        required=False,
        help_text=gettext_lazy("Give one to add a situation, and leave the one above as it is."),
    )

    def __init__(self, data: Any, *, initial: dict[str, Any] | None = None) -> None:
        super().__init__(data, initial=initial)
        names = sorted(each.name for each in load_vocabulary().situations)
        choices = [("", _("Choose…")), *((name, name.capitalize()) for name in names)]
        self.fields["like"].choices = choices  # type: ignore[attr-defined]

    def clean_phrases(self) -> list[str]:
        if any(len(each) > style.MAX_PHRASE_LENGTH for each in self.cleaned_data["phrases"]):
            raise ValidationError(_("Keep each to %d characters.") % style.MAX_PHRASE_LENGTH)
        return list(self.cleaned_data["phrases"])

    def read_custom(self) -> dict[str, Any]:
        return self.cleaned_data | {"name": self.cleaned_data["name"] or self.cleaned_data["like"]}


@closet_page("GET", "POST")
def edit_customs(request: HttpRequest, closet: Closet) -> HttpResponse:
    customs = closet.profile.customs
    if forgotten := next((e for e in customs if e["name"] == request.POST.get("forget")), None):
        kept = [each for each in customs if each != forgotten]
        style.update_style_profile(closet=closet, changes={"customs": kept})
        undo_url = f"{reverse('remember_custom')}?{urlencode(_fill(forgotten, as_text=True))}"
        show_toast(request, _("“%s” is forgotten.") % forgotten["name"], undo_url=undo_url)
        return redirect("customs")
    edited = next(
        (e for e in customs if fold(e["name"]) == fold(request.GET.get("name", ""))), None
    )
    form = CustomForm(request.POST or None, initial=edited and _fill(edited, as_text=False))
    if form.is_valid() and _is_understood(form, closet=closet):
        with catch_problems(form):
            style.keep_custom(closet=closet, custom=form.read_custom())
            show_toast(request, _("Saved."))
            return redirect("customs")
    situations = sorted(load_vocabulary().situations, key=lambda each: each.name)
    context = {"page": "customs", "form": form, "customs": customs, "situations": situations}
    return render(request, "styling/today/profile/customs.html", context)


def _fill(custom: dict[str, Any], *, as_text: bool) -> dict[str, Any]:
    return custom | {
        "name": custom["name"] if custom["like"] else "",
        "like": custom["like"] or custom["name"],
        "phrases": ", ".join(custom["phrases"]) if as_text else custom["phrases"],
    }


def _is_understood(form: CustomForm, *, closet: Closet) -> bool:
    """A custom that says nothing to the engine would be ignored in silence."""
    if words := form.cleaned_data["wishes"]:
        wishes = read_wishes(words, build_request(closet, on=closet.profile.today))
        for each in [wish.text for wish in wishes if not wish.is_understood] if wishes else [words]:
            problem = _("Wearly does not understand “%s”. Name a kind, a colour or a cloth.")
            form.add_error("wishes", problem % each)
    return not form.errors


@closet_page("POST")
def remember(request: HttpRequest, closet: Closet) -> HttpResponse:
    """What is to be remembered is in the address, so that an Undo can be one too."""
    form = CustomForm(request.GET)
    if form.is_valid():
        with catch_problems(form):
            style.keep_custom(closet=closet, custom=form.read_custom(), adding=True)
            show_toast(request, _("Remembered. You can change it in your style profile."))
    for problems in form.errors.values():
        messages.error(request, " ".join(map(str, problems)))
    return go_back(request, otherwise="customs")
