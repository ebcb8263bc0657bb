import pytest

from lab.evaluation.days import list_sets, mark, read_days


def test_the_open_cases_are_dressed_well(shared):
    marks = mark(read_days(shared / "dressing" / "open-cases.jsonl"))
    assert marks["days"] == 50
    assert marks["with_alternatives"] >= 48


@pytest.mark.parametrize("cases", list_sets(), ids=lambda cases: cases.parent.name)
def test_days_that_were_mended_stay_mended(cases):
    marks = mark(read_days(cases))
    assert marks["days"] == 150
    assert marks["with_alternatives"] >= 140
    assert marks["not_sure"] <= 2


def test_an_outfit_is_marked_down_for_what_it_lacks_and_for_what_is_banned():
    day = next(each for each in read_days(list_sets()[0]) if "sporty" in each.case["never"])
    sporty = next(id for id, item in day.closet.items() if "sporty" in item["is"])
    faults = list(day.list_faults([sporty]))
    assert any(each.startswith("lacks") for each in faults)
    assert any("sporty" in each for each in faults)
