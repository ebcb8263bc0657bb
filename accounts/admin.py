"""Accounts in the admin. Closets are private and do not appear."""

from django.contrib import admin
from django.http import HttpRequest

from accounts.models import ApiToken, Invitation, User


class NoAdding:
    """These rows hold secrets or need a closet, so they come from their own pages and commands."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(User)
class UserAdmin(NoAdding, admin.ModelAdmin[User]):
    list_display = ["email", "is_active", "is_staff", "date_joined", "last_login"]
    list_filter = ["is_active", "is_staff"]
    search_fields = ["email"]
    fields = ["email", "is_active", "is_staff", "is_superuser", "groups", "user_permissions"]
    readonly_fields = ["email"]
    filter_horizontal = ["groups", "user_permissions"]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Deleting the row would strand its pictures. Deactivate the account instead."""
        return False


@admin.register(ApiToken)
class ApiTokenAdmin(NoAdding, admin.ModelAdmin[ApiToken]):
    list_display = ["name", "user", "read_only", "created_at"]
    readonly_fields = ["user"]


@admin.register(Invitation)
class InvitationAdmin(NoAdding, admin.ModelAdmin[Invitation]):
    list_display = ["__str__", "invited_by"]
    readonly_fields = ["invited_by"]
