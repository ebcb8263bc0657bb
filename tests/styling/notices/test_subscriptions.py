import io
from zipfile import ZipFile

import pytest
from django.contrib import admin
from django.contrib.sessions.models import Session
from django.db import connection
from django.test import Client

from accounts.models import User
from accounts.services.signup import create_password_path
from operations.encrypted import describe_unreadable, encrypt_again
from styling.notices.models import Subscription, VapidKey
from styling.notices.services.subscriptions import MAX_SUBSCRIPTIONS
from tests.accounts.signing_in import PASSWORD
from tests.people import sign_in
from tests.pushes import Browser, serve_ntfy
from wearly_site.rate_limits import Rate

PAGE, TOPICS = "/notifications/", "/api/v1/notifications/"
SUBSCRIPTIONS = f"{TOPICS}subscriptions/"
ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0 Mobile Safari/537.36"


@pytest.fixture
def ntfy(service, pages):
    published = serve_ntfy(service, token="tk_hush")
    pages.post(PAGE, {"ntfy": "", "endpoint": f"{service.url}/hush-topic", "token": "tk_hush"})
    return published


def list_endpoints():
    return list(Subscription.objects.order_by("pk").values_list("endpoint", flat=True))


def send_tests(api):
    rows = Subscription.objects.order_by("pk")
    return [api.post(f"{SUBSCRIPTIONS}{each.uid}/test/").json()["error"] for each in rows]


def give_password(closet):
    closet.owner.set_password(PASSWORD)
    closet.owner.save()


def test_the_page_turns_on_tests_and_removes_a_device(closet, pages, turn_on):
    assert PAGE in pages.get("/more/").text
    phone = turn_on(pages, HTTP_USER_AGENT=ANDROID)
    assert "data-subscribed" in pages.get(PAGE).text
    laptop, uid = sign_in(closet), Subscription.objects.get().uid
    seen = laptop.get(PAGE).text
    assert ("Chrome, Android" in seen, "data-subscribed" in seen) == (True, False)
    assert "on its way" in laptop.post(f"{PAGE}{uid}/test/", follow=True).text
    assert [each["path"] for each in phone.shown] == [PAGE]
    laptop.post(f"{PAGE}{uid}/remove/")
    assert list_endpoints() == []


def test_a_browser_that_subscribes_again_replaces_itself(phone, pages, turn_on):
    again = turn_on(pages)
    assert list_endpoints() == [again.endpoint]


def test_topics_are_off_until_there_is_a_device_and_then_follow_the_page(api, pages, turn_on):
    def read():
        return [api.get(TOPICS).json()[topic] for topic in ("morning", "evening", "forecast")]

    assert [each["is_on"] for each in read()] == [False, False, False]
    turn_on(pages)
    assert [each["is_on"] for each in read()] == [True, False, True]
    pages.post(PAGE, {"topics": "", "evening": "on", "morning_at": "06:15", "evening_at": "19:00"})
    assert read() == [
        {"is_on": False, "send_at": "06:15"},
        {"is_on": True, "send_at": "19:00"},
        {"is_on": False},
    ]


def test_the_api_subscribes_a_browser_once(api, service):
    browser = Browser(service, public_key=api.get(TOPICS).json()["public_key"])
    body = {"channel": "web_push", "endpoint": browser.endpoint, "keys": browser.keys}
    assert [api.post(SUBSCRIPTIONS, body).status_code for _ in range(2)] == [201, 200]
    assert (send_tests(api), len(browser.shown)) == ([None], 1)
    (listed,) = api.get(SUBSCRIPTIONS).json()["results"]
    assert (listed["masked_endpoint"], bool(listed["sent_at"])) == ("127.0.0.1/…", True)
    browser.status = 410
    assert "removed" in send_tests(api)[0]
    assert api.get(f"{SUBSCRIPTIONS}{listed['id']}/").status_code == 404


def test_bad_input_names_its_field(api, pages, service):
    keys = Browser(service, public_key="").keys
    push = {"channel": "web_push", "endpoint": f"{service.url}/a", "keys": keys}
    ntfy = {"channel": "ntfy", "endpoint": f"{service.url}/a"}
    for body, field in [
        (push | {"endpoint": "javascript:alert(1)"}, "endpoint"),
        (push | {"endpoint": "http://127.0.0.1:1/a"}, "endpoint"),
        (push | {"keys": keys | {"p256dh": "B" + "A" * 86}}, "keys"),
        (push | {"keys": keys | {"auth": "é"}}, "keys"),
        (ntfy | {"channel": "web_push"}, "keys"),
        (ntfy | {"endpoint": service.url}, "endpoint"),
        (ntfy | {"endpoint": f"{service.url}/a?auth=b/c"}, "endpoint"),
        (ntfy | {"token": "a\r\nX-Email: b"}, "token"),
    ]:
        answer = api.post(SUBSCRIPTIONS, body)
        assert (answer.status_code, list(answer.json())) == (400, [field]), body
    assert "topic’s name" in pages.post(PAGE, {"ntfy": "", "endpoint": service.url}).text
    assert list_endpoints() == []


