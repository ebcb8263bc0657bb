import smtplib
from datetime import UTC, date, datetime, time, timedelta

import pytest
from django.core import mail
from django.core.mail.backends import locmem
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.services.profile import update_profile
from styling.agenda.models import TypedEvent
from styling.agenda.services.calendars import add_event
from styling.planning import tasks
from styling.planning.models import MorningEmail
from styling.planning.services import morning
from styling.planning.services.morning import (
    PAUSE_AFTER_FAILURE,
    choose_morning_email,
    list_due,
    locate_unsubscribe,
)
from styling.today.models import Choice
from tests.clothes import add
from wardrobe.models import Item

SATURDAY = date(2027, 1, 9)
SEVEN_IN_DENVER = datetime(2027, 1, 9, 14, tzinfo=UTC)
ROUTE = "/api/v1/morning-email/"


@pytest.fixture
def clock(monkeypatch):
    def set_to(moment):
        monkeypatch.setattr(timezone, "now", lambda: moment)

    return set_to


@pytest.fixture
def email(closet, settings, clock):
    settings.MAIL_IS_CONFIGURED = True
    update_profile(closet=closet, changes={"timezone": "America/Denver"})
    for name in ("White t-shirt", "Blue jeans", "White trainers"):
        add(closet, name)
    clock(SEVEN_IN_DENVER - timedelta(hours=10))
    chosen = choose_morning_email(closet=closet, is_on=True, site_url="http://127.0.0.1:8000/")
    clock(SEVEN_IN_DENVER)
    return chosen


@pytest.fixture
def unpainted(monkeypatch):
    """For tests of delivery, in which painting would be most of the time."""
    monkeypatch.setattr(morning, "paint_flatlay", lambda closet, pieces: None)


def run_jobs():
    for due, _day in list_due(now=timezone.now()):
        tasks.send_morning_email(due.pk)
    return len(mail.outbox)


def test_each_engagement_gets_an_outfit_with_reasons_and_a_picture(email, closet):
    gym = {"title": "Spin class", "date": SATURDAY, "time": time(18)}
    add_event(table=TypedEvent, closet=closet, values=gym)
    assert run_jobs() == 1
    (sent,) = mail.outbox
    html = sent.alternatives[0].content
    pictures = [part for part in sent.message().walk() if part.get_content_type() == "image/png"]
    assert (sent.to, len(pictures)) == (["owner@example.com"], 2)
    for part in pictures:
        assert f"cid:{part['Content-ID'].strip('<>')}" in html
        assert part.get_payload(decode=True).startswith(b"\x89PNG")
    for words in ("18:00 Spin class", "Casual", "Blue jeans", "mild day", "something to move in"):
        assert words in sent.body
        assert words in html
    assert sent.body.index("Casual") < sent.body.index("Spin class")
    assert "http://127.0.0.1:8000/?date=2027-01-09" in sent.body


def test_peoples_text_stays_text(email, closet, unpainted):
    update_profile(closet=closet, changes={"name": "<i>Al & Jo</i>"})
    add(closet, "<b>Red</b>\r\nBcc: x@example.com watch", always_worn=True)
    run_jobs()
    (sent,) = mail.outbox
    assert "<b>Red</b> Bcc: x@example.com" in sent.subject
    assert sent.message()["Bcc"] is None
    assert "<i>Al & Jo</i>" in sent.body
    assert "<b>" not in sent.alternatives[0].content
    assert "<i>" not in sent.alternatives[0].content


def test_it_comes_once_a_day_by_the_persons_clock(email, closet, clock, unpainted):
    counts = []
    for hours in (-0.1, 0, 0, 16.5, 17.5, 24):
        clock(SEVEN_IN_DENVER + timedelta(hours=hours))
        counts.append(run_jobs())
    assert counts == [0, 1, 1, 1, 1, 2]
    choose_morning_email(closet=closet, send_at=time(8))
    clock(SEVEN_IN_DENVER + timedelta(hours=26))
    assert run_jobs() == 2


def test_the_search_reads_only_those_that_are_due(email, stranger, monkeypatch):
    update_profile(closet=stranger, changes={"timezone": "Pacific/Honolulu"})
    later = choose_morning_email(closet=stranger, is_on=True)
    MorningEmail.objects.update(claimed_on=SATURDAY - timedelta(days=1))
    monkeypatch.setattr("accounts.daily._find_day_owed", lambda *_, **__: SATURDAY)

    assert list_due(now=SEVEN_IN_DENVER) == [(email, SATURDAY)]
    MorningEmail.objects.filter(pk=email.pk).update(claimed_on=SATURDAY)
    assert list_due(now=SEVEN_IN_DENVER) == []
    assert list_due(now=SEVEN_IN_DENVER + timedelta(hours=3)) == [(later, SATURDAY)]


