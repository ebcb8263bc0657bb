"""Accounts in the admin. No secret appears."""

from typing import Any

# Importing a table from its admin module registers it, which it must be before it is unregistered.
from allauth.account.admin import EmailAddress
from allauth.mfa.admin import Authenticator
from allauth.socialaccount.admin import SocialAccount, SocialApp, SocialToken
from django import forms
from django.apps import apps
from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group, Permission
from django.contrib.contenttypes.models import ContentType
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts.models import Allowance, ApiToken, Invitation, Plan, User
from accounts.services.plans import choose_default_plan
from accounts.services.secrets import turn_off_two_factor
from accounts.staff import OPENS_CLOSETS, appoint_curator, is_only_administrator

# Their pages show secrets, and the provider comes from the settings.
admin.site.unregister([Authenticator, SocialApp, SocialToken])
# An account has one address, which Users shows. The other two are registered anew below.
admin.site.unregister([EmailAddress, Group, SocialAccount])

_POWERS = ["is_staff", "is_superuser", "groups", "user_permissions"]
_RUNS_THE_SITE = ["is_active", "is_staff", "is_superuser"]


class NoAdding:
    """These rows hold secrets or need a closet, so they come from their own pages and commands."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


class GrantingAdmin(admin.ModelAdmin[Any]):
    """Offers only the permissions that do something, which are few of Django's."""

    def has_appoint_permission(self, request: HttpRequest) -> bool:
        """Or someone who may change users or groups could let themselves into every closet."""
        return isinstance(request.user, User) and request.user.is_superuser

    def formfield_for_manytomany(self, db_field: Any, request: Any = None, **kwargs: Any) -> Any:
        if db_field.related_model is Permission:
            # It stands in for the permissions of items, which are never asked for.
            useful = OPENS_CLOSETS
            for table in apps.get_models():
                if self.admin_site.is_registered(table) and table._meta.model_name != "item":
                    useful |= Q(content_type=ContentType.objects.get_for_model(table))
            kwargs["queryset"] = Permission.objects.filter(useful).select_related("content_type")
        return super().formfield_for_manytomany(db_field, request, **kwargs)


@admin.register(Group)
class GroupAdmin(GrantingAdmin, auth_admin.GroupAdmin):
    def get_readonly_fields(self, request: HttpRequest, obj: Group | None = None) -> list[str]:
        return [] if self.has_appoint_permission(request) else ["permissions"]


class UserForm(forms.ModelForm[User]):
    def clean(self) -> None:
        super().clean()
        lost = [each for each in _RUNS_THE_SITE if self.cleaned_data.get(each) is False]
        if lost and is_only_administrator(self.instance):
            for each in lost:
                self.add_error(
                    each,
                    _(
                        "This is the site's only administrator. First tick Is active, Is staff "
                        "and Superuser status for someone else."
                    ),
                )


@admin.register(User)
class UserAdmin(NoAdding, GrantingAdmin):
    form = UserForm
    list_display = ["email", "plan", "is_active", "is_staff", "date_joined", "last_login"]
    list_filter = ["is_active", "is_staff", "groups", "plan"]
    list_select_related = ["plan"]
    search_fields = ["email"]
    fields = ["email", "plan", "is_active", *_POWERS]
    filter_horizontal = ["groups", "user_permissions"]
    actions = ["make_curators", "turn_off_codes"]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> list[str]:
        return ["email"] if self.has_appoint_permission(request) else ["email", *_POWERS]

    @admin.action(description="Make curators", permissions=["appoint"])
    def make_curators(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            appoint_curator(user=user)
            self.log_change(request, user, "Made a curator.")
            self.message_user(request, f"{user.email} is now a curator.")

    @admin.action(description="Turn off two-factor codes", permissions=["change"])
    def turn_off_codes(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            if turn_off_two_factor(user=user):
                self.log_change(request, user, "Turned off two-factor codes.")
                self.message_user(request, f"{user.email} now signs in without a code.")

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Deleting the row would strand its pictures. Deactivate the account instead."""
        return False


@admin.register(Plan)
class PlanAdmin(admin.ModelAdmin[Plan]):
    list_display = ["name", "is_default", *Allowance.values]
    readonly_fields = ["is_default"]
    actions = ["make_default"]

    def has_delete_permission(self, request: HttpRequest, obj: Plan | None = None) -> bool:
        return not (obj and obj.is_default) and super().has_delete_permission(request, obj)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """A plan in use stays. Say so with a count, and name nobody."""
        deleted, counts, needed, protected = super().get_deleted_objects(objs, request)
        if protected:
            return [], {}, set(), [f"Accounts on the plan: {len(protected)}"]
        return deleted, counts, needed, protected

    @admin.action(description="Make the selected plan the default", permissions=["change"])
    def make_default(self, request: HttpRequest, plans: QuerySet[Plan]) -> None:
        if len(plans) == 1:
            choose_default_plan(plan=plans[0])
        else:
            self.message_user(request, "Select one plan.", level="error")


@admin.register(ApiToken)
class ApiTokenAdmin(NoAdding, admin.ModelAdmin[ApiToken]):
    list_display = ["name", "user", "read_only", "created_at", "last_used_at"]
    readonly_fields = ["user"]


@admin.register(Invitation)
class InvitationAdmin(NoAdding, admin.ModelAdmin[Invitation]):
    list_display = ["__str__", "invited_by"]
    readonly_fields = ["invited_by"]


@admin.register(SocialAccount)
class SocialAccountAdmin(NoAdding, admin.ModelAdmin[Any]):
    """Without what the provider sent. Pointing a row at another user would sign in as them."""

    list_display = ["user", "provider", "last_login"]
    fields = ["user", "provider", "date_joined", "last_login"]
    search_fields = ["user__email"]

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False
