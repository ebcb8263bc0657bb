import uuid

import pytest

from tests.feeds import add_feed, upload, write_event, write_feed
from tests.people import connect

LUNCH = write_feed(write_event("Lunch", "DTSTART:20240701T120000Z"))
GALA = {"title": "Gala", "date": "2024-07-01", "time": "20:00", "formality": "Formal"}
GYM = {"title": "Gym", "weekdays": [3, 0], "type": "gym"}


def list_day(api):
    events = api.get("/api/v1/events/?date=2024-07-01").json()["results"]
    return [(event["title"], event["date"], event["time"]) for event in events]


def send_file(send, url, content):
    return send(url, {"file": upload(content)}, format="multipart")


def test_a_file_is_added_replaced_and_removed(api):
    added = send_file(api.post, "/api/v1/calendars/", LUNCH)
    url = f"/api/v1/calendars/{added.json()['id']}/"
    assert (added.status_code, added.json()["name"]) == (201, "Diary")
    assert "web page" in send_file(api.patch, url, b"<html>").json()["file"][0]
    assert list_day(api) == [("Lunch", "2024-07-01", "12:00")]
    send_file(api.patch, url, LUNCH.replace(b"T12", b"T13"))
    assert api.patch(url, {"name": "Work"}).json()["name"] == "Work"
    assert list_day(api) == [("Lunch", "2024-07-01", "13:00")]
    assert api.post(f"{url}refresh/").status_code == 400
    assert api.delete(url).status_code == 204
    assert (list_day(api), api.get(url).status_code) == ([], 404)


def test_a_link_is_shown_only_in_part(api, provider):
    link = provider.answer("/secret.ics", LUNCH).replace("//", "//me:[secret@")
    added = api.post("/api/v1/calendars/", {"url": link})
    provider.answer("/secret.ics", status=404)
    refreshed = api.post(f"/api/v1/calendars/{added.json()['id']}/refresh/")
    assert (added.json()["masked_url"], added.json()["error"]) == ("127.0.0.1/…", None)
    assert "nothing at that link" in refreshed.json()["error"]
    assert "secret" not in added.text + refreshed.text + api.get("/api/v1/calendars/").text


def test_a_private_link_is_refused_unless_its_host_is_allowed(api, provider, settings):
    settings.FETCH_ALLOWED_HOSTS = []
    answer = api.post("/api/v1/calendars/", {"url": provider.answer("/a.ics", LUNCH)})
    assert "private address" in answer.json()["url"][0]
    assert api.get("/api/v1/calendars/").json()["results"] == provider.received == []


def test_an_event_is_typed_once_changed_and_removed(api):
    sent = GALA | {"id": str(uuid.uuid4())}
    assert [api.post("/api/v1/events/", sent).status_code for _ in range(2)] == [201, 200]
    url = f"/api/v1/events/{sent['id']}/"
    assert api.patch(url, {"time": None}).json()["all_day"] is True
    assert api.get(url).json()["formality"] == "formal"
    assert list_day(api) == [("Gala", "2024-07-01", None)]
    api.delete(url)
    assert list_day(api) == []


def test_the_routine_fills_its_weekdays(api):
    added = api.post("/api/v1/routine/", GYM).json()
    assert api.get("/api/v1/routine/").json()["results"] == [added]
    assert (added["weekdays"], list_day(api)) == ([0, 3], [("Gym", "2024-07-01", None)])
    api.patch(f"/api/v1/routine/{added['id']}/", {"weekdays": [1]})
    assert list_day(api) == []


def test_many_days_are_paged(api):
    api.post("/api/v1/routine/", GYM | {"weekdays": list(range(7))})
    first = api.get("/api/v1/events/?date=2024-07-01&days=60").json()
    second = api.get(first["next"]).json()
    assert (len(first["results"]), len(second["results"]), second["next"]) == (50, 10, None)


@pytest.mark.parametrize(
    ("route", "sent", "field"),
    [
        ("calendars", {}, "url"),
        ("calendars", {"link": "x"}, "link"),
        ("calendars", {"url": "my calendar"}, "url"),
        ("events", GALA | {"type": "disco"}, "type"),
        ("events", GALA | {"time": None, "end": "22:00"}, "time"),
        ("routine", GYM | {"weekdays": [7]}, "weekdays"),
    ],
)
def test_bad_input_names_its_field(api, route, sent, field):
    answer = api.post(f"/api/v1/{route}/", sent)
    assert (answer.status_code, field in answer.json()) == (400, True)


def test_a_stranger_finds_nothing(api, closet, stranger):
    urls = [
        f"/api/v1/calendars/{add_feed(closet).uid}/",
        f"/api/v1/events/{api.post('/api/v1/events/', GALA).json()['id']}/",
        f"/api/v1/routine/{api.post('/api/v1/routine/', GYM).json()['id']}/",
    ]
    other = connect(stranger)
    answers = [send(url) for url in urls for send in (other.get, other.patch, other.delete)]
    answers.append(other.post(f"{urls[0]}refresh/"))
    assert {answer.status_code for answer in answers} == {404}
