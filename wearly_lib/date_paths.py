"""Importing this lets a route say `<date:on>`. A date that does not exist is then a 404."""

from datetime import date

from django.urls import register_converter


class DateConverter:
    regex = r"\d{4}-\d{2}-\d{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


register_converter(DateConverter, "date")
