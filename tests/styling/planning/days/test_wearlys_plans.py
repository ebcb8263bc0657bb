"""What Wearly planned, it keeps right by itself."""

from styling.planning.services.keeping import keep_plans, list_closets_with_plans
from tests.days import FRIDAY, MONDAY, SATURDAY, THURSDAY, TUESDAY, WEDNESDAY, move_to


def list_week(me):
    return [day["outfits"][0] for day in me.read("plan/")["days"]]


def find_top(me, outfit):
    return (me.find(outfit["item_ids"], "dress") or me.find(outfit["item_ids"], "top"))[0]


def test_a_fresh_plan_has_no_notes_and_is_not_called_the_person_s(me):
    me.send("plan/")
    assert {(each["state"], *each["notes"]) for each in list_week(me)} == {("planned",)}
    assert "as planned" in me.today()["summary"]
    assert "You chose" not in " ".join(me.today()["reasoning"])


def test_pieces_in_the_laundry_are_replaced_without_a_repeat_and_named_truly(me):
    me.send("plan/")
    before = list_week(me)
    dirty = list(dict.fromkeys(find_top(me, each) for each in before))[:4]
    me.send("laundry/put-in/", item_ids=dirty)
    after = list_week(me)
    assert len({frozenset(each["item_ids"]) for each in after}) == 7
    for was, now in zip(before, after, strict=True):
        gone = set(was["item_ids"]) - set(now["item_ids"])
        assert gone == set(was["item_ids"]) & set(dirty)
        told = [note for note in now["notes"] if not note.startswith("Wearly has")]
        assert told == [f"{name}: in the laundry." for name in me.name(gone)]
    me.send("laundry/take-out/", item_ids=dirty)
    assert list_week(me) == [
        e | {"image_url": n["image_url"]} for e, n in zip(before, list_week(me), strict=True)
    ]


def test_a_deleted_piece_is_the_one_that_is_named(me):
    me.send("plan/")
    before = me.outfit(SATURDAY)
    (lower,) = me.find(before["item_ids"], "bottom")
    me.send(f"items/{lower}/", "delete")
    after = me.outfit(SATURDAY)
    assert set(before["item_ids"]) - set(after["item_ids"]) == {lower}
    assert (
        after["notes"][0] == f"A piece that was planned has been deleted: {me.name([lower]).pop()}."
    )
    assert not any(
        name in " ".join(after["notes"]) for name in me.name(set(before["item_ids"]) - {lower})
    )


def test_higher_coverage_takes_the_shorts_out_of_a_plan(me):
    me.forecast(31)
    me.send("plan/")
    before = me.outfit(SATURDAY)
    me.send("profile/", "patch", modesty_preference="high")
    after = me.today(date=SATURDAY)
    hems = {item["hem"] for item in after["recommendation"] if item["type"] in ("bottom", "dress")}
    assert set(before["item_ids"]) - set(after["item_ids"])
    assert hems.isdisjoint({"mini", "above_knee", "knee"})
    assert any("modesty" in note for note in after["notes"])


def test_a_day_that_turns_freezing_gets_a_coat_and_can_be_had_back(me, pages):
    me.forecast(24)
    me.send("plan/")
    before = me.outfit(SATURDAY)
    me.forecast(-4)
    after = me.today(date=SATURDAY)
    assert "coat" in {each["slot"] for each in after["worn"]}
    assert (after["gaps"], after["planned_ids"]) == ([], before["item_ids"])
    assert "The day calls for a coat for the weather." in after["notes"]
    assert all(f'name="item" value="{id}"' in pages.get("/plan/").text for id in before["item_ids"])

    kept = me.send(f"today/choose/?date={SATURDAY}", item_ids=after["planned_ids"])
    assert (kept["state"], me.outfit(SATURDAY)["item_ids"]) == ("chosen", before["item_ids"])
    assert "This outfit lacks outerwear" in " ".join(kept["reasoning"])
    assert "none is ready" not in " ".join(kept["reasoning"])


def test_a_new_meeting_makes_the_same_outfit_smarter(me):
    me.send("plan/")
    before = me.outfit(THURSDAY)
    me.add_event("Job interview", THURSDAY, "10:00")
    after = me.outfit(THURSDAY)
    assert (after["key"], after["state"], after["title"]) == (
        before["key"],
        "planned",
        "Job interview",
    )
    assert after["notes"]
    assert me.today(date=THURSDAY)["missing"] == []


def test_an_outfit_whose_event_has_gone_is_set_aside_and_comes_back_with_it(me):
    event = me.add_event("Gym", TUESDAY, "18:00")
    me.send("plan/")
    before = me.outfits(TUESDAY)[0]["item_ids"]
    me.send(event, "delete")
    assert me.day(TUESDAY)["notes"] == ["“Gym” is no longer on, so its outfit is set aside."]
    me.add_event("Gym", TUESDAY, "19:00")
    assert (me.outfits(TUESDAY)[0]["item_ids"], me.day(TUESDAY)["notes"]) == (before, [])


def test_a_day_is_remembered_as_it_was_last_shown(me, closet, monkeypatch):
    me.send("plan/")
    top = find_top(me, me.outfit(MONDAY))
    me.send(f"items/{top}/", "patch", availability="loaned_out")
    shown = me.outfit(MONDAY)["item_ids"]
    for each in list_closets_with_plans():
        keep_plans(closet=each)
    move_to(monkeypatch, TUESDAY)
    me.send(f"items/{top}/", "patch", availability="available")
    me.send(f"items/{shown[0]}/", "patch", availability="retired")
    me.add_event("Funeral", MONDAY)
    me.send("plan/", start=MONDAY, again=True)
    assert (me.outfit(MONDAY)["item_ids"], me.outfit(MONDAY)["notes"]) == (shown, [])


def test_reading_a_mended_week_changes_nothing(me):
    me.send("plan/")
    me.forecast(-4)
    cursor = me.read("sync/changes/", limit=500)["cursor"]
    for path in ("plan/", "today/", "sync/outlook/"):
        me.read(path)
    assert me.read("sync/changes/", cursor=cursor)["records"] == []


def test_a_wash_is_asked_for_where_nothing_clean_would_do(me, pages):
    me.send("profile/", "patch", tracks_laundry=True, wash_day="sunday")
    me.add_event("Gala", THURSDAY, "19:00")
    gown = find_top(me, me.today(date=THURSDAY))
    dresses = [each["id"] for each in me.read("items/", type="dress")["results"]]
    me.send("laundry/put-in/", item_ids=dresses)
    (washing,) = me.read("plan/")["washing"]
    assert (washing["date"], washing["item_ids"]) == (str(THURSDAY), [gown])
    assert washing["text"].endswith(" by Thursday, for “Gala”.")
    assert all(washing["text"] in pages.get(path).text for path in ("/", "/plan/", "/laundry/"))


def test_a_wash_is_asked_for_a_locked_outfit_and_not_for_a_plan_with_a_stand_in(me):
    me.send("plan/")
    tops = [find_top(me, me.outfit(on)) for on in (WEDNESDAY, FRIDAY)]
    me.send("plan/lock/", date=FRIDAY, is_locked=True)
    me.send("laundry/put-in/", item_ids=tops)
    assert [(e["date"], e["item_ids"]) for e in me.read("plan/")["washing"]] == [
        (str(FRIDAY), tops[1:])
    ]
