"""The Agent Skill's folder: valid, current, and true to the product that it describes."""

import io
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import call_command
from django.urls import resolve

from skills.write_references import SKILL, list_stale_files, write_files
from styling.engine.packs import PACKS, RULES, find_rule
from styling.engine.result import Step

MANUAL = (SKILL / "SKILL.md").read_text("utf-8")
EXAMPLE = "assets/example-request.json"


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(SKILL, tmp_path / SKILL.name)


def suggest_example():
    printed = io.StringIO()
    call_command("suggest", str(SKILL / EXAMPLE), stdout=printed)
    return json.loads(printed.getvalue())


def run_script(copy, content, *more):
    """With no site-packages, no environment and no checkout in reach."""
    command = [sys.executable, "-I", "-S", "scripts/validate_outfit.py", "-", *more]
    return subprocess.run(command, cwd=copy, env={}, input=content, capture_output=True)


def test_the_standards_own_validator_accepts_it():
    command = [Path(sys.executable).with_name("agentskills"), "validate", SKILL]
    checked = subprocess.run(command, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stderr


def test_the_references_are_up_to_date():
    assert list_stale_files(SKILL) == [], "Run `make skill`."


def test_a_changed_missing_or_left_over_reference_is_noticed_and_mended(copy):
    (copy / "references/weather-rules.md").write_text("Wear a hat.")
    (copy / "references/old-rules.md").write_text("Wear a cape.")
    (copy / "assets/registry.json").unlink()
    stale = ["assets/registry.json", "references/old-rules.md", "references/weather-rules.md"]
    assert list_stale_files(copy) == stale
    write_files(copy)
    assert list_stale_files(copy) == []


def test_each_rule_is_in_its_packs_reference():
    for rule in RULES:
        assert rule.explanation in (SKILL / f"references/{rule.pack.id}.md").read_text("utf-8")


def test_the_manual_has_a_semantic_version_every_step_and_every_pack():
    assert re.search(r'^  version: "\d+\.\d+\.\d+"$', MANUAL, re.MULTILINE)
    assert all(f"{step.value}. {step.label}" in MANUAL for step in Step)
    links = set(re.findall(r"\]\((.+?)\)", MANUAL))
    assert links >= {f"references/{pack.id}.md" for pack in PACKS}
    assert [link for link in links if not (SKILL / link).is_file()] == []


def test_the_manual_names_only_rules_routes_and_outputs_that_exist():
    assert all(map(find_rule, re.findall(r"\[([a-z-]+#R\d+)\]", MANUAL)))
    for route in re.findall(r"`(?:GET|POST) ([\w/]+)", MANUAL):
        assert "rest" not in resolve(f"/api/v1/{route}").kwargs, route
    outputs = re.findall(r"^\| `(\w+)` \|", MANUAL.partition("## Outputs")[2], re.MULTILINE)
    assert outputs
    assert set(outputs) <= set(suggest_example())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_copy_alone_passes_the_manuals_example_with_plain_python(copy, encoding):
    result = json.dumps(suggest_example(), ensure_ascii=False).encode(encoding)
    checked = run_script(copy, result, "--request", EXAMPLE)
    assert checked.returncode == 0, checked.stdout + checked.stderr
    assert json.loads(checked.stdout)["summary"] == "6 of 6 checks passed."


@pytest.mark.parametrize(("content", "status"), [(b"{}", 1), (b"[]", 2), (b"{", 2), (b"\x81", 2)])
def test_the_exit_status_tells_a_failed_check_from_unreadable_input(copy, content, status):
    checked = run_script(copy, content)
    assert checked.returncode == status
    assert b"Traceback" not in checked.stderr
