"""Made-up closets in the shapes that wardrowbe, Libre-Closet and Whering keep."""

import sqlite3
import uuid
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory


def make_id(number):
    return str(uuid.UUID(int=number, version=4))


def write_item(number, type, **values):
    return {
        "id": make_id(number),
        "user_id": make_id(900),
        "type": type,
        "subtype": None,
        "name": None,
        "primary_color": "navy",
        "colors": ["navy"],
        "tags": {"colors": ["navy"], "fit": None},
        "status": "ready",
        "wear_count": 0,
        "is_archived": False,
        "image_path": f"{make_id(900)}/2026_{number}.jpg",
        "image_url": f"/api/v1/images/2026_{number}.jpg?sig=1",
    } | values


def write_outfit(number, *pieces, **values):
    return {
        "id": make_id(number),
        "name": None,
        "occasion": "office",
        "status": "accepted",
        "source": "scheduled",
        "items": [{"id": make_id(each), "position": 0} for each in pieces],
    } | values


def write_page(key, records, *, total=None):
    total = total or len(records)
    return {key: records, "total": total, "page_size": 100, "has_more": total > len(records)}


LIBRE_CLOSET = """
create table user (id integer primary key, email text, password text);
create table file (id integer primary key, file_name text);
create table garment (
    id integer primary key, shareable_id text, name text, category text, color integer, brand text,
    size text, notes text, photo_id integer, owner_id integer, date_aquired datetime,
    washing_details text, archived integer default false
);
create table outfit (id integer primary key, shareable_id text, name text, owner_id integer);
create table outfit_garments (outfit_id integer, garment_id integer);
insert into file values (1, 'aa.webp'), (2, 'bb.webp');
insert into garment values
    (1, 'g1', 'Linen shirt', 'tops', 'white', 'Maren', 'Medium', 'From Porto', 1, null,
     1711324800000, 'Hand wash', 0),
    (2, 'g2', null, 'footwear', 'pattern', null, null, null, 2, null, null, null, 1),
    (3, 'g3', 'Canvas backpack', 'bags', 'other', null, null, null, null, null, null, null, 0);
insert into outfit values (1, 'o1', 'Market day', null);
insert into outfit_garments values (1, 1), (1, 3);
"""


def write_database(script=LIBRE_CLOSET, *, is_running=False):
    """Its files by name. While the app runs, the newest rows are only in the log."""
    with (
        TemporaryDirectory() as folder,
        closing(sqlite3.connect(f"{folder}/sqlite3.db")) as database,
    ):
        database.executescript(f"pragma journal_mode = wal; begin; {script}; commit")
        if not is_running:
            database.execute("pragma wal_checkpoint(truncate)")
        return {path.name: path.read_bytes() for path in Path(folder).iterdir()}
