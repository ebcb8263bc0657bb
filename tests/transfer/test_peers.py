"""Moving in from wardrowbe, Libre-Closet and Whering."""

import json
import random

import pytest

from styling.today.models import SavedOutfit
from styling.today.services.saved import save_outfit
from tests.parsers.damage import read_each, spoil_json
from tests.transfer.files import pack, say
from tests.transfer.peers import (
    LIBRE_CLOSET,
    make_id,
    write_database,
    write_item,
    write_outfit,
    write_page,
)
from tests.wardrobe.photos.pictures import draw_photo
from transfer.entries import FileError
from transfer.reading.peers import database, libre_closet
from wardrobe.models import Item, Photo

ITEMS = [
    write_item(1, "shirt", subtype="oxford", favorite=True, purchase_price="49.90", wear_count=7),
    write_item(2, "pants", subtype="chinos", primary_color="tan", colors=["white", "tan"]),
    write_item(3, "jacket", name="Denim jacket", needs_wash=True),
]
OUTFITS = [
    write_outfit(11, 1, 2),
    write_outfit(12, 2, 1, name="Monday", status="pending", source="manual"),
    write_outfit(13, 1, 3, status="rejected"),
]
LINK = "https://pictures.example/o/people%2Fme%2F{}.png?generation=1&alt=media"
WHERING = {
    "items": [
        {"category": "SHORT-SLEEVED-TSHIRT", "colors": ["BABY BLUE"], "tags": ["STRAIGHT-SLEEVE"]}
        | {"price": 15.5, "currency": "EUR", "timesWorn": 4, "imageUrls": [LINK.format("a")]},
        {"category": "PUFFERJACKET", "colors": ["MULTICOLOR"], "imageUrls": [LINK.format("b")]},
    ]
}
WHERING_FULLER = {
    "items": [
        {"itemId": "i1", "imageUrl": LINK.format("a"), "type": "tshirt", "seasons": ["autumn"]},
        {"itemId": "i3", "imageUrl": LINK.format("c"), "type": "trouser-pants", "archived": True},
    ],
    "outfits": [{"outfitId": "o1", "name": "Errands", "pieceIds": ["i1", "i3"]}],
}
TWO_PEOPLE = f"""{LIBRE_CLOSET}
insert into user values (1, 'ada@example.com', 'secret'), (2, 'bo@example.com', 'secret');
update garment set owner_id = case id when 2 then 2 else 1 end;
update outfit set owner_id = 1;
insert into outfit values (2, 'o2', 'Barefoot', 2);
insert into outfit_garments values (2, 2)
"""


def draw(*paths):
    return {path: draw_photo(mark=mark) for mark, path in enumerate(paths)}


def pack_wardrowbe():
    names = ("2026_1", "2026_1_thumb", "2026_1_medium", "2026_2", "2026_3", "2026_side")
    pages = {
        "items-1.json": write_page("items", ITEMS[:2], total=3),
        "items-2.json": write_page("items", ITEMS[1:], total=3),
        "a-outfits.json": write_page("outfits", OUTFITS),
    }
    return pack(pages | draw(*(f"wardrobe/{make_id(900)}/{name}.jpg" for name in names)))


def pack_libre_closet(script=LIBRE_CLOSET):
    files = write_database(script, is_running=True) | draw("aa.webp", "aa-nobg.webp", "bb.webp")
    return pack({f"data/{name}": data for name, data in (files | {"app.log": "Started"}).items()})


def pack_whering():
    pictures = draw("people_me_a.png", "people%2Fme%2Fb.png", "c.png")
    return pack({"a.json": WHERING, "b.json": WHERING_FULLER} | pictures)


def show(fields):
    rows = Item.objects.order_by("pk").values_list(*fields.split())
    return ["|".join(map(str, row)) for row in rows]


def show_outfits():
    outfits = SavedOutfit.objects.order_by("pk")
    return [(each.name, sorted(item.kind for item in each.items.all())) for each in outfits]


@pytest.mark.parametrize(
    ("write", "app", "photos"),
    [
        (pack_wardrowbe, "wardrowbe", 3),
        (pack_libre_closet, "Libre-Closet", 2),
        (pack_whering, "Whering", 3),
    ],
)
def test_a_closet_moves_in_once_and_undo_takes_all_of_it_away(send, api, write, app, photos):
    preview = send(write(), "closet.zip", preview=True)["preview"]
    assert (preview["app"], preview["new"]) == (app, {"items": 3, "outfits": 1})
    job = send(write(), "closet.zip")
    assert (job["added"], job["refused"], Photo.objects.count()) == (preview["new"], 0, photos)
    again = send(write(), "closet.zip")
    assert (again["created"], again["known"], again["preview"]["changes"]) == (0, 4, [])
    api.post(f"/api/v1/imports/{job['id']}/undo/")
    assert not any(model.objects.exists() for model in (Item, Photo, SavedOutfit))


