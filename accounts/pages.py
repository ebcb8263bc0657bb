"""Pages for invitations, addresses, API tokens and passwords, with their forms."""

import json
import re
from typing import cast

from allauth.account import views as allauth_views
from allauth.account.decorators import reauthentication_required
from allauth.decorators import rate_limit
from django import forms
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.access import person_page
from accounts.models import User
from accounts.services import addresses, secrets
from accounts.services.signup import create_password_path
from accounts.sign_in import INVITATION_KEY
from wearly_lib.forms import Chips, catch_problems
from wearly_lib.toasts import show_toast, toast_refusals

_ROW_NUMBER = re.compile("[0-9]{1,18}")
_SHOWN_ONCE = "shown_once"
_REDIRECT_SECONDS = 60


class EmailForm(forms.Form):
    """Asked twice, because on a site without mail a slip would lock the person out."""

    email = forms.EmailField(label=gettext_lazy("New address"), max_length=254)
    again = forms.EmailField(label=gettext_lazy("New address again"), max_length=254)

    def clean_again(self) -> str:
        again: str = self.cleaned_data["again"]
        if again.lower() != self.cleaned_data.get("email", again).lower():
            raise forms.ValidationError(gettext_lazy("The two addresses differ."))
        return again


class TokenForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Name"), max_length=100, help_text=gettext_lazy("What will use it.")
    )
    access = forms.ChoiceField(
        label=gettext_lazy("It can"),
        choices=[("read", gettext_lazy("Only read")), ("full", gettext_lazy("Read and change"))],
        initial="read",
        widget=Chips,
    )


@require_safe
def accept_invitation(request: HttpRequest, secret: str) -> HttpResponse:
    if not secrets.match_invitation(secret).exists():
        return render(request, "account/signup_closed.html", {"expired": True}, status=404)
    request.session[INVITATION_KEY] = secret
    return redirect("account_signup")


@toast_refusals(otherwise="account_reset_password")
def reset_password(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_IS_CONFIGURED:
        return render(request, "accounts/reset_without_mail.html")
    try:
        return cast(HttpResponse, allauth_views.password_reset(request))
    except OSError as error:
        raise addresses.report_unsent(error) from error


@person_page("GET", "POST")
@never_cache
def list_people(request: HttpRequest, person: User) -> HttpResponse:
    if not person.is_superuser:
        raise Http404
    if _ROW_NUMBER.fullmatch(request.POST.get("reset", "")):
        user = get_object_or_404(User, pk=request.POST["reset"])
        link = request.build_absolute_uri(create_password_path(user=user))
        return _redirect_to_show(request, link=link, reset_for=user.email)
    if request.method == "POST":
        link = request.build_absolute_uri(secrets.create_invitation(invited_by=person))
        return _redirect_to_show(request, link=link)
    context = {
        "people": User.objects.order_by("email"),
        "invitation_days": secrets.INVITATION_LIFE.days,
    }
    return _show_once(request, "accounts/people.html", context)


@person_page("GET", "POST")
@reauthentication_required  # type: ignore[untyped-decorator]
@rate_limit(action="manage_email")  # type: ignore[untyped-decorator]
def edit_email(request: HttpRequest, person: User) -> HttpResponse:
    form = EmailForm(request.POST or None)
    if form.is_valid():
        email = form.cleaned_data["email"].lower()
        with catch_problems(form):
            if not settings.MAIL_IS_CONFIGURED:
                return _move(request, user=person, email=email)
            site_url = settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
            addresses.send_confirmation(user=person, email=email, site_url=site_url)
            show_toast(request, _("A link is on its way to %s.") % email)
            return redirect("account_email_verification_sent")
    return render(request, "accounts/email.html", {"form": form})


@person_page("GET", "POST")
def confirm_email(request: HttpRequest, person: User, token: str) -> HttpResponse:
    """Only for the account's owner, or a mistyped address would hand it to a stranger."""
    email = addresses.read_confirmation(user=person, token=token)
    if email and request.method == "POST":
        return _move(request, user=person, email=email)
    status = 200 if email else 404
    return render(request, "account/email_confirm.html", {"new_email": email}, status=status)


@person_page("GET", "POST")
@never_cache
def list_tokens(request: HttpRequest, person: User) -> HttpResponse:
    form = TokenForm(request.POST or None)
    if form.is_valid():
        name, access = form.cleaned_data["name"], form.cleaned_data["access"]
        with catch_problems(form):
            secret = secrets.ask_for_token(user=person, name=name, read_only=access == "read")
            return _redirect_to_show(request, secret=secret)
    context = {"form": form, "tokens": person.api_tokens.order_by("-pk")}
    return _show_once(request, "accounts/tokens.html", context)


@person_page("POST")
def revoke_token(request: HttpRequest, person: User) -> HttpResponse:
    number = request.POST.get("token", "")
    if not _ROW_NUMBER.fullmatch(number):
        raise Http404
    token = get_object_or_404(person.api_tokens, pk=number)
    token.delete()
    show_toast(request, _("Revoked “%s”.") % token.name)
    return redirect("tokens")


def _move(request: HttpRequest, *, user: User, email: str) -> HttpResponse:
    addresses.change_email(user=user, email=email)
    show_toast(request, _("You now sign in as %s.") % email)
    return redirect("more")


def _redirect_to_show(request: HttpRequest, **shown: str) -> HttpResponse:
    """So that a reload makes nothing. A cookie carries them: a session would store them."""
    answer = redirect(request.path)
    answer.set_signed_cookie(
        _SHOWN_ONCE,
        json.dumps(shown),
        salt=str(request.user.pk),
        max_age=_REDIRECT_SECONDS,
        path=request.path,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
    )
    return answer


def _show_once(request: HttpRequest, template: str, context: dict[str, object]) -> HttpResponse:
    shown = request.get_signed_cookie(_SHOWN_ONCE, "{}", salt=str(request.user.pk))
    page = render(request, template, context | json.loads(shown))
    page.delete_cookie(_SHOWN_ONCE, path=request.path)
    return page
