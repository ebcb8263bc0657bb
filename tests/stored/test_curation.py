"""What curators did under an earlier release is still there after an upgrade."""

import json
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.running import EMBEDDED, plan_site
from tests.stored import keep

pytestmark = [pytest.mark.stack, pytest.mark.one_size]

CURATE_BEFORE_SITUATIONS = """
UPDATE wardrobe_keywordrow SET curated = 1, occasion = 'work', formality = 'business', priority = 3
    WHERE phrase = 'picnic';
INSERT INTO wardrobe_keywordrow (enabled, curated, phrase, occasion, formality, comfort, priority)
    VALUES (1, 1, 'viking funeral', 'formal', 'formal', 0, 0);
INSERT INTO auth_group (name) VALUES ('Keepers of words');
INSERT INTO auth_group_permissions (group_id, permission_id)
    SELECT auth_group.id, auth_permission.id
    FROM auth_group, auth_permission
    WHERE auth_group.name = 'Keepers of words'
    AND codename IN ('view_keywordrow', 'change_keywordrow');
INSERT INTO accounts_user_user_permissions (user_id, permission_id)
    SELECT accounts_user.id, auth_permission.id FROM accounts_user, auth_permission
    WHERE codename = 'add_keywordrow';
"""


@contextmanager
def upgrade(release, *, script=""):
    """Gives a function that asks the upgraded database."""
    with plan_site(is_new=True, WEARLY_SECRET_KEY=keep.SECRET, **EMBEDDED) as site:
        with ZipFile(Path(__file__).with_name(release) / "data.zip") as file:
            file.extractall(site.data_folder)
        with closing(sqlite3.connect(site.data_folder / "wearly.sqlite3")) as database:
            database.executescript(script)
        site.run("prepare")
        with closing(sqlite3.connect(site.data_folder / "wearly.sqlite3")) as database:
            yield lambda query: set(database.execute(query))


def test_edited_keywords_and_their_curators_pass_on_to_situations():
    with upgrade("3-encrypted", script=CURATE_BEFORE_SITUATIONS) as ask:
        assert ask("SELECT phrase, situation, priority FROM wardrobe_keywordrow WHERE curated") == {
            ("picnic", "business meeting", 3),
            ("viking funeral", "funeral", 0),
        }
        assert not ask(
            "SELECT phrase FROM wardrobe_keywordrow "
            "WHERE situation NOT IN (SELECT name FROM wardrobe_situationrow)"
        )
        assert ask(
            "SELECT codename FROM auth_group_permissions "
            "JOIN auth_permission ON auth_permission.id = permission_id "
            "JOIN auth_group ON auth_group.id = group_id AND auth_group.name = 'Keepers of words'"
        ) == {
            (f"{verb}_{table}row",)
            for verb in ("view", "change")
            for table in ("keyword", "situation")
        }
        assert ask(
            "SELECT codename FROM accounts_user_user_permissions "
            "JOIN auth_permission ON auth_permission.id = permission_id"
        ) == {("add_keywordrow",), ("add_situationrow",)}


def test_an_edited_keyword_and_situation_are_kept_and_so_are_a_persons_own_ways():
    with upgrade("4-situations") as ask:
        assert ask("SELECT phrase, situation FROM wardrobe_keywordrow WHERE curated") == {
            (keep.KEYWORD, keep.SITUATION)
        }
        assert ask("SELECT name, why FROM wardrobe_situationrow WHERE curated") == {
            (keep.SITUATION, keep.WHY)
        }
        assert (keep.TRAITS,) in ask("SELECT traits FROM wardrobe_item")
        assert (keep.NOTES,) in ask("SELECT notes FROM styling_calendarentry")
        assert any(keep.ACTIVITY in each for (each,) in ask("SELECT activities FROM styling_trip"))
        ((customs,),) = ask("SELECT customs FROM accounts_profile")
        assert json.loads(customs) == keep.CUSTOMS
