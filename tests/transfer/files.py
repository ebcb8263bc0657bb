"""Files for tests, and what comes of importing them."""

import io
import json
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import openpyxl
from django.core.files.uploadedfile import SimpleUploadedFile
from openpyxl.drawing.image import Image

from transfer.archive.exporting import stream_archive
from wardrobe.models import Item

SAMPLES = Path(__file__).with_name("samples")
CLEAN_SHEET = (SAMPLES / "closet.csv").read_text("utf-8")
BACKUP = (SAMPLES / "prototype-backup.json").read_text("utf-8")

_STATED = (
    *("name", "type", "kind", "colors", "brand", "size", "price", "currency"),
    *("purchased_on", "season", "tags", "notes"),
)


def post_file(api, content, name="closet.csv", **fields):
    file = SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)
    return api.post("/api/v1/imports/", {"file": file, **fields}, format="multipart")


def send_file(api, content, name="closet.csv", **fields):
    answer = post_file(api, content, name, **fields)
    assert answer.status_code == 201, answer.content
    return answer.json()


def pack(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in members.items():
            is_json = isinstance(content, dict | list)
            archive.writestr(path, json.dumps(content) if is_json else content)
    return file.getvalue()


def unpack(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {
            path: json.loads(archive.read(path)) if path.endswith(".json") else archive.read(path)
            for path in archive.namelist()
        }


def write_workbook(*tabs, pictures=(), change=lambda _last_tab: None, **titled):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Kept since 2021"])
    for title, rows in (*((None, each) for each in tabs), *titled.items()):
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    for cell, picture in pictures:
        tab.add_image(Image(io.BytesIO(picture)), cell)
    change(tab)
    book.save(file)
    return file.getvalue()


def write_ods(rows, *, repeated=1):
    cell = '<table:table-cell office:value-type="string"><text:p>%s</text:p></table:table-cell>'
    row = f'<table:table-row table:number-rows-repeated="{repeated}">%s</table:table-row>'
    table = "".join(row % "".join(cell % escape(each) for each in cells) for cells in rows)
    content = (
        "<office:document-content><office:body><office:spreadsheet>"
        f'<table:table table:name="Sheet1">{table}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return pack({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def export(closet):
    closet.profile.refresh_from_db()
    return b"".join(stream_archive(closet=closet))


def list_stated(closet):
    return list(Item.objects.of(closet).order_by("pk").values(*_STATED))


def list_names(closet):
    return [item["name"] for item in list_stated(closet)]


def say(job):
    """All of an import's problems, as one text."""
    return " ".join(f"{each['where'] or ''} {each['message']}" for each in job["problems"])
