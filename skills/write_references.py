"""Writes the parts of the Agent Skill that repeat the registry and the vocabulary: `make skill`."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from styling.engine.edge.validation import YIELDING_WORDS
from styling.engine.packs import PACKS, RULES, list_rules
from styling.engine.verdict import Pack
from styling.engine.wishes import index_set_wishes
from wardrobe.vocabulary import terms
from wardrobe.vocabulary.lookup import (
    Color,
    Kind,
    can_be_filed_under,
    load_demands,
    load_shipped_vocabulary,
)
from wardrobe.vocabulary.situations import Situation, split_need
from wardrobe.vocabulary.terms import ItemType, fold
from wardrobe.vocabulary.traits import read_trait_file

SKILL = Path(__file__).parent / "wearly-styling-agent"
NOTICE = "<!-- Written by `make skill` from Wearly's rules and vocabulary. Do not edit. -->"


def render_files() -> dict[str, str]:
    """Each generated file's text, by its path within the skill."""
    references = {f"references/{pack.id}.md": _render_pack(pack) for pack in PACKS}
    references["references/situations.md"] = _render_situations()
    return references | {"assets/registry.json": _render_registry()}


def list_stale_files(skill: Path) -> list[str]:
    """Those that are missing, out of date, or left over from a pack that is gone."""
    wanted = render_files()
    paths = [*skill.glob("references/*"), *skill.glob("assets/registry.json")]
    found = {path.relative_to(skill).as_posix(): path.read_text("utf-8") for path in paths}
    return sorted(name for name in wanted | found if wanted.get(name) != found.get(name))


def write_files(skill: Path) -> None:
    wanted = render_files()
    for name in list_stale_files(skill):
        if name in wanted:
            (skill / name).write_text(wanted[name], "utf-8")
        else:
            (skill / name).unlink()


def _render_pack(pack: Pack) -> str:
    rules = (
        f"## R{rule.number}. {rule.title}\n\n{rule.explanation} `[{rule.id}]`"
        for rule in list_rules(pack)
    )
    basis = f"What these rest on: {pack.rests_on}"
    sources = [f"- [{each.title}]({each.url}). {each.supports}" for each in pack.sources]
    ending = ("## Sources", "\n".join(sources)) if sources else ()
    parts = (NOTICE, f"# {pack.title}", pack.introduction, basis, *rules, *ending)
    return "\n\n".join(parts) + "\n"


def _render_situations() -> str:
    introduction = (
        "The customs are those of Britain and the US, and the person's own come first. Any name "
        "can be a `calendar_event`'s `type`. In the last column, `+` means and."
    )
    header = "| Name | Occasion | Formality | Setting | Why | Needs | Never |\n" + "|---" * 7 + "|"
    rows = map(_render_situation, load_shipped_vocabulary().situations)
    return "\n\n".join((NOTICE, "# Situations", introduction, "\n".join((header, *rows)))) + "\n"


def _render_situation(situation: Situation) -> str:
    needs = (
        need.label + (f" (if the closet is {need.condition})" if need.condition else "")
        for need in map(split_need, situation.needs)
    )
    cells = (
        *(situation.name, situation.occasion, situation.formality, situation.setting),
        *(situation.why, ", ".join(needs), ", ".join(situation.never)),
    )
    return f"| {' | '.join(cell.replace(' | ', ', ') for cell in cells)} |"


def _render_registry() -> str:
    """What the validator cannot import, with an entry to a line so that a change reads well."""
    parts = []
    for name, table in _build_registry().items():
        entries = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in table.items())
        parts.append(f'"{name}": {{\n' + ",\n".join(entries) + "\n}")
    return "{\n" + ",\n".join(parts) + "\n}\n"


def _build_registry() -> dict[str, dict[str, Any]]:
    vocabulary, traits = load_shipped_vocabulary(), read_trait_file()
    closed_sets = {
        "occasion": terms.Occasion,
        "type": ItemType,
        "slot": terms.Slot,
        "formality": terms.Formality,
        "pattern": terms.Pattern,
        "fit": terms.Fit,
        "sleeve": terms.Sleeve,
        "neckline": terms.Neckline,
        "hem": terms.Hem,
    }
    return {
        "rules": {rule.id: rule.title for rule in RULES},
        "terms": {name: list(values) for name, values in closed_sets.items()},
        "synonyms": terms.SYNONYMS,
        "plain_kinds": {type: vocabulary.infer_kind(name="", type=type).name for type in ItemType},
        "kinds": {kind.name: _write_kind(kind) for kind in vocabulary.kinds},
        "kind_words": {
            word: kind.name
            for word in _list_words(vocabulary.kinds)
            if (kind := vocabulary.find_kind(word))
        },
        "color_words": {
            word: color.own_traits
            for word in _list_words(vocabulary.colors)
            if (color := vocabulary.find_color(word))
        },
        "traits": traits["trait"],
        "cuts": traits["cut"],
        "scales": {name: traits[name] for name in ("formality", "warmth")},
        "situations": {
            fold(each.name): {key: getattr(each, key) for key in ("formality", "never", "allows")}
            for each in vocabulary.situations
        },
        "set_wishes": {phrase: wish.never for phrase, wish in index_set_wishes().items()},
        "wish_words": dict(load_demands().words),
        "code": {"yielding_words": sorted(YIELDING_WORDS)},
    }


def _write_kind(kind: Kind) -> dict[str, Any]:
    names = ("name", "slot", "formality", "warmth", "sleeve", "neckline", "hem", "traits")
    return {
        **{name: value for name in names if (value := getattr(kind, name)) is not None},
        "waterproof": kind.waterproof,
        "filed_under": [type for type in ItemType if can_be_filed_under(kind, type)],
    }


def _list_words(entries: Iterable[Kind | Color]) -> list[str]:
    return sorted({fold(word) for each in entries for word in (each.name, *each.synonyms)})


if __name__ == "__main__":
    write_files(SKILL)
