"""Writes money in a template."""

from decimal import Decimal

from django import template
from django.utils.formats import number_format

register = template.Library()

# The signs that mean one currency everywhere. A dollar sign does not.
_SIGNS = {"EUR": "€", "GBP": "£", "INR": "₹", "KRW": "₩", "USD": "US$"}


@register.filter
def money(amount: Decimal, currency: str) -> str:
    number = number_format(amount, decimal_pos=2 if amount % 1 else 0, force_grouping=True)
    return _SIGNS[currency] + number if currency in _SIGNS else f"{number}\xa0{currency}".strip()
