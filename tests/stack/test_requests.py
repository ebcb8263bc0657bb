import json
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import httpx
import pytest

from tests.running import PATIENCE_SECONDS, run_site
from tests.stack.calls import read, upload, wait_until_read
from tests.stack.inside import query

pytestmark = pytest.mark.stack

MEGABYTE = 1024 * 1024
WRITERS, ITEMS_EACH = 6, 15


@pytest.fixture(scope="module")
def site():
    with run_site(WEARLY_WEB_WORKERS="2", WEARLY_MAX_REQUEST_MB="1") as site:
        yield site


def post_in_chunks(api, **content):
    whole = httpx.Request("POST", api.base_url, **content)
    body = whole.read()
    chunks = (body[start : start + 5000] for start in range(0, len(body), 5000))
    response = api.post(
        "items/", content=chunks, headers={"Content-Type": whole.headers["Content-Type"]}
    )
    assert response.request.headers["Transfer-Encoding"] == "chunked"
    return response


def test_a_photo_sent_in_chunks_arrives_whole(api, garments):
    photo = garments["Shoes"][0].read_bytes()

    item = read(post_in_chunks(api, files={"photo": photo}))

    assert wait_until_read(api, item)["type"] == "shoes"
    assert read(api.post("items/", files={"photo": photo}))["id"] == item["id"]


def test_too_many_chunks_are_refused_with_the_limit(api):
    response = post_in_chunks(api, files={"photo": bytes(MEGABYTE + 1)})

    assert response.status_code == 413
    assert "1 MB" in response.json()["detail"]


def test_a_body_declared_too_large_is_refused_before_it_is_sent(site):
    with closing(HTTPConnection("127.0.0.1", site.port, PATIENCE_SECONDS)) as connection:
        connection.request("POST", "/api/v1/items/", headers={"Content-Length": 500 * MEGABYTE})
        response = connection.getresponse()

        assert response.status == 413
        assert "1 MB" in json.load(response)["detail"]


def test_a_reader_who_follows_the_change_numbers_misses_no_concurrent_write(site, api, garments):
    def write():
        for _ in range(ITEMS_EACH):
            item = read(api.post("items/", json={"name": uuid.uuid4().hex, "type": "top"}))
            read(api.patch(f"items/{item['id']}/", json={"notes": "Changed"}))

    def list_changes(*, after):
        mine = "closet_id = (SELECT max(id) FROM accounts_closet)"
        sql = f"SELECT uid, change FROM wardrobe_item WHERE {mine} AND change > {after}"
        return dict(query(site, sql))

    followed = {}
    with ThreadPoolExecutor(WRITERS + 1) as pool:
        photos = [upload(api, photo) for photo in garments["Shirt"][:4]]
        writers = [pool.submit(write) for _ in range(WRITERS)]
        writers.append(pool.submit(lambda: [wait_until_read(api, item) for item in photos]))
        while not all(writer.done() for writer in writers):
            followed |= list_changes(after=max(followed.values(), default=0))
    for writer in writers:
        writer.result()
    followed |= list_changes(after=max(followed.values(), default=0))

    assert followed == list_changes(after=0)
    assert len(set(followed.values())) == WRITERS * ITEMS_EACH + len(photos)
