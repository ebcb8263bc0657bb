import pytest
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils import timezone

from accounts.models import User
from styling.notices import tasks
from styling.notices.messages import Notice
from styling.notices.models import Delivery, Subscription, Topic
from styling.notices.queries import list_subscribed
from styling.notices.services import notifying
from styling.notices.services.delivering import deliver_next
from styling.notices.services.notifying import list_due, notify
from tests.people import sign_in
from tests.pushes import decode, open_message, serve_ntfy
from tests.servers import Answer, serve
from wardrobe.models import Item
from wearly_lib.limits.waits import NOTICE_WAITS

TOPICS = "/api/v1/notifications/"
SUBSCRIPTIONS = f"{TOPICS}subscriptions/"
RAIN = Notice("Rain is coming", "Take a coat.", "/plan/")


def run_jobs():
    for choice, _day in list_due(now=timezone.now()):
        tasks.queue_daily_notice(choice.pk)
    while deliver_next():
        pass


def count_at(hours, *, clock, phone):
    counts = []
    for hour in hours:
        clock(hour)
        run_jobs()
        counts.append(len(phone.shown))
    return counts


def tell(closet, *, once="rain", notice=RAIN):
    is_queued = notify(closet, topic=Topic.FORECAST, notice=notice, once=once)
    while deliver_next():
        pass
    return is_queued


def test_the_push_service_opens_the_example_in_rfc_8291():
    number = int.from_bytes(decode("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"))
    body = decode(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAm"
        "S6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_"
        "Qulcy4a-fN"
    )
    private, auth = ec.derive_private_key(number, ec.SECP256R1()), decode("BTBZMqHH6r4Tts7J_aSIgg")
    opened = open_message(body, private=private, auth=auth)
    assert opened == b"When I grow up, I want to be a watermelon"


def test_the_outfit_comes_once_each_morning_by_the_persons_clock(phone, clock):
    assert count_at([6.9, 7, 7, 20, 30, 31], clock=clock, phone=phone) == [0, 1, 1, 1, 1, 2]
    first = phone.shown[0]
    assert (first["title"], first["path"]) == ("Today’s outfit", "/?date=2027-01-09")
    assert "Blue jeans" in first["body"]


def test_the_evening_tells_of_tomorrow_at_the_chosen_time(phone, clock, api):
    api.patch(TOPICS, {"morning": {"is_on": False}, "evening": {"is_on": True, "send_at": "21:30"}})
    assert count_at([7, 21, 21.5, 23], clock=clock, phone=phone) == [0, 0, 1, 1]
    assert [(each["title"], each["path"]) for each in phone.shown] == [
        ("Tomorrow’s outfit", "/?date=2027-01-10")
    ]
    assert phone.server.received[0].headers["TTL"] == str(150 * 60)


def test_a_morning_that_was_missed_comes_late_but_not_in_the_afternoon(phone, clock):
    assert count_at([10.5, 24 + 11.5], clock=clock, phone=phone) == [1, 1]
    assert not Delivery.objects.exists()


def test_turning_on_after_the_time_starts_tomorrow(phone, clock, pages, turn_on):
    Subscription.objects.all().delete()
    clock(8)
    assert count_at([8, 31], clock=clock, phone=turn_on(pages)) == [0, 1]


def test_two_workers_that_read_the_same_row_send_once(phone, clock, monkeypatch):
    clock(7)
    due = list_due(now=timezone.now())
    monkeypatch.setattr(notifying, "list_due", lambda **_: due)
    run_jobs()
    tasks.queue_daily_notice(due[0][0].pk)
    assert (len(phone.shown), Delivery.objects.count()) == (1, 0)


def test_nothing_is_sent_when_there_is_nothing_to_wear(phone, clock, closet):
    Item.delete_all(closet, Item.objects.of(closet))
    assert count_at([7], clock=clock, phone=phone) == [0]
    assert list_due(now=timezone.now()) == []


def test_a_key_is_sent_once_to_each_device_and_never_at_night(phone, clock, closet, turn_on, api):
    laptop = turn_on(sign_in(closet))
    api.patch(TOPICS, {"morning": {"is_on": False, "send_at": "08:30"}})
    answers = []
    for hour, key in [
        (8.4, "a"),
        (8.5, "a"),
        (9, "a"),
        (21.9, "b"),
        (22, "c"),
        (25, "c"),
        (33, "c"),
    ]:
        clock(hour)
        answers.append(tell(closet, once=key))
    assert answers == [False, True, False, True, False, False, True]
    assert len(phone.shown) == len(laptop.shown) == 3
    with pytest.raises(ValueError, match="1 to 100"):
        tell(closet, once="k" * 101)


def test_only_an_active_account_with_the_topic_and_a_device_is_subscribed(
    phone, clock, closet, stranger, api
):
    clock(12)
    assert list(list_subscribed(Topic.FORECAST)) == [closet]
    assert (list(list_subscribed(Topic.EVENING)), tell(stranger)) == ([], False)
    api.patch(TOPICS, {"forecast": {"is_on": False}})
    assert (list(list_subscribed(Topic.FORECAST)), tell(closet)) == ([], False)
    api.patch(TOPICS, {"forecast": {"is_on": True}})
    assert tell(closet)
    User.objects.update(is_active=False)
    assert (list(list_subscribed(Topic.FORECAST)), tell(closet, once="snow")) == ([], False)


