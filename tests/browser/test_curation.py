import pytest
from playwright.sync_api import expect

from tests.browser.axe import WCAG, list_violations, scrolls_sideways

pytestmark = pytest.mark.browser

APPOINT = """
from accounts.staff import appoint_curator
appoint_curator(user=User.objects.latest("pk"))
"""
CURATE = """
from wardrobe.services.vocabulary import curate_row
curate_row(KeywordRow(phrase="wobbleball", situation="gym"))
"""
TRIAL = "/admin/wardrobe/keywordrow/try/?phrase=wobbleball+with+Sam"
PAGES = ["/admin/", TRIAL, "/admin/wardrobe/photo/overview/", "/admin/wardrobe/photo/corrections/"]


def test_a_curator_tries_a_phrase_and_suggests_a_store(page, site):
    site.run("shell", "-c", APPOINT)
    page.goto("/admin/")
    page.get_by_label("What might someone say").fill("wobbleball with Sam")
    page.get_by_role("button", name="Try it").click()
    expect(page.get_by_text("No keyword decides it")).to_be_visible()

    # Another process makes the edit, while the server holds the older vocabulary.
    site.run("shell", "-c", CURATE)
    page.reload()
    expect(page.get_by_role("row", name="Formality Athletic")).to_be_visible()

    page.goto("/admin/shopping/listedstore/add/")
    page.get_by_label("Name").fill("Hornbeam")
    page.get_by_label("Website").fill("hornbeam.example")
    page.get_by_role("button", name="Save", exact=True).click()
    page.wait_for_url("/admin/shopping/listedstore/")

    faults = []
    for theme in ("light", "dark"):
        page.emulate_media(color_scheme=theme)
        for path in [*PAGES, "/stores/"]:
            assert page.goto(path).ok
            faults += [(theme, path, *each) for each in list_violations(page)]
            if scrolls_sideways(page):
                faults.append((path, "scrolls sideways"))
    assert faults == []

    page.get_by_role("button", name="Hornbeam").click()
    visit = page.get_by_role("link", name="Visit Hornbeam")
    expect(visit).to_have_attribute("href", "https://hornbeam.example")


def test_a_curator_changes_a_situation_and_is_told_of_a_bad_line(page, site):
    site.run("shell", "-c", APPOINT)
    page.goto("/admin/")
    page.get_by_role("link", name="Situations").first.click()
    page.get_by_role("link", name="bowls", exact=True).click()
    page.get_by_label("Never").fill("glittering")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("No piece can be “glittering”")).to_be_visible()
    # Axe would copy the form's imported stylesheet into the page, which the site's policy blocks.
    assert list_violations(page, WCAG | {"preload": False}) == []
    assert not scrolls_sideways(page)

    page.get_by_label("Never").fill("sparkly\nheeled")
    page.get_by_role("button", name="Save", exact=True).click()
    expect(page.get_by_text("was changed successfully")).to_be_visible()
