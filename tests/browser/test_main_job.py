"""A new person photographs clothes and gets dressed."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def list_outfit(page):
    pieces = page.locator(".first-screen > .stage [data-item-id]")
    return pieces.evaluate_all("pieces => pieces.map((piece) => piece.dataset.itemId)")


def tap(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).first.click()


def test_photos_become_an_outfit_that_is_changed_and_worn(page, garments):
    # In review mode there is something to review however sure the model is.
    page.goto("/profile/")
    page.get_by_label("Let me confirm every photo").check()
    tap(page, "Save")

    photos = [*garments["T-Shirt"][:3], *garments["Pants"][:2], *garments["Shoes"][:2]]
    page.get_by_role("link", name="Add", exact=True).click()
    page.wait_for_load_state()
    page.get_by_label("Choose photos").set_input_files(photos)
    expect(page.locator('.tile[data-status="needs_review"]')).to_have_count(len(photos))

    page.get_by_role("link", name="need a quick look").click()
    for left in range(len(photos), 0, -1):
        expect(page.get_by_role("heading", name=f"{left} to go")).to_be_visible()
        page.locator('[data-key="Enter"]').click()
    page.get_by_role("link", name="See today’s outfit").click()
    page.get_by_role("link", name="Casual").click()
    page.wait_for_url("/?occasion=casual")

    top, *rest = list_outfit(page)
    assert len(rest) >= 2
    expect(page.get_by_label("Why each piece").locator(".cite")).to_have_count(len(rest) + 1)
    for picture in page.locator(".first-screen > .stage img").all():
        assert picture.evaluate("(img) => img.decode().then(() => img.src)").count("cutout.webp")

    page.locator(f'.first-screen > .stage [data-item-id="{top}"] a').click()
    tap(page, "Uncomfortable")
    expect(page.get_by_text("Out:")).to_be_visible()
    outfit = list_outfit(page)
    assert top not in outfit
    assert len(outfit) == len(rest) + 1

    tap(page, "Wear this")
    expect(page.get_by_text("You are wearing this")).to_be_visible()
    (wear,) = page.request.get("/api/v1/wears/").json()["results"]
    assert set(wear["item_ids"]) == set(outfit)


def test_the_demo_is_searched_edited_and_removed(page):
    tap(page, "Try the demo wardrobe")
    before = list_outfit(page)
    tap(page, "Swap")
    assert list_outfit(page) != before
    tap(page, "Undo")
    assert list_outfit(page) == before

    page.get_by_role("link", name="Closet").click()
    page.get_by_label("Search your closet").fill("breton")
    expect(page.locator(".tile")).to_have_count(1)
    page.get_by_role("link", name="Breton top").click()
    page.get_by_role("link", name="Edit", exact=True).click()
    tap(page, "Delete")
    expect(page.get_by_role("link", name="Breton top")).to_have_count(0)
    tap(page, "Undo")
    expect(page.get_by_role("link", name="Breton top")).to_have_count(1)

    tap(page, "Remove the demo")
    expect(page.get_by_text("Nothing here yet")).to_be_visible()


def test_the_menswear_demo_comes_back_and_follows_a_trait_and_a_custom(page):
    tap(page, "Try the menswear demo")
    page.goto("/closet/")
    tap(page, "Remove the demo")
    tap(page, "Undo")
    page.goto("/closet/")
    page.get_by_role("link", name="Navy suit").click()
    page.get_by_role("link", name="Edit", exact=True).click()
    page.get_by_text("Cut and cloth").click()
    page.get_by_label("What it is like").fill("worn out")
    tap(page, "Save")

    page.goto("/profile/customs/")
    page.get_by_label("Situation", exact=True).select_option("funeral")
    page.get_by_label("What you wear for it").fill("no tie")
    tap(page, "Save")

    page.goto("/?sentence=a+funeral")
    stage = page.locator(".first-screen > .stage")
    expect(stage.get_by_alt_text("Charcoal suit jacket")).to_be_visible()
    expect(stage.get_by_alt_text("tie")).to_have_count(0)
