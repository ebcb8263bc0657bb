"""The settings for signing in: passwords, two-factor codes and an optional provider."""

from typing import Any

from django.core.exceptions import ImproperlyConfigured

from wearly_site.environment import read_text, read_url


def configure_allauth() -> dict[str, Any]:
    return {
        "ACCOUNT_ADAPTER": "accounts.sign_in.AccountAdapter",
        "ACCOUNT_FORMS": {
            "signup": "accounts.sign_in.SignupForm",
            "change_password": "accounts.sign_in.ChangePasswordForm",
            "reset_password_from_key": "accounts.sign_in.ResetPasswordForm",
        },
        "ACCOUNT_LOGIN_METHODS": {"email"},
        "ACCOUNT_SIGNUP_FIELDS": ["email*", "password1*"],
        "ACCOUNT_USER_MODEL_USERNAME_FIELD": None,
        "ACCOUNT_EMAIL_VERIFICATION": "none",
        "ACCOUNT_EMAIL_SUBJECT_PREFIX": "Wearly: ",
        "ACCOUNT_CHANGE_EMAIL": True,
        "ACCOUNT_SESSION_REMEMBER": True,
        "ACCOUNT_LOGIN_ON_PASSWORD_RESET": True,
        "ACCOUNT_REAUTHENTICATION_METHODS": ["password", "mfa"],
        "SESSION_SERIALIZER": "wearly_lib.encryption.SessionSerializer",
        "MFA_ADAPTER": "accounts.sign_in.MFAAdapter",
        "MFA_FORMS": {"activate_totp": "accounts.sign_in.TwoFactorForm"},
        "MFA_TOTP_ISSUER": "Wearly",
        "MFA_TOTP_TOLERANCE": 1,
        # A site without mail can verify no address.
        "MFA_ALLOW_UNVERIFIED_EMAIL": True,
        "SOCIALACCOUNT_FORMS": {"signup": "accounts.sign_in.ProviderSignupForm"},
        # By way of a form, every new account passes the adapter, which uses up its invitation.
        "SOCIALACCOUNT_AUTO_SIGNUP": False,
    }


def configure_sign_in_provider() -> dict[str, Any]:
    issuer, client = read_url("WEARLY_OIDC_ISSUER"), read_text("WEARLY_OIDC_CLIENT_ID")
    if bool(issuer) != bool(client):
        raise ImproperlyConfigured("Set WEARLY_OIDC_ISSUER and WEARLY_OIDC_CLIENT_ID, or neither.")
    provider = {
        "provider_id": "sso",
        "name": read_text("WEARLY_OIDC_NAME", "single sign-on"),
        "client_id": client,
        "secret": read_text("WEARLY_OIDC_CLIENT_SECRET"),
        "settings": {"server_url": issuer, "oauth_pkce_enabled": True},
    }
    return {"openid_connect": {"APPS": [provider] if issuer else []}}
