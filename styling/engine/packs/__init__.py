"""The wording of every rule, one module to a pack. `rules` holds the code that applies them."""

from styling.engine.packs import (
    color,
    filtering,
    fit,
    history,
    occasion,
    privacy,
    shopping,
    weather,
)
from styling.engine.verdict import Pack, Rule

# Defining a rule in its pack's module is all that it takes to register it.
RULES: tuple[Rule, ...] = tuple(
    value
    for module in (occasion, weather, filtering, fit, color, history, shopping, privacy)
    for value in vars(module).values()
    if isinstance(value, Rule)
)
PACKS: tuple[Pack, ...] = tuple(dict.fromkeys(rule.pack for rule in RULES))

find_rule = {rule.id: rule for rule in RULES}.get
find_pack = {pack.id: pack for pack in PACKS}.get


def list_rules(pack: Pack) -> tuple[Rule, ...]:
    return tuple(rule for rule in RULES if rule.pack == pack)
