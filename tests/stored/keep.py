"""Keeps what this version stores, for tests/stack/test_stored_data.py to open in later ones.

python -m tests.stored.keep tests/stored/NAME

Run it when a release changes what is stored. Never write over an earlier folder.
"""

import os
import sys
from datetime import timedelta
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import django
import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import connection

EMAIL, PASSWORD, SECRET = "owner@example.com", "a-long-kept-password", "not kept"
TRAITS, NOTES, ACTIVITY = "sparkly, not delicate", "Wear something red", "hike"
CUSTOMS = [
    {"name": "funeral", "like": "", "phrases": [], "wishes": "white, no black"},
    {"name": "Allotment", "like": "gardening", "phrases": ["the plot"], "wishes": "no shorts"},
]
KEYWORD, SITUATION, WHY = "picnic", "gardening", "There is mud, by the curator's own word."


def fill_site(patch):
    from celery import current_app
    from django.test.utils import setup_test_environment

    from tests.days import MONDAY, move_to
    from tests.people import open_closet
    from tests.routes.furnishing import furnish
    from tests.wardrobe.photos.stand_in import use_stand_in

    setup_test_environment()
    settings.MAIL_IS_CONFIGURED, settings.LLM_IS_CONFIGURED, settings.LLM_MODEL = (
        True,
        True,
        "small",
    )
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.PBKDF2PasswordHasher"]
    patch.setattr(current_app, "send_task", lambda *_, **__: None)
    use_stand_in(patch)
    move_to(patch, MONDAY)

    call_command("migrate", verbosity=0)
    closet = open_closet(EMAIL)
    closet.owner.set_password(PASSWORD)
    closet.owner.save()
    furnish(closet)
    add_own_ways(closet)
    curate_vocabulary()


def add_own_ways(closet):
    from tests.days import MONDAY
    from tests.feeds import add_feed, write_event
    from tests.people import connect

    api, on = connect(closet), MONDAY + timedelta(days=7)
    place = {"name": "Keswick", "latitude": 54.6, "longitude": -3.1}
    hike = {"date": on, "occasions": [ACTIVITY]}
    for send, route, body in (
        (api.patch, "profile", {"customs": CUSTOMS}),
        (api.post, "items", {"name": "Party top", "type": "top", "traits": TRAITS}),
        (api.post, "trips", {"place": place, "start": on, "end": on, "activities": [hike]}),
    ):
        answer = send(f"/api/v1/{route}/", body)
        assert answer.status_code < 300, answer.json()
    add_feed(closet, write_event("Party", f"DTSTART:{on:%Y%m%d}T190000Z", f"DESCRIPTION:{NOTES}"))


def curate_vocabulary():
    from wardrobe.models import KeywordRow, SituationRow
    from wardrobe.services.vocabulary import curate_row

    keyword = KeywordRow.objects.get(phrase=KEYWORD)
    situation = SituationRow.objects.get(name=SITUATION)
    keyword.situation, situation.why = SITUATION, WHY
    curate_row(keyword)
    curate_row(situation)


def main():
    folder = Path(sys.argv[1])
    folder.mkdir()
    os.environ |= {"DJANGO_SETTINGS_MODULE": "tests.settings", "DATABASE_URL": ""}
    os.environ |= {"CELERY_BROKER_URL": "", "WEARLY_S3_BUCKET": "", "WEARLY_SECRET_KEY": SECRET}
    django.setup()
    with pytest.MonkeyPatch.context() as patch:
        fill_site(patch)
        call_command("export", EMAIL, str(folder / "archive.zip"))
        call_command("backup", str(folder / "backup.zip"))
    connection.close()
    data = settings.DATA_DIR
    with ZipFile(folder / "data.zip", "w", ZIP_DEFLATED) as kept:
        for path in [data / "wearly.sqlite3", *data.glob("pictures/*/*/*")]:
            kept.write(path, path.relative_to(data))


if __name__ == "__main__":
    main()