@pytest.mark.parametrize("letter", ["👗", "\x01", "e\u0301\u0301\u0301"])
def test_any_text_fits_in_one_message(phone, clock, closet, letter):
    clock(12)
    tell(closet, notice=Notice(letter * 5000, letter * 5000, "/"))
    assert len(phone.shown) == 1


@pytest.mark.parametrize("status", [404, 410])
def test_a_device_that_is_gone_is_removed(phone, clock, closet, turn_on, status):
    laptop, phone.status = turn_on(sign_in(closet)), status
    assert count_at([7], clock=clock, phone=laptop) == [1]
    assert Subscription.objects.get().endpoint == laptop.endpoint


@pytest.mark.parametrize("status", [429, 503])
def test_a_passing_fault_is_shown_and_tried_again(phone, clock, pages, status, caplog):
    phone.status = status
    count_at([7, 7.01], clock=clock, phone=phone)
    assert len(phone.server.received) == 1
    assert "The service that carries it" in pages.get("/notifications/").text
    assert "was not notified" in caplog.text
    assert phone.path not in caplog.text
    phone.status = 201
    assert count_at([7.02, 8], clock=clock, phone=phone) == [1, 1]
    assert Subscription.objects.get().error == ""


@pytest.mark.parametrize(("status", "tries"), [(500, Delivery.MAX_ATTEMPTS), (403, 1)])
def test_tries_come_to_an_end_and_the_device_stays(phone, clock, status, tries):
    phone.status = status
    count_at([7 + n / 4 for n in range(15)], clock=clock, phone=phone)
    assert (len(phone.server.received), Delivery.objects.count()) == (tries, 0)
    assert Subscription.objects.get().error


def test_a_retry_stops_at_night_or_when_its_topic_is_switched_off(phone, clock, closet, api):
    phone.status = 503
    clock(21.99)
    tell(closet)
    phone.status = 201
    assert count_at([22.1], clock=clock, phone=phone) == [0]
    phone.status = 503
    count_at([31], clock=clock, phone=phone)
    api.patch(TOPICS, {"morning": {"is_on": False}})
    phone.status = 201
    assert count_at([31.1], clock=clock, phone=phone) == [0]


def test_one_accounts_slow_service_holds_up_nobody_else(phone, clock, closet, stranger, turn_on):
    other = turn_on(sign_in(stranger))
    clock(12)
    with NOTICE_WAITS.enter(closet.pk):
        tell(closet)
        tell(stranger)
    assert (len(phone.shown), len(other.shown), Delivery.objects.get().attempts) == (0, 1, 0)


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_is_not_followed(phone, clock, settings, status):
    with serve() as elsewhere:
        settings.FETCH_ALLOWED_HOSTS += [elsewhere.host]
        phone.server.answers[phone.path] = Answer(
            status=status, headers={"Location": elsewhere.url}
        )
        count_at([7], clock=clock, phone=phone)
        assert elsewhere.received == []
    assert "redirects" in Subscription.objects.get().error


def test_a_private_host_is_reached_only_while_it_is_listed(phone, clock, settings):
    settings.FETCH_ALLOWED_HOSTS = []
    count_at([7], clock=clock, phone=phone)
    assert phone.server.received == []
    assert "WEARLY_FETCH_ALLOWED_HOSTS" in Subscription.objects.get().error


@pytest.mark.parametrize("folder", ["/", "/ntfy/"])
def test_ntfy_gets_the_words_and_a_link(service, clock, closet, api, settings, folder):
    published = serve_ntfy(service, token="tk_1", folder=folder)
    topic = {"channel": "ntfy", "endpoint": f"{service.url}{folder}my-clothes/", "token": "tk_1"}
    api.post(SUBSCRIPTIONS, topic)
    settings.PUBLIC_URL = "https://wearly.example"
    clock(12)
    tell(closet, notice=Notice("Écharpe\r\nX-Email: a@example.com", "Take it.", "/plan/"))
    (message,) = published
    assert message.pop("sequence_id")
    assert message == {
        "topic": "my-clothes",
        "title": "Écharpe\r\nX-Email: a@example.com",
        "message": "Take it.",
        "click": "https://wearly.example/plan/",
    }
    assert "X-Email" not in service.received[0].headers


def test_ntfy_with_a_wrong_token_or_address_says_so_and_stays(service, api):
    serve_ntfy(service, token="tk_1")

    def try_with(path, token):
        topic = {"channel": "ntfy", "endpoint": service.url + path, "token": token}
        added = api.post(SUBSCRIPTIONS, topic).json()
        return api.post(f"{SUBSCRIPTIONS}{added['id']}/test/").json()

    assert "valid token" in try_with("/mine", "tk_2")["error"]
    assert try_with("/mine", "tk_1") == {"is_sent": True, "error": None}
    assert "no ntfy server" in try_with("/wrong/mine", "tk_1")["error"]
    assert Subscription.objects.count() == 2
