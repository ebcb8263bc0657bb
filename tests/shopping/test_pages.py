import base64
import gzip

import pytest
from django.test import Client

from shopping.models import Store, Wish
from styling.engine.gaps import _KINDS, GAPS_BY_SLOT
from tests.clothes import add
from tests.people import sign_in
from tests.shopping.things import draw_picture, favor, wish_for, write_product_page
from wardrobe.models import Item
from wardrobe.queries.vocabulary import load_vocabulary


def confirm(pages, page, **changes):
    form = page.context["form"]
    fields = {name: form[name].value() or "" for name in form.fields if name != "tags"}
    fields["csrfmiddlewaretoken"] = str(page.context["csrf_token"])
    return pages.post("/wishlist/add/", fields | changes, follow=True)


def test_a_link_fills_in_a_wish_that_is_saved_once_when_confirmed(pages, shop):
    page = pages.post("/link/", {"url": f"{shop.url}/coat"})
    assert not Wish.objects.exists()

    confirm(pages, page, price="79,50")
    wishlist = confirm(pages, page, price="79,50")

    assert "€79.50" in wishlist.text
    assert (Wish.objects.get().kind, Wish.objects.get().brand) == ("wool coat", "Alder")
    assert pages.get(wishlist.context["wishes"][0][1])["Content-Type"] == "image/webp"
    assert "already on your wishlist" in pages.post("/link/", {"url": f"{shop.url}/coat"}).text


def test_a_link_fills_in_an_item_whose_picture_awaits_the_worker(pages, shop):
    confirm(pages, pages.post("/link/", {"url": f"{shop.url}/coat"}), to="closet")

    item = Item.objects.get()
    assert (item.name, item.classification_status) == ("Navy wool coat", "pending")
    assert (item.source_url, item.currency) == (f"{shop.url}/coat", "EUR")


def test_the_shops_picture_is_relayed_to_the_person_who_asked_alone(pages, stranger, shop):
    picture = pages.post("/link/", {"url": f"{shop.url}/coat"}).context["picture"]

    assert pages.get(picture)["Content-Type"] == "image/webp"
    assert sign_in(stranger).get(picture).status_code == 404
    assert pages.get("/link/picture/", {"link": f"{shop.url}/coat.jpg"}).status_code == 404


def test_a_withheld_picture_does_not_stop_the_wish(pages, shop):
    shop.answer("/coat.jpg", status=403)

    answer = confirm(pages, pages.post("/link/", {"url": f"{shop.url}/coat"}))

    assert "withheld its picture" in answer.text
    assert Wish.objects.get().picture == ""


def test_a_blocked_link_is_kept_in_a_form_to_fill_in_by_hand(pages, shop):
    link = shop.answer("/boots", status=403)
    page = pages.post("/link/", {"url": link})

    confirm(pages, page, name="Boots")

    assert "does not let Wearly read" in page.text
    assert Wish.objects.get().source_url == link


@pytest.mark.parametrize("cut", [None, -9])
def test_a_page_from_the_bookmarklet_is_read_even_if_cut_short(pages, shop, cut):
    packed = base64.b64encode(gzip.compress(write_product_page(name="Scarf").encode())).decode()

    page = pages.post("/link/", {"url": f"{shop.url}/coat", "page": packed[:cut]})

    assert (page.context["form"]["name"].value(), shop.received) == ("Scarf", [])


def test_a_garbled_page_from_the_bookmarklet_fetches_nothing(pages, shop):
    page = pages.post("/link/", {"url": f"{shop.url}/coat", "page": "not a page"})

    assert "found no product" in page.text
    assert shop.received == []


def test_another_site_can_neither_post_a_link_nor_have_one_fetched(closet, shop):
    visitor = Client(enforce_csrf_checks=True)
    visitor.force_login(closet.owner)

    assert visitor.post("/link/", {"url": f"{shop.url}/coat"}).status_code == 403
    assert f"{shop.url}/coat" in visitor.get("/link/", {"url": f"{shop.url}/coat"}).text
    assert shop.received == []


def test_editing_keeps_what_the_form_does_not_offer(pages, closet):
    odd = {"kind": "happi", "tags": ["travel"], "linked_gap": "rainy days"}
    wish = wish_for(closet, "Silk wrap", category="outerwear", **odd)

    pages.post(f"/wishlist/{wish.uid}/", {"name": "Wrap", "priority": "low", **odd})

    wish.refresh_from_db()
    assert (wish.name, wish.category) == ("Wrap", "outerwear")
    assert {name: getattr(wish, name) for name in odd} == odd


@pytest.mark.parametrize("action", ["buy", "remove"])
def test_the_toast_undoes_what_took_a_wish_off_the_list(pages, closet, action):
    wish = wish_for(closet, "Boots")

    page = pages.post(f"/wishlist/{wish.uid}/{action}/", follow=True)
    assert page.context["wishes"] == []
    pages.post(next(iter(page.context["messages"])).extra_tags)

    assert (Wish.objects.wanted().get(), Item.objects.kept().count()) == (wish, 0)


def test_a_store_is_added_removed_and_brought_back(pages):
    pages.post("/stores/", {"name": "Alder", "url": "alder.example"})
    path = f"/stores/{Store.objects.get().uid}/"

    assert "already one of your stores" in pages.post("/stores/", {"name": "alder"}).text
    assert "Where do you like to shop?" in pages.post(f"{path}remove/", follow=True).text
    pages.post(f"{path}restore/")
    assert "https://alder.example/search?q=" in pages.get(path).text


def test_a_strangers_pages_are_not_found(closet, stranger):
    wish = f"/wishlist/{wish_for(closet, 'Boots', picture=draw_picture()).uid}/"
    store, pages = f"/stores/{favor(closet, 'Alder').uid}/", sign_in(stranger)
    actions = [f"{wish}buy/", f"{wish}unbuy/", f"{wish}remove/", f"{store}remove/"]

    answers = [*map(pages.get, (wish, f"{wish}picture/", store)), *map(pages.post, actions)]

    assert {answer.status_code for answer in answers} == {404}


def test_a_gap_links_to_a_stores_search_and_goes_on_the_wishlist_once(pages, closet):
    add(closet, "White t-shirt")
    add(closet, "Blue jeans")
    favor(closet, "Boots", url="https://boots.example")
    page = pages.get("/?occasion=casual")
    lead = next(each for each in page.context["leads"] if each.gap == "shoes")

    for _ in range(2):
        sent = {"name": lead.name, "kind": lead.kind, "linked_gap": lead.gap, "tags": "casual"}
        pages.post("/wishlist/gap/", sent)

    assert "You might look at Boots" in page.text
    assert f"https://boots.example/search?q={lead.color}%20trainers" in page.text
    assert Wish.objects.get().linked_gap == "shoes"
    assert "on your wishlist, would close this gap" in pages.get("/?occasion=casual").text


def test_every_piece_that_the_engine_suggests_names_a_kind_for_its_slot(closet):
    vocabulary = load_vocabulary(closet)

    for pieces in _KINDS:
        gaps = [GAPS_BY_SLOT[vocabulary.find_kind(each).slot] for each in pieces]

        assert gaps == ["top", "bottom", "shoes", "outerwear"], pieces


def test_a_form_sent_twice_adds_once_and_going_back_to_change_it_adds_another(pages):
    for name in ("Navy coat", "Navy coat", "Red scarf"):
        pages.post("/wishlist/add/", {"csrfmiddlewaretoken": "as shown", "name": name})
    assert sorted(Wish.objects.values_list("name", flat=True)) == ["Navy coat", "Red scarf"]
