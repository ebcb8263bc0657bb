"""A client of the protocol, as plain as can be."""

import uuid
from datetime import timedelta

from django.utils import timezone

SYNC = "/api/v1/sync/"


class Device:
    def __init__(self, api, *, skew=timedelta()):
        self.api, self.skew, self.id, self.cursor = api, skew, uuid.uuid4(), ""
        self.records = {}
        self.pull()

    def pull(self, **query):
        """Return the pages."""
        pages = []
        while not pages or pages[-1]["more"]:
            page = self.api.get(f"{SYNC}changes/", {"cursor": self.cursor, **query}).json()
            self.records |= {each["id"]: each for each in page["records"]}
            for each in page["deletions"]:
                self.records.pop(each["id"], None)
            self.account, self.cursor = page["account"]["id"], page["cursor"]
            pages.append(page)
        return pages

    def make(self, action, *, ago=timedelta(), **values):
        held = self.records.get(str(values.get("item_id")), {})
        made_at = timezone.now() + self.skew - ago
        stamp = {"id": uuid.uuid4(), "made_at": made_at, "seen": held.get("change", 0)}
        return {"action": action, **stamp, **values}

    def post(self, *changes, **envelope):
        sender = {"account": self.account, "cursor": self.cursor, "device": self.id}
        body = {**sender, "sent_at": timezone.now() + self.skew, "changes": changes}
        return self.api.post(f"{SYNC}changes/", body | envelope)

    def push(self, *changes):
        return self.post(*changes).json()["results"]

    def do(self, action, **values):
        """Return the outcome."""
        return self.push(self.make(action, **values))[0]["outcome"]

    def edit(self, item, *, ago=timedelta(), **fields):
        return self.do("edit_item", item_id=item.uid, fields=fields, ago=ago)