def test_subscriptions_and_tests_have_limits(api, service, settings):
    topics = [{"channel": "ntfy", "endpoint": f"{service.url}/t{n}"} for n in range(11)]
    answers = [api.post(SUBSCRIPTIONS, each) for each in [*topics, topics[0]]]
    assert [each.status_code for each in answers] == [201] * MAX_SUBSCRIPTIONS + [400, 200]
    settings.RATE_LIMITS = settings.RATE_LIMITS | {"test_notices": Rate(most=2, seconds=600)}
    tests = [api.post(f"{SUBSCRIPTIONS}{each.json()['id']}/test/") for each in answers[:3]]
    assert ([each.status_code for each in tests], len(service.received)) == ([200, 200, 429], 2)


def test_no_secret_is_stored_shown_or_exported_in_the_clear(phone, ntfy, api, pages):
    with connection.cursor() as cursor:
        tables = ("styling_subscription", "styling_vapidkey")
        stored = [repr(cursor.execute(f"SELECT * FROM {each}").fetchall()) for each in tables]
    with ZipFile(io.BytesIO(api.get("/api/v1/export/").getvalue())) as archive:
        exported = b"".join(map(archive.read, archive.namelist())).decode(errors="replace")
    assert "forecast" in exported
    text = "".join([*stored, exported, pages.get(PAGE).text, api.get(SUBSCRIPTIONS).text])
    secrets = [phone.path, *phone.keys.values(), "hush", "PRIVATE KEY"]
    assert [each for each in secrets if each in text] == []
    assert not any(map(admin.site.is_registered, (Subscription, VapidKey)))


def test_the_key_and_subscriptions_follow_a_change_of_secret(phone, ntfy, api, settings):
    former, settings.SECRET_KEY = settings.SECRET_KEY, "the second secret"
    assert "another secret encrypted: 2" in describe_unreadable()
    assert all("secret has changed" in each for each in send_tests(api))
    assert api.get(TOPICS).json()["public_key"] != phone.public_key

    encrypt_again(former=[former])

    assert api.get(TOPICS).json()["public_key"] == phone.public_key
    assert (send_tests(api), len(phone.shown), len(ntfy)) == ([None, None], 1, 1)


def test_after_a_lost_secret_a_device_can_start_again(phone, pages, closet, api, turn_on, settings):
    settings.SECRET_KEY = "the second secret"
    pages.force_login(closet.owner)
    assert pages.get(PAGE).status_code == 200
    again = turn_on(pages)
    assert (send_tests(api), len(again.shown), describe_unreadable()) == ([None], 1, "")


def test_signing_out_stops_that_device_alone_even_in_a_later_session(phone, closet, pages, turn_on):
    laptop = turn_on(sign_in(closet))
    Session.objects.all().delete()
    pages.force_login(closet.owner)
    sign_in(closet).post("/accounts/logout/")
    assert list_endpoints() == [phone.endpoint, laptop.endpoint]
    pages.post("/accounts/logout/")
    assert list_endpoints() == [laptop.endpoint]


def test_someone_else_signing_in_stops_the_device(phone, pages, stranger):
    give_password(stranger)
    Session.objects.all().delete()
    pages.post("/accounts/login/", {"login": stranger.owner.email, "password": PASSWORD})
    assert list_endpoints() == []


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        ("/accounts/logout/", {"everywhere": ""}),
        ("/accounts/delete/", {"confirmation": "owner@example.com"}),
    ],
)
def test_leaving_everywhere_stops_everything(phone, ntfy, closet, stranger, turn_on, path, fields):
    theirs = turn_on(sign_in(stranger))
    User.objects.update(is_staff=False, is_superuser=False)
    sign_in(closet).post(path, fields)
    assert list_endpoints() == [theirs.endpoint]


def test_a_new_password_stops_all_but_the_device_in_hand(phone, ntfy, closet, pages, turn_on):
    give_password(closet)
    turn_on(sign_in(closet))
    pages.force_login(closet.owner)
    new = dict.fromkeys(["password1", "password2"], "silk and tweed")
    pages.post("/accounts/password/change/", {"oldpassword": PASSWORD, **new})
    assert list_endpoints() == [phone.endpoint]


def test_a_password_link_stops_every_other_device(phone, ntfy, closet):
    client = Client()
    form = client.get(create_password_path(user=closet.owner)).url
    client.post(form, dict.fromkeys(["password1", "password2"], "silk and tweed"))
    assert list_endpoints() == []
