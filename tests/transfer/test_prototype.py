import json
from datetime import date

from django.urls import reverse

from shopping.models import Store, Wish
from tests.transfer.files import BACKUP, export, list_names, pack, say, unpack
from wardrobe.models import Item, Wear
from wardrobe.queries.wears import Tally, tally_wears

PARTS = json.loads(BACKUP)
FILES = ("user_wardrobe", "wear_history", "favorite_stores", "wishlist")


def test_a_backup_brings_clothes_profile_stores_and_wishes(closet, send, api):
    job = send(BACKUP, "backup.json")
    assert (job["added"], job["problems"]) == (
        {"items": 4, "wear_counts": 3, "stores": 1, "wishes": 1},
        [],
    )
    earrings, boots, trousers, _ = api.get("/api/v1/items/").json()["results"]
    assert [color["name"] for color in earrings["colors"]] == ["white", "gold"]
    assert (boots["kind"], boots["season"], boots["availability"]) == (
        "boots",
        ["all"],
        "loaned_out",
    )
    assert trousers["availability"] == "in_laundry"
    profile = api.get("/api/v1/profile/").json()
    assert (profile["skin_tone"], profile["modesty_preference"]) == ("warm olive", "moderate")
    assert profile["style_goals"] == ["classic", "minimal"]
    wish = Wish.objects.get()
    assert (wish.store, wish.priority, wish.added_on) == ("Arket", "high", date(2025, 3, 14))
    assert Store.objects.get().url == "https://arket.example"


def test_wear_counts_are_kept_without_inventing_dates(closet, send, pages):
    send(BACKUP, "backup.json")
    last = date(2025, 4, 28)
    tallies = tally_wears(closet)
    assert [tallies.get(item.pk) for item in Item.objects.order_by("pk")] == [
        *(Tally(count=7, last_worn=last), Tally(count=1, last_worn=last), Tally(count=3), None)
    ]
    assert [(wear.date, wear.items.count()) for wear in Wear.objects.all()] == [(last, 2)]
    boots = Item.objects.get(kind="boots")
    assert "last on" not in pages.get(reverse("item", args=[boots.uid])).text


def test_the_separate_files_and_the_backup_are_the_same_things(send):
    assert [send(json.dumps(PARTS[name]), f"{name}.json")["created"] for name in FILES] == [
        *(4, 3, 1, 1)
    ]
    again = send(BACKUP, "backup.json")
    assert (again["created"], again["skipped"]) == (0, 9)


def test_the_files_can_come_in_one_zip_in_any_order(send):
    job = send(pack({f"{n}.json": PARTS[name] for n, name in enumerate(FILES[::-1])}), "old.zip")
    assert (job["created"], job["problems"]) == (9, [])


def test_a_history_without_its_wardrobe_says_what_to_import_first(send):
    job = send(json.dumps(PARTS["wear_history"]), "history.json")
    assert job["status"] == "failed"
    assert "Import the wardrobe file first" in say(job)


def test_undoing_a_history_puts_the_counts_back(closet, send, api):
    send(json.dumps(PARTS["user_wardrobe"]), "wardrobe.json")
    before = unpack(export(closet))
    job = send(json.dumps(PARTS["wear_history"]), "history.json")
    api.post(f"/api/v1/imports/{job['id']}/undo/")
    assert unpack(export(closet)) == before


def test_a_bad_entry_is_reported_and_the_others_go_in(closet, send):
    clothing = [None, {"id": "C2", "name": "Red shirt"}, {"name": "Cap", "formality": 7}]
    job = send(json.dumps({"clothing": clothing}), "wardrobe.json")
    assert ([each["row"] for each in job["problems"]], list_names(closet)) == (
        [1, 3],
        ["Red shirt", "Cap"],
    )
