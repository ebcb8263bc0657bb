"""Keeps what this version stores, for tests/stack/test_stored_data.py to open in later ones.

python -m tests.stored.keep tests/stored/NAME

Run it when a release changes what is stored. Never write over an earlier folder.
"""

import os
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import django
import pytest
from django.conf import settings
from django.core.management import call_command
from django.db import connection

EMAIL, PASSWORD, SECRET = "owner@example.com", "a-long-kept-password", "not kept"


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
