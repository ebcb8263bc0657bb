import pytest

from tests.people import sign_in
from tests.staff.editing import edit
from wardrobe.models import ColorRow, KeywordRow, KindRow, PaletteRow
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.vocabulary import install_shipped_vocabulary
from wardrobe.vocabulary.lookup import load_shipped_vocabulary


def test_the_tables_hold_exactly_what_ships(db):
    assert load_vocabulary() == load_shipped_vocabulary()


@pytest.mark.parametrize("table", [KindRow, ColorRow, PaletteRow, KeywordRow])
def test_saving_a_row_untouched_changes_no_entry(pages, table):
    assert pages.get(f"/admin/wardrobe/{table._meta.model_name}/").status_code == 200
    assert edit(pages, table.objects.order_by("pk").last()).status_code == 302
    assert load_vocabulary() == load_shipped_vocabulary()


def test_an_edit_applies_at_once_and_outlives_an_upgrade(pages):
    assert load_vocabulary().find_color("midnight ink") is None
    edit(pages, ColorRow.objects.get(name="navy"), synonyms="Midnight ink, marine")
    assert load_vocabulary().find_color("midnight ink").name == "navy"

    ColorRow.objects.filter(name="black").update(hex="#ffffff")
    install_shipped_vocabulary()

    assert load_vocabulary().find_color("midnight ink").name == "navy"
    assert load_vocabulary().find_color("black") == load_shipped_vocabulary().find_color("black")


def test_a_row_that_was_switched_off_stays_off(pages):
    edit(pages, KindRow.objects.get(name="gilet"), enabled="")
    install_shipped_vocabulary()
    assert load_vocabulary().find_kind("gilet") is None


def test_a_palette_takes_only_known_colours(pages):
    assert (
        "Add these as colours first: zzz"
        in edit(pages, PaletteRow.objects.first(), best="zzz").text
    )


def test_only_staff_curate(stranger):
    assert sign_in(stranger).get("/admin/wardrobe/kindrow/", follow=True).status_code == 403
