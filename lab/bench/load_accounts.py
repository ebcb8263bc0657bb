"""Fills the site that the environment names, and prints a way into each account as JSON.

python -m lab.bench.load_accounts COUNT
"""

import json
import os
import sys
from typing import TYPE_CHECKING

import django
from django.db import connection, transaction
from django.db.models import Model

from lab.bench.suggestions import fill_closet

if TYPE_CHECKING:
    from accounts.models import Closet

ITEMS = 200
DAYS = 365
# The other accounts are copies of these, so that sites of any size hold the same clothes.
ORIGINALS = 10
_IDS_PER_COPY = 100_000


def copy_closet(original: "Closet", *, to: "Closet", number: int) -> None:
    """In SQL, since the services would take an hour over a million rows."""
    from wardrobe.models import Item, Wear

    def shift(*columns: str) -> dict[str, str]:
        return {column: f"{column} + {number * _IDS_PER_COPY}" for column in columns}

    owned, moved = f"closet_id = {original.pk}", {"closet_id": str(to.pk)}
    _copy_rows(Item, where=owned, changes=shift("id") | moved)
    _copy_rows(Wear, where=owned, changes=shift("id") | moved)
    _copy_rows(
        Wear.items.through,
        where=f"wear_id IN (SELECT id FROM {Wear._meta.db_table} WHERE {owned})",
        changes=shift("id", "wear_id", "item_id"),
    )
    with to.lock():
        to.take_changes(original.last_change)


def _copy_rows(table: type[Model], *, where: str, changes: dict[str, str]) -> None:
    columns = [str(field.column) for field in table._meta.concrete_fields]
    names = ", ".join(f'"{column}"' for column in columns)
    values = ", ".join(changes.get(column, f'"{column}"') for column in columns)
    name = table._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(f"INSERT INTO {name} ({names}) SELECT {values} FROM {name} WHERE {where}")


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "wearly_site.settings")
    django.setup()
    from accounts.services.secrets import create_token
    from tests.people import open_closet, sign_in

    with transaction.atomic():
        closets = [open_closet(f"{number}@example.com") for number in range(int(sys.argv[1]))]
        for number, closet in enumerate(closets):
            if number < ORIGINALS:
                fill_closet(closet, size=ITEMS, days=DAYS, seed=number)
                closet.refresh_from_db()
            else:
                copy_closet(closets[number % ORIGINALS], to=closet, number=number)
        accounts = [
            {
                "Cookie": f"sessionid={sign_in(closet).session.session_key}",
                "Authorization": f"Bearer {create_token(user=closet.owner, name='Load')}",
            }
            for closet in closets
        ]
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")
    print(json.dumps(accounts))


if __name__ == "__main__":
    main()
