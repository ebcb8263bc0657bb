import re
from io import BytesIO

import pytest
from django.test import Client
from PIL import Image

from accounts.models import Closet
from styling.today.models import Choice, Rejection
from tests.clothes import add
from tests.people import connect, sign_in
from wardrobe.models import Item, Wear
from wardrobe.services.starters import load_demo

WORK = "?occasion=work"


@pytest.fixture
def demo(closet):
    """Without its dresses, so that an outfit always starts with a top."""
    load_demo(closet=closet)
    Item.objects.filter(type="dress").delete()


def get_outfit(pages, query=WORK):
    return list(pages.get(f"/{query}").context["result"].item_ids)


def find_action(response, part):
    return re.search(rf'action="([^"]*{part}[^"]*)"', response.text)[1]


def test_an_empty_closet_offers_the_ways_in(pages):
    assert "Try the demo" in pages.get("/").text


def test_today_shows_each_piece_and_every_citation_leads_to_its_rule(pages, demo):
    response = pages.get(f"/{WORK}")
    assert all(
        f'data-item-id="{id}"' in response.text for id in response.context["result"].item_ids
    )
    links = set(re.findall(r'class="cite" href="([^"#]+)#(R\d+)"', response.text))
    assert len(links) > 3
    assert all(f'id="{anchor}"' in Client().get(path).text for path, anchor in links)
    assert not re.search(r"\[[\w-]+#R\d+\]", response.text)


def test_a_sentence_is_read_and_an_unknown_one_gets_the_five_occasions(pages, demo):
    assert pages.get("/", {"sentence": "Off to yoga"}).context["result"].occasion == "gym"
    text = pages.get("/", {"sentence": "<blorp>"}).text
    assert "not sure" in text
    assert "<blorp>" not in text


@pytest.mark.parametrize("query", ["date=soon", "date=9999-01-01", "sentence=%00"])
def test_a_bad_query_returns_to_today_with_a_message(pages, demo, query):
    response = pages.get(f"/?{query}", follow=True)
    assert response.redirect_chain == [("/", 302)]
    assert 'data-level="error"' in response.text


def test_rejecting_shows_what_changed_keeps_the_rest_and_can_be_undone(pages, demo):
    top, *rest = before = get_outfit(pages)

    response = pages.post(f"/today/{top}/reject/{WORK}", {"reason": "uncomfortable"}, follow=True)

    after = get_outfit(pages)
    assert top not in after
    assert rest[0] in after
    assert response.context["went_out"][0] == Item.objects.get(uid=top).name
    pages.post(find_action(response, "/today/undo/"))
    assert get_outfit(pages) == before
    assert not Rejection.objects.exists()


def test_rejections_add_up_for_one_occasion_until_starting_over(pages, demo):
    before, dinner, rejected = get_outfit(pages), get_outfit(pages, "?occasion=dinner"), set()
    for _ in range(3):
        rejected.add(top := get_outfit(pages)[0])
        pages.post(f"/today/{top}/reject/{WORK}")
        assert rejected.isdisjoint(get_outfit(pages))
    assert get_outfit(pages, "?occasion=dinner") == dinner

    pages.post(f"/today/start-over/{WORK}")
    assert get_outfit(pages) == before


def test_a_permanent_rejection_outlasts_starting_over_until_it_is_lifted(pages, demo):
    top = get_outfit(pages)[0]
    pages.post(f"/today/{top}/reject/{WORK}", {"permanent": "on"})
    pages.post(f"/today/start-over/{WORK}")
    assert top not in get_outfit(pages)

    pages.post(find_action(pages.get("/profile/taste/"), "/allow/"))
    assert top in get_outfit(pages)


def test_the_laundry_as_a_reason_offers_to_mark_it_so(pages, demo):
    top = get_outfit(pages)[0]
    response = pages.post(f"/today/{top}/reject/{WORK}", {"reason": "in_the_laundry"}, follow=True)
    assert find_action(response, "/availability/") == f"/closet/{top}/availability/"


def test_swapping_changes_one_piece_and_does_not_just_go_back_and_forth(pages, demo):
    seen, rest = [], get_outfit(pages)[1:]
    for _ in range(4):
        seen.append(get_outfit(pages)[0])
        pages.post(f"/today/{seen[-1]}/swap/{WORK}")
        assert get_outfit(pages)[1:] == rest
    assert len(set(seen)) >= 3


def test_the_only_dress_is_swapped_for_separates(pages, demo, closet):
    dress = str(add(closet, "Teal dress").uid)
    assert dress in get_outfit(pages, "?occasion=dinner")
    response = pages.post(f"/today/{dress}/swap/?occasion=dinner", follow=True)
    assert [worn.slot for worn in response.context["result"].outfit[:2]] == ["upper", "lower"]


def test_a_chosen_outfit_stands_with_a_note_when_one_of_its_pieces_is_gone(pages, demo):
    other = [worn.piece.id for worn in pages.get(f"/{WORK}").context["result"].alternatives[0]]
    pages.post(f"/today/choose/{WORK}", {"item": other})
    assert get_outfit(pages) == other

    pages.post(f"/closet/{other[0]}/availability/", {"availability": "loaned_out"})
    assert get_outfit(pages) == other
    assert ": on loan." in pages.get(f"/{WORK}").text


