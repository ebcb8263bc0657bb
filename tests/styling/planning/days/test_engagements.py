"""The fewest outfits that cover what is on."""

import pytest

from tests.days import MONDAY, SATURDAY, TUESDAY


@pytest.mark.parametrize(
    ("on", "events", "titles"),
    [
        (TUESDAY, [("Dentist", "08:00")], ["Work"]),
        (TUESDAY, [("Lunch", "12:30", "13:30")], ["Work"]),
        (TUESDAY, [("Lunch",), ("Dentist",), ("Laundry", "19:00")], ["Work"]),
        (TUESDAY, [("Mum's birthday",), ("Tom's 40th birthday",), ("Anniversary",)], ["Work"]),
        (TUESDAY, [("Standup", "09:00"), ("Board meeting", "14:00")], ["Board meeting"]),
        (TUESDAY, [("Standup", "09:00"), ("Casual Friday",)], ["Casual Friday"]),
        (TUESDAY, [("Standup", "09:00"), ("Funeral", "11:00")], ["Funeral"]),
        (TUESDAY, [("Standup", "09:00"), ("Wedding", "14:00")], ["Standup", "Wedding"]),
        (TUESDAY, [("Annual leave",)], ["Annual leave"]),
        (TUESDAY, [("Priya on holiday",), ("Tom OOO",), ("Half term",)], ["Work"]),
        (TUESDAY, [("Mother’s Day",), ("Father's Day",), ("School holidays",)], ["Work"]),
        (TUESDAY, [("I'm on holiday",)], ["I'm on holiday"]),
        (TUESDAY, [("OOO",)], ["OOO"]),
        (TUESDAY, [("Concert",)], ["Concert", "Work"]),
        (TUESDAY, [("Cinema",), ("Pub quiz",)], ["Cinema", "Work"]),
        (TUESDAY, [("Car service", "08:00", "17:00")], ["Work"]),
        (TUESDAY, [("Drinks", "00:30", "02:00")], ["Drinks", "Work"]),
        (TUESDAY, [("Shopping", "10:00", "16:00")], ["Shopping"]),
        (TUESDAY, [("Run", "07:00"), ("Swimming", "18:00")], ["Run", "Swimming", "Work"]),
        (TUESDAY, [("Pub", "18:00"), ("Dinner", "20:00")], ["Dinner", "Work"]),
        (TUESDAY, [("WFH",), ("Dentist", "15:00")], ["WFH", "Dentist"]),
        (SATURDAY, [("Call the plumber", "10:00"), ("Laundry", "11:00")], ["Casual"]),
        (SATURDAY, [("Brunch", "11:00"), ("Cinema", "20:00")], ["Brunch"]),
        (SATURDAY, [("Hike", "09:00"), ("Coffee", "15:00")], ["Hike"]),
    ],
)
def test_a_day_gets_the_fewest_outfits_that_cover_it(me, on, events, titles):
    for title, *hours in events:
        me.add_event(title, on, *hours)
    assert [each["title"] for each in me.outfits(on)] == titles


def test_today_says_what_else_the_outfit_does_for(me, pages):
    me.add_event("Dentist", MONDAY, "08:00")
    assert "Dentist" in pages.get("/").text
    assert me.today()["event"]["type"] == "work"


@pytest.mark.parametrize("hours", [("09:00", "17:30"), ("09:00", "09:15")])
def test_a_day_at_the_office_is_dressed_for_the_afternoon_s_cold_rain(me, hours):
    me.add_event("Office", MONDAY, *hours)
    assert not me.find(me.today()["item_ids"], "outerwear")
    me.forecast(
        lambda hour: 18 if hour < 14 else 6,
        precipitation_probability=lambda hour: 0 if hour < 14 else 90,
        weather_code=lambda hour: 0 if hour < 14 else 63,
    )
    assert "coat" in {each["slot"] for each in me.today()["worn"]}


@pytest.mark.parametrize("is_planned", [False, True])
def test_one_change_carries_the_day_s_outfit_into_the_evening(me, is_planned):
    me.add_event("Dinner with Sam", MONDAY, "19:30")
    me.send("profile/", "patch", tracks_laundry=True)
    if is_planned:
        assert me.send("plan/")["days"][0]["carrying"]
    evening = me.today()
    day = me.today(occasion="work")
    added = me.name(set(evening["item_ids"]) - set(day["item_ids"]))
    assert day["carrying"] == evening["carrying"]
    assert day["carrying"].startswith("No need to change for “Dinner with Sam”.")
    assert added
    assert all(name in day["carrying"] for name in added)
    me.send("today/wear/?occasion=work")
    assert (me.today()["carrying"], me.today()["notes"]) == (day["carrying"], [])


def test_a_gala_is_a_change_of_clothes(me):
    me.add_event("Gala", MONDAY, "19:30")
    assert me.today()["carrying"] is None
