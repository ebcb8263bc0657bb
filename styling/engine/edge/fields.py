"""Reads typed values out of JSON, with errors that name the field."""

import datetime
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from typing import Any, TypeVar

from wardrobe.vocabulary.terms import Term

_Term = TypeVar("_Term", bound=Term)

MAX_TEXT_LENGTH = 2_000
# An invitation's notes carry a meeting's links and small print.
MAX_NOTES_LENGTH = 10_000
MAX_LIST_LENGTH = 500
MAX_ENTRY_LENGTH = 500


class InvalidRequestError(ValueError):
    """`field` is a path such as `weather.temp_f`."""

    def __init__(self, field: str, problem: str) -> None:
        super().__init__(f"{field}: {problem}")
        self.field = field
        self.problem = problem


class Value:
    """One JSON value and its path. Null, an empty string and an absent field read the same."""

    def __init__(self, data: Any, path: str = "") -> None:
        self.data = None if data == "" else data
        self.path = path

    def __bool__(self) -> bool:
        return self.data is not None

    def __getitem__(self, name: str) -> "Value":
        return Value(self.read_object().get(name), f"{self.path}.{name}" if self.path else name)

    def refuse(self, problem: str) -> InvalidRequestError:
        return InvalidRequestError(self.path or "request", problem)

    def require(self) -> "Value":
        if not self:
            raise self.refuse("This field is required.")
        return self

    def read_object(self) -> Mapping[str, Any]:
        if self and not isinstance(self.data, Mapping):
            raise self.refuse("Expected an object.")
        return self.data or {}

    def allow_only(self, names: Collection[str]) -> "Value":
        for name in self.read_object():
            if name not in names:
                close = get_close_matches(name, names, n=1)
                raise self[name].refuse(
                    f"Unknown field. Did you mean “{close[0]}”?" if close else "Unknown field."
                )
        return self

    def check_sizes(self, *, most: int = MAX_TEXT_LENGTH) -> "Value":
        """A result repeats what it was asked, so no part of that may be of any length."""
        if isinstance(self.data, str) and len(self.data) > most:
            raise self.refuse(f"This can be {most:,} characters at most.")
        if isinstance(self.data, list):
            if len(self.data) > MAX_LIST_LENGTH:
                raise self.refuse(f"This can have {MAX_LIST_LENGTH:,} entries at most.")
            for each in self.read_list():
                each.check_sizes(most=MAX_ENTRY_LENGTH)
        if isinstance(self.data, Mapping):
            for name in self.data:
                self[name].check_sizes(most=MAX_NOTES_LENGTH if name == "notes" else most)
        return self

    def read_list(self) -> Iterator["Value"]:
        if self and not isinstance(self.data, list):
            raise self.refuse("Expected a list.")
        return (Value(each, f"{self.path}[{index}]") for index, each in enumerate(self.data or ()))

    def read_text(self) -> str:
        """Whole numbers pass too, because ids are often written as such."""
        if self and type(self.data) not in (str, int):
            raise self.refuse("Expected text.")
        return str(self.data).strip() if self else ""

    def read_texts(self) -> tuple[str, ...]:
        values = [self] if isinstance(self.data, str) else self.read_list()
        return tuple(filter(None, (each.read_text() for each in values)))

    def read_number(self, *, low: float, high: float) -> float | None:
        number: float | None = self.data
        if number is not None and (type(number) not in (int, float) or not low <= number <= high):
            raise self.refuse(f"Expected a number from {low:g} to {high:g}.")
        return number

    def read_flag(self) -> bool | None:
        if self.data is None or isinstance(self.data, bool):
            return self.data
        raise self.refuse("Expected true or false.")

    def find_term(self, terms: type[_Term]) -> _Term | None:
        return terms.recognize(self.read_text())

    def read_term(self, terms: type[_Term]) -> _Term | None:
        return self.require_term(terms) if self else None

    def require_term(self, terms: type[_Term]) -> _Term:
        if (term := self.require().find_term(terms)) is None:
            raise self.refuse(f"“{self.data}” is not one of {', '.join(terms)}.")
        return term

    def read_date(self) -> datetime.date | None:
        text = self.read_text()
        try:
            return datetime.datetime.fromisoformat(text).date() if text else None
        except ValueError:
            raise self.refuse(f"“{text}” is not a date in the form YYYY-MM-DD.") from None

    def read_time(self) -> datetime.time | None:
        if not (text := self.read_text()):
            return None
        for form in ("%H:%M", "%H:%M:%S", "%I:%M%p", "%I%p"):
            try:
                # Only the clock time is kept, so no zone is involved.
                return datetime.datetime.strptime(text.replace(" ", ""), form).time()  # noqa: DTZ007
            except ValueError:
                continue
        raise self.refuse(f"“{text}” is not a time in the form HH:MM.")
