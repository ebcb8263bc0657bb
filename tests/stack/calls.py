"""Calls to a running site's API that several tests make."""

from tests.running import wait_for


def read(response):
    assert response.is_success, response.text
    return response.json()


def upload(api, photo):
    response = api.post("items/", files={"photo": (photo.name, photo.read_bytes())})
    assert response.status_code == 201, response.text
    return response.json()


def refresh(api, item):
    return read(api.get(f"items/{item['id']}/"))


def wait_until_read(api, item):
    wait_for(lambda: refresh(api, item)["classification_status"] not in {"pending", "processing"})
    item = refresh(api, item)
    assert item["classification_status"] in {"done", "needs_review"}
    return item
