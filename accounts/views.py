"""Pages for invitations and for passwords on a site without mail."""

import re
from typing import cast

from allauth.account import views as allauth_views
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.access import closet_page
from accounts.adapter import INVITATION_KEY
from accounts.models import Closet, User
from accounts.services.secrets import INVITATION_LIFE, create_invitation, match_invitation
from accounts.services.signup import create_password_path


@require_safe
def accept_invitation(request: HttpRequest, secret: str) -> HttpResponse:
    if not match_invitation(secret).exists():
        return render(request, "account/signup_closed.html", {"expired": True}, status=404)
    request.session[INVITATION_KEY] = secret
    return redirect("account_signup")


def reset_password(request: HttpRequest) -> HttpResponse:
    if settings.MAIL_IS_CONFIGURED:
        return cast(HttpResponse, allauth_views.password_reset(request))
    return render(request, "accounts/reset_without_mail.html")


@closet_page("GET", "POST")
def list_people(request: HttpRequest, closet: Closet) -> HttpResponse:
    """Shows each link once, in the answer to the POST that made it."""
    if not closet.owner.is_superuser:
        raise Http404
    context: dict[str, object] = {
        "people": User.objects.order_by("email"),
        "invitation_days": INVITATION_LIFE.days,
    }
    if re.fullmatch("[0-9]{1,18}", request.POST.get("reset", "")):
        context["reset_for"] = user = get_object_or_404(User, pk=request.POST["reset"])
        context["link"] = request.build_absolute_uri(create_password_path(user=user))
    elif request.method == "POST":
        secret = create_invitation(invited_by=closet.owner)
        context["link"] = request.build_absolute_uri(reverse("invitation", args=[secret]))
    return render(request, "accounts/people.html", context)
