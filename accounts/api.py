"""The gate for the REST API: bearer tokens, and what a read-only one may do."""

from typing import TYPE_CHECKING, Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework import authentication, exceptions, permissions
from rest_framework.request import Request

from accounts.models import ApiToken, User
from accounts.services.secrets import use_token

if TYPE_CHECKING:
    from rest_framework.views import APIView


class BearerAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, ApiToken] | None:
        scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer":
            return None
        token = use_token(secret.strip())
        if token is None:
            raise exceptions.AuthenticationFailed("This token is unknown or was revoked.")
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class HasAccess(permissions.BasePermission):
    message = "This token can only read."

    def has_permission(self, request: Request, view: "APIView") -> bool:
        read_only = isinstance(request.auth, ApiToken) and request.auth.read_only
        return isinstance(request.user, User) and (
            not read_only or request.method in permissions.SAFE_METHODS
        )
