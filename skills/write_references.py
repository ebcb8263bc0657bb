"""Writes the parts of the Agent Skill that repeat the registry and the vocabulary: `make skill`."""

import json
from pathlib import Path

from styling.engine.packs import PACKS, RULES, list_rules
from styling.engine.verdict import Pack
from wardrobe.vocabulary.lookup import PLAIN_KINDS, load_shipped_vocabulary
from wardrobe.vocabulary.terms import fold

SKILL = Path(__file__).parent / "wearly-styling-agent"


def render_files() -> dict[str, str]:
    """Each generated file's text, by its path within the skill."""
    references = {f"references/{pack.id}.md": _render_pack(pack) for pack in PACKS}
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
    notice = "<!-- Written by `make skill` from Wearly's rule registry. Do not edit. -->"
    basis = f"What these rest on: {pack.rests_on}"
    sources = [f"- [{each.title}]({each.url}). {each.supports}" for each in pack.sources]
    ending = ("## Sources", "\n".join(sources)) if sources else ()
    parts = (notice, f"# {pack.title}", pack.introduction, basis, *rules, *ending)
    return "\n\n".join(parts) + "\n"


def _render_registry() -> str:
    """What the validator cannot import: the rules' ids, and where each kind is worn."""
    vocabulary = load_shipped_vocabulary()
    words = {fold(word) for kind in vocabulary.kinds for word in (kind.name, *kind.synonyms)}
    registry = {
        "rules": [rule.id for rule in RULES],
        "plain_slots": {type.value: slot.value for type, (_name, slot) in PLAIN_KINDS.items()},
        "kinds": {
            word: " ".join(
                [kind.type, kind.slot, *sorted({"private", "worn_alone"} & {*kind.traits})]
            )
            for word in sorted(words)
            if (kind := vocabulary.find_kind(word))
        },
    }
    return json.dumps(registry, indent=1) + "\n"


if __name__ == "__main__":
    write_files(SKILL)
