from datetime import date

import pytest

from styling.explain.ask.reading.periods import Calendar, Period, take_period

WEDNESDAY = date(2026, 2, 11)


@pytest.mark.parametrize(
    ("words", "since", "until", "calendar"),
    [
        ("yesterday", "2026-02-10", "2026-02-10", {}),
        ("the day before yesterday", "2026-02-09", "2026-02-09", {}),
        ("the day after tomorrow", "2026-02-13", "2026-02-13", {"looks_back": False}),
        ("in two days", "2026-02-13", "2026-02-13", {"looks_back": False}),
        ("the week before last", "2026-01-26", "2026-02-01", {}),
        ("a week ago yesterday", "2026-02-03", "2026-02-03", {}),
        ("in 2025", "2025-01-01", "2025-12-31", {}),
        ("on saturday", "2026-02-07", "2026-02-07", {}),
        ("on saturday", "2026-02-14", "2026-02-14", {"looks_back": False}),
        ("last wednesday", "2026-02-04", "2026-02-04", {}),
        ("next wednesday", "2026-02-18", "2026-02-18", {"looks_back": False}),
        ("last weekend", "2026-02-07", "2026-02-08", {}),
        ("last weekend", "2026-01-31", "2026-02-01", {"today": date(2026, 2, 8)}),
        ("last week", "2026-02-02", "2026-02-08", {}),
        ("last month", "2026-01-01", "2026-01-31", {}),
        ("in the past 3 weeks", "2026-01-21", "2026-02-11", {}),
        ("3 days ago", "2026-02-08", "2026-02-08", {}),
        ("eleven days ago", "2026-01-31", "2026-01-31", {}),
        ("2 weeks ago", "2026-01-26", "2026-02-01", {}),
        ("in march", "2025-03-01", "2025-03-31", {}),
        ("march 3rd", "2026-03-03", "2026-03-03", {"looks_back": False}),
        ("since 14 dec", "2025-12-14", "2026-02-11", {}),
        ("since 14 dec", "2025-12-14", "2026-02-11", {"looks_back": False}),
        ("since christmas", "2025-12-25", "2026-02-11", {}),
        ("this winter", "2025-12-01", "2026-02-28", {}),
        ("last winter", "2024-12-01", "2025-02-28", {}),
        ("last summer", "2025-06-01", "2025-08-31", {}),
        ("this summer", "2025-12-01", "2026-02-28", {"is_southern": True}),
        ("this season", "2025-12-01", "2026-02-28", {}),
    ],
)
def test_a_period_is_read(words, since, until, calendar):
    period, _rest = take_period(words, Calendar(**{"today": WEDNESDAY} | calendar))
    assert period == Period(date.fromisoformat(since), date.fromisoformat(until))


@pytest.mark.parametrize(
    "words", ["31 february", "may i wear it", "for 99999 years", "since tomorrow", "summer clothes"]
)
def test_what_is_no_period_stays_in_the_question(words):
    assert take_period(words, Calendar(today=WEDNESDAY)) == (None, words)
