"""Asks the device's JavaScript, and writes the server's answers in the same shape."""

import json
import subprocess
from dataclasses import asdict
from pathlib import Path

from offline.queries.pulling import TABLES
from offline.tracing import write_plainly
from tests.offline.sync.devices import Device

_SCRIPT = Path(__file__).with_name("answering.js")


def ask_device(tables, job, cases):
    """`tables` is JSON text."""
    question = f'{{"tables":{tables},"job":"{job}","cases":{json.dumps(cases, default=str)}}}'
    node = subprocess.run(["node", _SCRIPT], input=question.encode(), capture_output=True)
    assert node.returncode == 0, node.stderr.decode()
    return json.loads(node.stdout)


def write_result(result):
    return write_plainly(
        {
            "title": result.event.title,
            "occasion": result.occasion,
            "situation": result.situation and result.situation.name,
            "likely": [{"name": each.name, "occasion": each.occasion} for each in result.likely],
            "wishes": [{"text": e.text, "is_understood": e.is_understood} for e in result.wishes],
            "error": result.error,
            "outfit": _write_outfit(result.outfit),
            "trail": [_write_line(line) for line in result.trail],
            "summary": result.summary,
            "alternatives": [_write_outfit(outfit) for outfit in result.alternatives],
            "weather": asdict(result.weather),
            "layer_advice": result.layer_advice,
            "needs_weather_pick": result.needs_weather_pick,
            "color_score": result.color_score,
            "steps": () if result.error else result.steps,
            "gaps": result.gaps,
            "empty_places": result.empty_places,
            "missing": result.missing,
            "offers": [{"piece": e.piece.id, "tag": e.tag, "text": e.text} for e in result.offers],
            "rejected": [
                {"piece": each.piece.id, "offers_laundry": each.offers_laundry}
                for each in result.rejected
            ],
            "added_ids": result.added_ids,
            "removed_ids": result.removed_ids,
        }
    )


def write_swaps(swaps):
    return [_write_worn(swap) | {"points": swap.points} for swap in swaps]


def _write_outfit(outfit):
    return [_write_worn(worn) for worn in outfit]


def _write_worn(worn):
    return {"piece": worn.piece.id, "slot": worn.slot, "reason": _write_line(worn.reason)}


def _write_line(line):
    return {
        "text": line.text,
        "rule_id": line.rule_id,
        "step": line.step,
        "item_ids": [*line.item_ids],
    }


def pull(api):
    """The records that a device holds after its first sync."""
    rows = sorted(Device(api).records.values(), key=lambda row: row["created_at"])
    records = {table.name: [row for row in rows if row["table"] == table.name] for table in TABLES}
    outlook = api.get("/api/v1/sync/outlook/").json()
    return records | {"profile": records["profile"][0], "outlook": outlook}