def test_a_time_that_has_passed_starts_tomorrow(email, closet):
    choose_morning_email(closet=closet, send_at=time(6))
    assert list_due(now=SEVEN_IN_DENVER) == []
    assert len(list_due(now=SEVEN_IN_DENVER + timedelta(hours=23))) == 1


def test_a_time_that_the_clocks_skip_is_still_owed(email, closet):
    choose_morning_email(closet=closet, send_at=time(2, 30))
    assert list_due(now=datetime(2027, 3, 14, 9, 30, tzinfo=UTC)) == [(email, date(2027, 3, 14))]


def test_a_second_worker_that_overtakes_the_first_sends_the_only_one(email, monkeypatch, unpainted):
    write_message = morning.write_message

    def write_slowly(*arguments, **options):
        monkeypatch.setattr(morning, "write_message", write_message)
        morning.send_if_due(key=email.pk)
        return write_message(*arguments, **options)

    monkeypatch.setattr(morning, "write_message", write_slowly)
    assert run_jobs() == 1


def test_a_mail_server_that_is_down_only_delays_it(email, settings, clock, unpainted):
    outbox = settings.EMAIL_BACKEND
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    # Nothing listens on port 1.
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", 1
    assert run_jobs() == 0
    assert MorningEmail.objects.get().failed_at == SEVEN_IN_DENVER
    settings.EMAIL_BACKEND = outbox
    clock(SEVEN_IN_DENVER + PAUSE_AFTER_FAILURE)
    assert run_jobs() == 1
    assert MorningEmail.objects.get().failed_at is None


@pytest.mark.parametrize(
    ("error", "is_tried_again"),
    [
        (smtplib.SMTPDataError(451, b"Try later"), True),
        (smtplib.SMTPRecipientsRefused({"owner@example.com": (450, b"Greylisted")}), True),
        (smtplib.SMTPRecipientsRefused({"owner@example.com": (550, b"Unknown")}), False),
        (smtplib.SMTPServerDisconnected("It may have arrived"), False),
    ],
)
def test_only_a_clear_try_later_is_tried_again(
    email, monkeypatch, unpainted, error, is_tried_again
):
    def refuse(backend, messages):
        raise error

    monkeypatch.setattr(locmem.EmailBackend, "send_messages", refuse)
    run_jobs()
    assert bool(list_due(now=SEVEN_IN_DENVER + PAUSE_AFTER_FAILURE)) == is_tried_again


def test_an_empty_closet_gets_no_email(email, stranger):
    MorningEmail.objects.update(closet=stranger)
    assert run_jobs() == 0
    assert MorningEmail.objects.get().claimed_on == SATURDAY


def test_the_link_stops_it_without_signing_in_but_not_by_being_opened(email):
    visitor, link = Client(enforce_csrf_checks=True), locate_unsubscribe(email)
    assert visitor.post(link[:-2] + "/").status_code == 404
    assert "Stop sending it" in visitor.get(link).text
    assert list_due(now=SEVEN_IN_DENVER)
    assert "It is stopped" in visitor.post(link, {"List-Unsubscribe": "One-Click"}).text
    assert list_due(now=SEVEN_IN_DENVER) == []


def test_the_page_and_the_api_share_the_choice(pages, api, settings):
    settings.MAIL_IS_CONFIGURED = True
    assert reverse("morning_email") in pages.get(reverse("more")).text
    pages.post(reverse("morning_email"), {"send_at": "06:45"})
    chosen = {"is_on": True, "send_at": "06:45", "is_available": True, "failed_at": None}
    assert api.get(ROUTE).json() == chosen
    assert list(api.patch(ROUTE, {"send_at": "25:00"}).json()) == ["send_at"]
    pages.post(reverse("morning_email"), {"stop": ""})
    assert api.get(ROUTE).json() == chosen | {"is_on": False}


def test_without_a_mail_server_it_is_not_offered(pages, api, settings):
    settings.MAIL_IS_CONFIGURED = False
    assert reverse("morning_email") not in pages.get(reverse("more")).text
    assert pages.get(reverse("morning_email")).status_code == 404
    assert list(api.patch(ROUTE, {"is_on": True}).json()) == ["is_on"]


def test_an_outfit_locked_for_an_earlier_plan_comes_after_the_days_own(email, closet, unpainted):
    ids = [str(item.uid) for item in Item.objects.all()]
    Choice(closet=closet, date=SATURDAY, key="work:business", item_ids=ids, is_locked=True).save()
    TypedEvent(closet=closet, date=SATURDAY, title="Picnic", time=time(12)).save()
    body = morning.write_message(email, on=SATURDAY).body
    assert body.index("12:00 Picnic") < body.index("plans have changed")
