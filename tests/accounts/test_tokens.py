from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from rest_framework.test import APIClient

from accounts.models import ApiToken, User
from tests.people import connect

pytestmark = pytest.mark.django_db


def print_token(*arguments):
    output = StringIO()
    call_command("token", *arguments, stdout=output)
    return output.getvalue()


def list_items(token):
    return APIClient().get("/api/v1/items/", headers={"Authorization": f"Bearer {token}"})


def test_the_command_prints_a_working_token_alone_and_stores_only_its_digest():
    (token,) = print_token("new@example.com", "--create").split()
    assert list_items(token).json() == {"results": [], "next": None}
    assert token not in str(ApiToken.objects.values().get())


def test_the_command_makes_no_account_unless_asked():
    with pytest.raises(CommandError, match="--create"):
        print_token("new@example.com")
    with pytest.raises(CommandError, match="not an email address"):
        print_token("new", "--create")
    assert not User.objects.exists()


def test_no_token_or_a_wrong_one_is_a_401(closet):
    assert APIClient().get("/api/v1/items/").status_code == 401
    assert list_items("wearly_wrong").status_code == 401


def test_a_deactivated_account_s_token_stops_working(api, closet):
    User.objects.update(is_active=False)
    assert api.get("/api/v1/items/").status_code == 401


def test_a_read_only_token_cannot_write(closet):
    reader = connect(closet, read_only=True)
    assert reader.get("/api/v1/items/").status_code == 200
    assert reader.post("/api/v1/items/", {"name": "Tee", "type": "top"}).status_code == 403
