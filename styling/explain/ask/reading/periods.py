"""Reads a day or a stretch of days out of a question, such as "on Saturday" or "this winter"."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

# Stands where the period stood, to show which words were beside it.
PERIOD_MARK = "thatperiod"

_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?P<month>jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    r"|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)"
)
_DAY = r"(?P<day>\d\d?)(st|nd|rd|th)?"
_YEAR = r"( (?P<year>(19|20)\d\d))?"
_COUNTING = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: number for number, word in enumerate(_COUNTING.split(), start=1)}
_NUMBERS = {"a": 1, "an": 1, "a couple of": 2, "a few": 3, **NUMBER_WORDS}
_AMOUNT = rf"((?P<number>\d{{1,3}}|{'|'.join(_NUMBERS)}) )?(?P<unit>day|week|month|year)s?"
_UNITS = {
    "day": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "month": relativedelta(months=1),
    "year": relativedelta(years=1),
}
# In the north, by the weather services' reckoning.
_FIRST_MONTHS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_SEASON = rf"(?P<season>{'|'.join(_FIRST_MONTHS)}|season)"
_DAYS_AHEAD = {"yesterday": -1, "last night": -1, "tomorrow": 1, "tmrw": 1, "tomorow": 1}
_DAYS_AHEAD |= {"day before yesterday": -2, "night before last": -2, "day after tomorrow": 2}
_VAGUE_DAYS = {"lately": 30, "recently": 30}
_LONG_AGO_DAYS = 90
_ONE_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Period:
    since: date
    until: date

    def __contains__(self, day: date) -> bool:
        return self.since <= day <= self.until


@dataclass(frozen=True, kw_only=True)
class Calendar:
    """`looks_back` says whether "Saturday" is the last one or the next."""

    today: date
    is_southern: bool = False
    looks_back: bool = True


def take_period(words: str, calendar: Calendar) -> tuple[Period | None, str]:
    """The first period in folded text, and the text with `PERIOD_MARK` in its place."""
    # Ahead, an evening is an occasion to dress for.
    hours = "morning|afternoon" + "|evening|night" * calendar.looks_back
    for pattern, read in _FORMS:
        if match := re.search(rf"\b(?P<since>since )?(?:{pattern})( ({hours}))?\b", words):
            try:
                period = read(
                    match, replace(calendar, looks_back=True) if match["since"] else calendar
                )
            except ValueError:  # 31 February
                return None, words
            if period and match["since"]:
                if period.since > calendar.today:
                    return None, words
                period = Period(period.since, calendar.today)
            if period:
                return period, f"{words[: match.start()]}{PERIOD_MARK}{words[match.end() :]}"
    return None, words


def _count(match: re.Match[str]) -> relativedelta:
    number = match["number"] or "a"
    return _UNITS[match["unit"]] * (_NUMBERS.get(number) or int(number))


def _read_date(match: re.Match[str], calendar: Calendar) -> Period:
    today, month = calendar.today, _MONTHS.index(match["month"][:3]) + 1
    day = match.groupdict().get("day")
    asked, now = (month, int(day or 1)), (today.month, today.day if day else 1)
    shift = -(asked > now) if calendar.looks_back else asked < now
    first = date(int(match["year"] or today.year + shift), *asked)
    return Period(first, first if day else first + relativedelta(day=31))


def _read_holiday(match: re.Match[str], calendar: Calendar) -> Period | None:
    """Ahead, it is an occasion to dress for."""
    today, day = calendar.today, (1, 1) if "year" in match[0] else (12, 25)
    last = date(today.year - (day > (today.month, today.day)), *day)
    return Period(last, last) if calendar.looks_back else None


def _read_ago(match: re.Match[str], calendar: Calendar) -> Period:
    """Nobody means one day by "two weeks ago", so it is that whole week, unless they say."""
    day = calendar.today + timedelta(_DAYS_AHEAD.get(match["day"], 0)) - _count(match)
    return _surround(day, unit="day" if match["day"] else match["unit"])


def _surround(day: date, *, unit: str) -> Period:
    monday = day - timedelta(day.weekday())
    firsts = {"day": day, "week": monday, "month": day.replace(day=1), "year": date(day.year, 1, 1)}
    return Period(firsts[unit], firsts[unit] + _UNITS[unit] - _ONE_DAY)


def _read_span(match: re.Match[str], calendar: Calendar) -> Period | None:
    if calendar.looks_back:
        return Period(calendar.today - _count(match), calendar.today)
    day = calendar.today + _count(match)
    return Period(day, day) if re.fullmatch(rf"in {_AMOUNT}", match[0]) else None


def _read_year(match: re.Match[str], calendar: Calendar) -> Period:
    return _surround(date(int(match["year"]), 1, 1), unit="year")


def _read_vague(match: re.Match[str], calendar: Calendar) -> Period:
    days = _VAGUE_DAYS.get(match[0], _LONG_AGO_DAYS)
    return Period(calendar.today - timedelta(days), calendar.today)


def _read_near_day(match: re.Match[str], calendar: Calendar) -> Period:
    day = calendar.today + timedelta(_DAYS_AHEAD.get(match["day"], 0))
    return Period(day, day)


def _read_weekday(match: re.Match[str], calendar: Calendar) -> Period:
    is_weekend, today = match["day"] == "weekend", calendar.today
    weekday = _WEEKDAYS.index("saturday" if is_weekend else match["day"])
    if match["which"] == "last" or (calendar.looks_back and match["which"] != "next"):
        back = (today.weekday() - weekday) % 7
        day = today - timedelta(back + 7 * (match["which"] == "last" and back <= is_weekend))
        return Period(day, day + _ONE_DAY * is_weekend)
    day = today + timedelta((weekday - today.weekday()) % 7 or 7 * (match["which"] == "next"))
    return Period(day, day)


def _read_unit(match: re.Match[str], calendar: Calendar) -> Period:
    shift = _UNITS[match["unit"]] * {"before last": -2, "last": -1, "after next": 2, "next": 1}.get(
        match["which"], 0
    )
    return _surround(calendar.today + shift, unit=match["unit"])


def _read_season(match: re.Match[str], calendar: Calendar) -> Period | None:
    """Of clothes to come, "this winter" says how cold it is and not when."""
    if not calendar.looks_back:
        return None
    today, length = calendar.today, relativedelta(months=3)
    if month := _FIRST_MONTHS.get(match["season"]):
        step, back = relativedelta(years=1), (today.month - month + 6 * calendar.is_southern) % 12
    else:
        step, back = length, today.month % 3
    first = today - relativedelta(months=back, day=1)
    if match["which"] == "last" and today < first + length:
        first -= step
    return Period(first, first + length - _ONE_DAY)


_FORMS: tuple[tuple[str, Callable[[re.Match[str], Calendar], Period | None]], ...] = (
    (rf"{_DAY} (of )?{_MONTH}{_YEAR}", _read_date),
    (rf"{_MONTH} (the )?{_DAY}{_YEAR}", _read_date),
    (rf"(?:(?<=since )|in |during |last ){_MONTH}{_YEAR}", _read_date),
    (r"(?<=since )(christmas|xmas|(the )?new year)|christmas day", _read_holiday),
    (r"(?:(?<=since )|in |during |for )(?P<year>(19|20)\d\d)", _read_year),
    (r"(the )?(?P<unit>week|month|year) (?P<which>before last|after next)", _read_unit),
    (rf"{_AMOUNT} ago( (?P<day>yesterday|today|tomorrow))?", _read_ago),
    (r"lately|recently|(in|for) (ages|a while|a long time|forever|months)", _read_vague),
    (
        rf"((in|for|over|within) (the (last|past) |over |more than )?|the (last|past) "
        rf"|(last|past) (?=\d)){_AMOUNT}",
        _read_span,
    ),
    (
        rf"((?P<which>this|last|next) )?(?P<day>{'|'.join(_WEEKDAYS)}|weekend)",
        _read_weekday,
    ),
    (
        r"(?P<which>this|last|next|(?<=for )the(?= year)|the(?= years))"
        r" (?P<unit>week|month|year)s?",
        _read_unit,
    ),
    # With no word to lead it, "summer" says what the clothes are for.
    (rf"(?:(?<=since )|(?P<which>this|last|all|in|during|over) )(the )?{_SEASON}", _read_season),
    (
        rf"(the )?(?P<day>{'|'.join(_DAYS_AHEAD)}|today|tonight"
        r"|this (morning|afternoon|evening))s?",
        _read_near_day,
    ),
)
