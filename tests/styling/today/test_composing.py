"""Layouts, copies, pictures, the shuffle and the engine's comments."""

import json
from io import BytesIO

import pytest
from PIL import Image, ImageColor

from styling.today.flatlay import GROUND
from tests.clothes import add
from tests.styling.outfits import save

OUTFITS = "/api/v1/outfits/"


def stock(closet, *names, **fields):
    return [str(add(closet, name, **fields).uid) for name in names]


def put(item_id, **spot):
    return {"item_id": item_id, "x": 0.2, "y": 0.2, "size": 0.3} | spot


@pytest.fixture
def ids(closet):
    return stock(closet, "red shirt", "blue jeans", "white trainers")


def test_the_page_follows_a_layout_and_places_the_rest_itself(api, pages, ids):
    outfit = save(api, ids, layout=[put(ids[0], x=0.754)]).data
    page = pages.get(f"/outfits/{outfit['id']}/").text

    assert outfit["layout"] == [put(ids[0], x=0.754)]
    assert f'data-x="75" data-y="20" data-span="30" data-layer="0" data-item-id="{ids[0]}"' in page
    assert page.count("data-span") == 1


def test_both_pictures_follow_the_layout(api, pages, client, ids):
    outfit = save(api, ids[:1], name="Café / red", layout=[put(ids[0])]).data
    download = pages.get(f"/outfits/{outfit['id']}/picture/")

    assert download["Content-Disposition"] == "attachment; filename*=utf-8''caf%C3%A9-red.png"
    for answer in (download, client.get(outfit["image_url"])):
        picture = Image.open(BytesIO(answer.content)).resize((100, 100))
        assert picture.getpixel((50, 50)) == ImageColor.getrgb(GROUND)
        assert picture.getpixel((20, 20)) != ImageColor.getrgb(GROUND)
    assert client.get(outfit["image_url"].partition("?")[0]).status_code == 404


@pytest.mark.parametrize("spot", [{"x": 1.1}, {"y": "NaN"}, {"size": 0}, {"turn": 1}])
def test_a_place_outside_the_rules_is_refused(api, ids, spot):
    answer = save(api, ids, layout=[put(ids[0], **spot)])
    assert answer.status_code == 400
    assert "layout" in answer.text


def test_a_bad_layout_changes_nothing(api, ids):
    url = f"{OUTFITS}{save(api, ids, layout=[put(ids[0])]).data['id']}/"
    for layout in ([put(ids[2])], [put(ids[0])] * 2, [{"item_id": ids[0]}]):
        sent = {"item_ids": ids[:2], "layout": layout}
        assert api.patch(url, sent, format="json").status_code == 400
    assert (api.get(url).data["item_ids"], api.get(url).data["layout"]) == (ids, [put(ids[0])])


def test_a_piece_loses_its_place_when_taken_off_but_not_in_the_bin(api, pages, ids):
    url = f"{OUTFITS}{save(api, ids, layout=list(map(put, ids))).data['id']}/"
    api.delete(f"/api/v1/items/{ids[0]}/")
    assert api.patch(url, {"item_ids": ids[1:2]}, format="json").data["layout"] == [put(ids[1])]
    pages.post(f"/closet/{ids[0]}/restore/")
    assert api.get(url).data["layout"] == [put(ids[0]), put(ids[1])]


@pytest.mark.parametrize("layout", ["{", '{"x": 1}', "[1]", "7"])
def test_an_unreadable_arrangement_keeps_the_form(pages, ids, layout):
    page = pages.post("/outfits/new/", {"item": ids, "name": "Loud", "layout": layout}).text
    assert "cannot be read" in page
    assert 'value="Loud"' in page


def test_a_copy_starts_from_the_original_and_never_changes_it(api, pages, ids):
    original = save(api, ids, name="First", layout=list(map(put, ids))).data
    url = f"/outfits/{original['id']}/copy/"
    sent = {"name": "Second", "layout": pages.get(url).context["form"]["layout"].value()}

    assert "already a saved outfit" in pages.post(url, sent | {"item": ids}).text
    pages.post(url, sent | {"item": ids[:2]})

    copy, kept = api.get(OUTFITS).data["results"]
    assert (copy["name"], copy["layout"], kept) == ("Second", original["layout"][:2], original)


def test_making_the_same_set_anew_spares_its_arrangement(api, pages, ids):
    original = save(api, ids, layout=[put(ids[0])]).data
    pages.post("/outfits/new/", {"item": ids, "layout": json.dumps([put(ids[1])])})
    assert api.get(OUTFITS).data["results"] == [original]


def shuffle(api, **sent):
    return set(api.post(f"{OUTFITS}shuffle/", sent, format="json").data["item_ids"])


def test_a_shuffle_keeps_what_is_held_and_turns_the_rest(api, closet, ids):
    _shirt, jeans, shoes = ids
    other_top, _other_jeans = stock(closet, "white t-shirt", "black jeans")
    for availability in ("in_laundry", "loaned_out", "stored", "retired"):
        stock(closet, "grey t-shirt", "black trainers", availability=availability)

    assert shuffle(api, item_ids=ids, held_ids=[jeans]) == {other_top, jeans, shoes}


def test_a_shuffle_builds_around_a_held_piece_that_is_in_the_wash(api, closet, ids):
    (held,) = stock(closet, "grey t-shirt", availability="in_laundry")
    assert shuffle(api, held_ids=[held]) == {held, *ids[1:]}


def test_a_shuffle_that_can_change_nothing_says_so(pages, ids):
    page = pages.get("/outfits/draft/", {"item": ids, "held": " ".join(ids), "shuffle": "yes"})
    assert "found nothing to change" in page.text


def test_an_empty_closet_shuffles_to_nothing(api):
    assert shuffle(api) == set()


def test_the_engine_comments_on_an_odd_outfit_and_saves_it_anyway(api, closet):
    odd = stock(closet, "black tuxedo jacket", "red gym shorts")
    comments = api.post(f"{OUTFITS}comments/", {"item_ids": odd}, format="json").data["comments"]

    assert "far apart in formality" in comments[0]["text"]
    assert (set(comments[0]["item_ids"]), comments[0]["is_praise"]) == (set(odd), False)
    assert comments[-1]["text"] == "Missing: shoes."
    assert save(api, odd).status_code == 201


def test_a_piece_is_judged_by_itself_only_for_an_occasion(api, closet):
    shorts = stock(closet, "red gym shorts")

    def list_judged(**more):
        said = api.post(f"{OUTFITS}comments/", {"item_ids": shorts, **more}, format="json")
        return [id for each in said.data["comments"] for id in each["item_ids"]]

    assert (list_judged(), list_judged(occasion="formal")) == ([], shorts)


def test_pieces_that_go_together_get_only_praise(api, closet):
    plain = stock(closet, "red shirt", "black jeans", "tan loafers")
    comments = api.post(f"{OUTFITS}comments/", {"item_ids": plain}, format="json").data["comments"]
    assert {each["is_praise"] for each in comments} == {True}
