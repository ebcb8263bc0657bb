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

_RULES_BY_ID = {rule.id: rule for rule in RULES}


def find_rule(rule_id: str) -> Rule | None:
    return _RULES_BY_ID.get(rule_id)


def find_pack(pack_id: str) -> Pack | None:
    return next((pack for pack in PACKS if pack.id == pack_id), None)


def list_rules(pack: Pack) -> tuple[Rule, ...]:
    return tuple(rule for rule in RULES if rule.pack == pack)
