import re

import pytest
from allauth.socialaccount.models import SocialAccount
from django.contrib import admin
from django.contrib.auth.models import Group, Permission

from accounts.models import Plan, User
from accounts.staff import install_curators
from tests.people import sign_in
from wearly_site.admin_site import SECTIONS, Page


def allow(*codenames):
    Group.objects.get(name="Curators").permissions.add(
        *Permission.objects.filter(codename__in=codenames)
    )


def list_sections(pages):
    return [str(each["name"]) for each in pages.get("/admin/").context["app_list"]]


def test_every_table_has_a_place_in_one_of_the_sections(pages):
    entries = [entry for _, entries in SECTIONS.values() for entry in entries]
    placed = {each.table if isinstance(each, Page) else each for each in entries}
    assert placed == {table.__name__ for table in admin.site._registry}
    assert not placed & {"Authenticator", "SocialApp", "SocialToken", "EmailConfirmation"}
    assert list_sections(pages) == ["Vocabulary", "Shopping", "Photos", "People"]


def test_an_administrator_makes_a_curator_in_one_step(pages, stranger):
    sent = {"action": "make_curators", "_selected_action": stranger.owner_id}
    pages.post("/admin/accounts/user/", sent)
    assert list_sections(sign_in(stranger)) == ["Vocabulary", "Shopping", "Photos"]


def test_an_upgrade_leaves_the_group_as_the_administrator_made_it(db):
    group = Group.objects.get(name="Curators")
    group.permissions.clear()
    install_curators()
    assert not group.permissions.exists()


def test_staff_who_may_change_users_cannot_give_themselves_more(curator):
    allow("change_user")
    user = User.objects.get(email="curator@example.com")
    opening = Permission.objects.get(codename="view_closet")
    sent = {"is_active": "on", "is_superuser": "on", "user_permissions": opening.pk}
    assert curator.post(f"/admin/accounts/user/{user.pk}/change/", sent).status_code == 302
    user.refresh_from_db()
    assert (user.is_superuser, user.user_permissions.count()) == (False, 0)


def test_staff_who_may_change_groups_cannot_give_their_own_more(curator):
    allow("change_group")
    group, opening = Group.objects.get(), Permission.objects.get(codename="view_closet")
    sent = {"name": group.name, "permissions": opening.pk}
    assert curator.post(f"/admin/auth/group/{group.pk}/change/", sent).status_code == 302
    assert opening not in group.permissions.all()


RIGHTS = dict.fromkeys(["is_active", "is_staff", "is_superuser"], True)


@pytest.mark.parametrize("right", RIGHTS)
def test_the_only_administrator_keeps_each_right_until_another_has_all(
    pages, closet, stranger, right
):
    page = f"/admin/accounts/user/{closet.owner_id}/change/"
    sent = {each: "on" for each in RIGHTS if each != right}
    other = User.objects.filter(pk=stranger.owner_id)
    other.update(**RIGHTS | {right: False})
    assert "only administrator" in pages.post(page, sent).text
    assert User.objects.get(**RIGHTS) == closet.owner

    other.update(**RIGHTS)
    pages.post(page, sent)
    assert User.objects.get(**RIGHTS) == stranger.owner


def test_nothing_else_in_the_admin_takes_the_only_administrator_away(pages, closet, curator):
    allow("change_user", "delete_user")
    users, pk = "/admin/accounts/user/", closet.owner_id
    assert "only administrator" in curator.post(f"{users}{pk}/change/").text
    assert pages.post(f"{users}{pk}/delete/", {"post": "yes"}).status_code == 403
    offered = pages.get(users).context["action_form"].fields["action"].choices
    for action in ("delete_selected", *dict(offered)):
        pages.post(users, {"action": action, "_selected_action": pk, "post": "yes"})
    assert User.objects.get(**RIGHTS) == closet.owner


def test_logging_out_of_the_admin_ends_at_wearly_s_own_door(pages):
    assert pages.post("/admin/logout/").url == "/accounts/login/"
    assert pages.get("/more/").status_code == 302


def test_deleting_a_plan_counts_its_people_without_naming_them(curator, stranger):
    allow("view_plan", "delete_plan")
    plan = Plan.objects.create(name="Small")
    User.objects.filter(pk=stranger.owner_id).update(plan=plan)
    for page in (
        curator.get(f"/admin/accounts/plan/{plan.pk}/delete/"),
        curator.post(
            "/admin/accounts/plan/", {"action": "delete_selected", "_selected_action": plan.pk}
        ),
    ):
        assert "Accounts on the plan: 1" in page.text
        assert "stranger@" not in page.text


def test_nothing_that_a_provider_sent_is_shown(pages, stranger):
    row = SocialAccount.objects.create(
        user=stranger.owner, provider="sso", uid="7", extra_data={"id_token": {"at_hash": "hush"}}
    )
    for rest in ("", f"{row.pk}/change/", f"{row.pk}/delete/"):
        page = pages.get(f"/admin/socialaccount/socialaccount/{rest}")
        assert ("stranger@" in page.text, "hush" in page.text) == (True, False)


def test_only_permissions_that_do_something_are_offered(pages):
    offered = re.findall(r"\| (Can [\w ]+)<", pages.get("/admin/auth/group/add/").text)
    assert {"Can view closet", "Can change kind"} <= set(offered)
    assert not {"Can view item", "Can view wish", "Can view session"} & set(offered)