def test_wardrowbe_gives_its_details_and_the_outfits_that_were_wanted(send):
    job = send(pack_wardrowbe(), "closet.zip")
    assert show("type favorite price earlier_wears availability tags") == [
        "top|True|49.90|7|available|None",
        "bottom|False|None|0|available|None",
        "outerwear|False|None|0|in_laundry|None",
    ]
    assert show("kind")[1:] == ["chinos", "denim jacket"]
    assert [each["name"] for each in Item.objects.get(kind="chinos").colors] == ["tan", "white"]
    assert list(SavedOutfit.objects.values_list("name", "occasion")) == [("Monday", "work")]
    assert [each["message"][:22] for each in job["problems"]] == [
        *("1 outfit was left out,", "1 picture was left out"),
    ]


@pytest.mark.parametrize(
    "join",
    [json.dumps, lambda pages: "".join(map(json.dumps, pages)), lambda _pages: json.dumps(ITEMS)],
)
def test_wardrowbes_pages_can_share_a_file(send, join):
    pages = [write_page("items", [each], total=3) for each in ITEMS] + [write_page("items", [])]
    job = send(join(pages), "items.json")
    assert job["created"] == 3
    assert [each["message"][:28] for each in job["problems"]] == ["This file refers to pictures"]


def test_a_missing_page_and_a_file_that_is_no_page_are_named(send):
    files = {"1.json": write_page("items", ITEMS, total=120), "2.json": {"detail": "Expired"}}
    job = send(pack(files | {"3.json": '{"items": ['}), "closet.zip")
    assert job["created"] == 3
    for words in ("3 of 120 pieces", "“2.json” was left out", "“3.json” is not valid JSON"):
        assert words in say(job)


def test_outfits_can_follow_their_pieces_and_say_what_they_lack(send):
    outfits = json.dumps(write_page("outfits", [write_outfit(11, 2, 3, 4, name="Sunday")]))
    assert "None of its pieces" in say(send(outfits, "outfits.json"))
    send(json.dumps(write_page("items", ITEMS)), "items.json")
    assert "“Sunday” It lacks 1 piece" in say(send(outfits, "outfits.json"))
    assert show_outfits() == [("Sunday", ["chinos", "denim jacket"])]


def test_pieces_that_are_a_saved_outfit_already_keep_their_name(send, api, closet):
    send(json.dumps(write_page("items", ITEMS)), "items.json")
    save_outfit(closet=closet, item_ids=[make_id(1), make_id(2)], name="Mine")
    job = send(json.dumps(write_page("outfits", OUTFITS)), "outfits.json")
    assert (job["preview"]["new"], job["created"], job["known"]) == ({}, 0, 1)
    api.post(f"/api/v1/imports/{job['id']}/undo/")
    assert SavedOutfit.objects.get().name == "Mine"


def test_wardrowbes_table_is_read_as_postgresql_writes_it(send):
    table = (
        "id,type,subtype,tags,primary_color,season,status,wear_count,size,is_archived,archived_at,"
        "archive_reason,image_path\n"
        f'{make_id(1)},skirt,,"{{""fit"": null}}",red,"{{spring,fall}}",archived,2,M,t,'
        "2026-03-04 10:00:00.5+00,donated,me/1.jpg\n"
        f"{make_id(2)},hat,zany,{{}},red,{{}},archived,lots,,t,,too small,me/2.jpg\n"
        "Total,,,,,,,2\n"
    )
    job = send(pack({"items.csv": table} | draw("me/1.jpg", "me/1_thumb.jpg", "me/2.jpg")))
    assert show("season size availability parted_as parted_on notes") == [
        "['spring', 'fall']|M|retired|given_away|2026-03-04|",
        "None||stored||None|Kind: zany\nArchived: too small\nTimes worn: lots",
    ]
    assert ([each["row"] for each in job["problems"]], Photo.objects.count()) == ([3], 2)


def test_libre_closet_is_read_with_the_rows_that_are_only_in_its_log(send):
    assert say(send(pack_libre_closet(), "data.zip")) == ""
    assert show("kind brand size purchased_on care pattern availability notes") == [
        "shirt|Maren|Medium|2024-03-25|Hand wash||available|From Porto",
        "shoes|||None||patterned|stored|",
        "backpack|||None|||available|",
    ]
    assert show_outfits() == [("Market day", ["backpack", "shirt"])]