def test_wearing_records_once_keeps_the_outfit_and_can_be_undone(pages, demo, closet):
    outfit = get_outfit(pages)
    for _ in range(2):
        response = pages.post(f"/today/wear/{WORK}", {"item": outfit}, follow=True)

    wear = Wear.objects.get()
    assert (wear.date, wear.occasion, wear.items.count()) == (
        closet.profile.today,
        "work",
        len(outfit),
    )
    assert "You are wearing this" in response.text
    assert get_outfit(pages) == outfit
    pages.post(f"/today/unwear/{WORK}")
    assert not Wear.objects.exists()


def test_picked_weather_lasts_for_the_day(pages, demo):
    pages.post("/today/weather/", {"pick": "freezing"})
    assert "coat" in [worn.slot for worn in pages.get(f"/{WORK}").context["result"].outfit]
    pages.post("/today/weather/")
    assert pages.get("/").context["result"].needs_weather_pick


def test_an_outfit_built_around_shorts_has_no_second_bottom(pages, demo, closet):
    shorts = str(add(closet, "Red shorts").uid)
    outfit = pages.get(f"/?occasion=casual&pin={shorts}").context["result"].outfit
    assert [worn.piece.id for worn in outfit if worn.slot in ("lower", "one_piece")] == [shorts]


def test_why_not_names_the_rule(pages, api, demo, closet):
    joggers = add(closet, "Grey joggers", tags=["gym"])
    assert "wardrobe R1" in pages.get(f"/why-not/{WORK}&item={joggers.uid}", follow=True).text
    answer = api.get(f"/api/v1/today/why-not/{WORK}&item_id={joggers.uid}").json()
    assert (answer["rule"], answer["lost_by"]) == ("wardrobe-filtering-rules#R1", None)


def test_one_tap_tags_the_nearest_owned_piece(pages, closet):
    for name in ("White shirt", "Blue jeans", "Brown loafers"):
        add(closet, name)
    response = pages.get(f"/{WORK}")
    assert response.context["result"].gaps == ("bottom",)
    pages.post(find_action(response, "/tag/"), {"tag": "work"})
    assert pages.get(f"/{WORK}").context["result"].gaps == ()


def test_the_office_and_then_the_gym_get_an_outfit_each(api, demo, closet):
    for title, time in (
        ("Zork", None),
        ("Gym", "18:00"),
        ("Office", "09:00"),
        ("Standup", "10:00"),
    ):
        event = {"title": title, "date": str(closet.profile.today), "time": time}
        assert api.post("/api/v1/events/", event).status_code == 201

    today = api.get("/api/v1/today/").json()

    assert [each["occasion"] for each in today["engagements"]] == ["work", "gym"]
    assert today["event"]["title"] == "Office"
    later = api.get("/api/v1/today/", {"event": today["engagements"][1]["event_id"]}).json()
    assert all("gym" in item["tags"] for item in later["recommendation"])


def test_the_api_reads_today_with_a_read_only_token_and_changes_nothing(closet, demo, pages):
    reader = connect(closet, read_only=True)
    last_change = Closet.objects.get().last_change
    today = reader.get("/api/v1/today/").json()

    assert reader.get("/api/v1/today/").json() == today
    assert [item["id"] for item in today["recommendation"]] == get_outfit(pages, "")
    assert Closet.objects.get().last_change == last_change
    assert reader.post("/api/v1/today/wear/").status_code == 403


@pytest.mark.parametrize("has_clothes", [True, False])
def test_the_flat_lay_is_a_picture_that_needs_its_signature(api, closet, client, has_clothes):
    if has_clothes:
        load_demo(closet=closet)
    url = api.get("/api/v1/today/").json()["image_url"]
    picture = Image.open(BytesIO(client.get(url).content))
    assert (picture.getcolors(1) is None) == has_clothes
    assert client.get(url.replace(f"/{closet.pk}/", f"/{closet.pk + 1}/")).status_code == 404


def test_the_api_swaps_rejects_and_wears_the_same_outfit_as_the_page(api, pages, demo):
    def call(action, **body):
        return api.post(f"/api/v1/today/{action}/{WORK}", body).json()

    top = get_outfit(pages)[0]
    other = api.get(f"/api/v1/today/swaps/{WORK}&item_id={top}").json()["results"][1]["item"]["id"]
    assert call("swap", item_id=top, for_id=other)["recommendation"][0]["id"] == other
    assert call("reject", item_id=other, reason="too formal")["changes"]["removed"][0] == other
    worn = call("wear")
    assert worn["is_worn"]
    assert [item["id"] for item in worn["recommendation"]] == get_outfit(pages)


def test_someone_else_s_things_are_out_of_reach(pages, demo, stranger):
    top = get_outfit(pages)[0]
    pages.post(f"/today/{top}/reject/{WORK}", {"permanent": "on"})
    theirs = sign_in(stranger)

    assert theirs.get(f"/today/{top}/").status_code == 404
    assert theirs.post(f"/today/{top}/reject/").status_code == 404
    assert theirs.post(f"/today/undo/{Choice.objects.get().uid}/").status_code == 404
    assert theirs.post(f"/profile/taste/{Rejection.objects.get().uid}/allow/").status_code == 404
    theirs.post("/today/wear/", {"item": [top]})
    theirs.post("/today/choose/", {"item": [top]})
    assert (Wear.objects.count(), Choice.objects.count()) == (0, 1)
