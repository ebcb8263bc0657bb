"""Routes under /accounts/."""

from allauth.mfa.totp.views import activate_totp
from django.urls import include, path
from django.views.decorators.cache import never_cache

from accounts import pages, sign_in

urlpatterns = [
    path("invitation/<slug:secret>/", pages.accept_invitation, name="invitation"),
    path("people/", pages.list_people, name="people"),
    path("tokens/", pages.list_tokens, name="tokens"),
    path("tokens/revoke/", pages.revoke_token, name="revoke_token"),
    path("oidc/sso/login/", sign_in.leave_for_provider, name="provider_login"),
    path("oidc/sso/login/callback/", sign_in.return_from_provider),
    path("2fa/totp/activate/", never_cache(activate_totp)),
    path("password/reset/", pages.reset_password),
    # allauth's own page needs mail, and takes an unverified address for a pending one.
    path("email/", pages.edit_email, name="email_address"),
    path("email/<str:token>/", pages.confirm_email, name="confirm_email"),
    path("", include("allauth.urls")),
]