def test_a_bare_database_says_that_its_pictures_are_missing(send):
    job = send(write_database()["sqlite3.db"], "sqlite3.db")
    assert job["added"] == {"items": 3, "outfits": 1}
    assert "pictures that did not come with it" in say(job)


def test_two_databases_that_number_their_rows_alike_are_not_confused(send):
    script = "create table garment (id, name, category); insert into garment values (1, '%s', '')"
    for name in ("Wool coat", "Red scarf"):
        send(write_database(script % name)["sqlite3.db"], "sqlite3.db")
    assert show("name") == ["Wool coat", "Red scarf"]


def test_of_several_peoples_clothes_only_the_chosen_ones_come_in(send, api):
    job = send(pack_libre_closet(TWO_PEOPLE), "data.zip")
    assert (job["status"], job["preview"]["new"]) == ("needs_input", {})
    assert "several people" in job["preview"]["questions"]["tabs"]
    assert [tab["title"] for tab in job["preview"]["tabs"]] == ["ada@example.com", "bo@example.com"]
    choice = {"tabs": {"bo@example.com": "closet"}}
    api.post(f"/api/v1/imports/{job['id']}/commit/", choice, format="json")
    assert (show("kind"), Photo.objects.count()) == (["shoes"], 1)
    assert show_outfits() == [("Barefoot", ["shoes"])]


@pytest.mark.parametrize(
    ("script", "limits", "words"),
    [
        ("create table recipe (name)", {}, "no Libre-Closet clothes"),
        ("create view garment as select 1 as id, 'Coat' as name", {}, "no Libre-Closet clothes"),
        (LIBRE_CLOSET, {"MAX_TABLE_ROWS": 2}, "too large"),
        (LIBRE_CLOSET, {"SECONDS": -1, "_STEPS_BETWEEN_CHECKS": 1}, "too large"),
        (
            f"{LIBRE_CLOSET} update garment set notes = zeroblob(1100000) where id = 1",
            {},
            "too large",
        ),
    ],
    ids=["another", "view", "rows", "time", "value"],
)
def test_a_database_that_is_strange_or_too_much_is_refused(monkeypatch, script, limits, words):
    for name, value in limits.items():
        monkeypatch.setattr(database, name, value)
    with pytest.raises(FileError, match=words):
        libre_closet.read_database(write_database(script)["sqlite3.db"])


def test_a_damaged_database_is_read_or_refused():
    sound, chance, refusals = write_database()["sqlite3.db"], random.Random(0), set()
    filled = [place for place, byte in enumerate(sound) if byte]
    for _round in range(100):
        data = bytearray(sound)
        for place in chance.sample(filled, 3):
            data[place] = chance.randrange(256)
        try:
            libre_closet.read_database(bytes(data))
        except FileError as error:
            refusals.add(str(error))
    assert any("damaged" in each for each in refusals)


def test_wherings_two_lists_are_joined_by_their_pictures(send):
    assert say(send(pack_whering(), "whering.zip")) == ""
    assert show("kind price season availability tags notes") == [
        "t-shirt|15.50|['fall']|available|None|Tags: straight-sleeve",
        "puffer jacket|None|None|available|None|",
        "trousers|None|None|stored|None|",
    ]
    assert show_outfits() == [("Errands", ["t-shirt", "trousers"])]


def test_whering_without_its_pictures_keeps_their_links(send):
    assert "does not fetch" in say(send(json.dumps(WHERING), "whering.json"))
    assert show("notes")[1] == f"Picture: {LINK.format('b')}"


def test_a_piece_with_only_a_category_is_not_taken_for_a_title(send):
    items = [{"category": each, "imageUrls": []} for each in ("OTHER-ACCESSORIES", "JUMPER")]
    assert say(send(json.dumps({"items": items}), "whering.json")) == ""
    assert show("kind") == ["accessory", "sweater"]


def test_photos_with_json_of_some_other_kind_are_still_photos(send):
    job = send(pack({"a.jpg.json": {"title": "a"}, "b.json": "{"} | draw("a.jpg")), "photos.zip")
    assert (job["format"], job["created"], job["preview"]["app"]) == ("photos", 1, None)


@pytest.mark.parametrize(
    "document", [write_page("items", ITEMS) | {"outfits": OUTFITS}, WHERING, WHERING_FULLER]
)
def test_spoilt_json_is_read_or_refused(send, document):
    readings = read_each(
        lambda each: send(json.dumps(each), "a.json"), spoil_json(document, count=25)
    )
    assert all(job["status"] == "done" or job["problems"] for _document, job in readings)
