"""Importing this lets a route say `<date:on>` or `<change:first>`. A bad value is then a 404."""

from datetime import date

from django.urls import converters, register_converter


class DateConverter:
    regex = r"\d{4}-\d{2}-\d{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


class ChangeConverter(converters.IntConverter):
    """A change number. A longer one would overflow the database's integers."""

    regex = "[0-9]{1,18}"


register_converter(DateConverter, "date")
register_converter(ChangeConverter, "change")
