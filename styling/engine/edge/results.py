"""Writes a result as JSON."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any

from styling.engine.pieces import Piece
from styling.engine.request import KMH_PER_MPH, Event, Profile, Weather, convert_to_celsius
from styling.engine.result import Line, Result
from styling.engine.wording import write_params
from wardrobe.vocabulary.situations import Situation


def write_piece(piece: Piece) -> dict[str, Any]:
    return {
        "id": piece.id,
        "name": piece.name,
        "type": piece.type.value,
        "kind": piece.kind.name,
        "color": piece.color_name or None,
        "formality": piece.formality.value,
        "season": [str(season) for season in piece.seasons],
        "tags": [str(tag) for tag in piece.tags],
        "availability": piece.availability.value,
    }


def write_result(
    result: Result, *, write_item: Callable[[Piece], Mapping[str, Any]] = write_piece
) -> dict[str, Any]:
    score = result.color_score
    return {
        "summary": result.summary,
        "recommendation": [write_item(worn.piece) for worn in result.outfit],
        "worn": [
            {"item_id": worn.piece.id, "slot": worn.slot.value, "reason": worn.reason.cited}
            for worn in result.outfit
        ],
        "alternatives": [[write_item(worn.piece) for worn in each] for each in result.alternatives],
        "reasoning": [line.cited for line in result.trail],
        "trail": [_write_line(line) for line in result.trail],
        "gaps": [gap.value for gap in result.gaps],
        "missing": list(result.missing),
        "wishes": [{"text": e.text, "understood": e.is_understood} for e in result.wishes],
        "likely_situations": [each.name for each in result.likely],
        "offers": [
            {
                "item_id": each.piece.id,
                "tag": each.tag.value,
                "gap": each.gap.value,
                "text": each.text,
            }
            for each in result.offers
        ],
        "shopping_suggestions": list(result.shopping_suggestions),
        "color_score": {
            "score": score.score,
            "band": score.band.value,
            "notes": list(score.notes),
            "flags": list(score.flags),
        },
        "weather": _write_weather(result.weather) | {"layer_advice": result.layer_advice},
        "event": _write_event(result.event, situation=result.situation),
        "profile": _write_profile(result.profile),
        "rejected_context": {
            "ids": [each.piece.id for each in result.rejected],
            "reasons": [
                {"item_id": each.piece.id, "item_name": each.piece.name, "reason": each.reason}
                for each in result.rejected
            ],
        },
        "changes": {"added": list(result.added_ids), "removed": list(result.removed_ids)},
        "awaiting_review": result.awaiting_review,
        "steps": [
            {
                "step": each.step.value,
                "name": each.step.label,
                "status": each.status.value,
                "output": each.output,
            }
            for each in result.steps
        ],
        "error": result.error,
    }


def _write_line(line: Line) -> dict[str, Any]:
    return {
        "text": line.text,
        "message": line.verdict.message,
        "params": write_params(line.verdict) if line.verdict.message else {},
        "rule": line.rule_id,
        "step": line.step.value,
        "item_ids": list(line.item_ids),
        "quoted": [str(words) for words in line.quoted if words],
    }


def _write_weather(weather: Weather) -> dict[str, Any]:
    low, high = weather.felt_range_f
    temperatures = {
        "temp": weather.temp_f,
        "feels_like": weather.felt_f,
        "felt_low": low,
        "felt_high": high,
    }
    wind = weather.wind_mph
    return {
        **{f"{name}_f": round(value, 1) for name, value in temperatures.items()},
        **{
            f"{name}_c": round(convert_to_celsius(value), 1) for name, value in temperatures.items()
        },
        "wind_mph": None if wind is None else round(wind, 1),
        "wind_kmh": None if wind is None else round(wind * KMH_PER_MPH, 1),
        "precip_chance_pct": weather.precip_chance_pct,
        "condition": weather.condition,
        "source": weather.source.value,
    }


def _write_event(event: Event, *, situation: Situation | None) -> dict[str, Any]:
    return {
        "title": event.title,
        "date": event.date.isoformat() if event.date else None,
        "time": event.time.isoformat("minutes") if event.time else None,
        "type": str(event.type) if event.type else None,
        "formality": event.formality.value if event.formality else None,
        "situation": situation and situation.name,
        "setting": situation and situation.setting.value,
    }


def _write_profile(profile: Profile) -> dict[str, Any]:
    fit = {
        name: [str(each) for each in value]
        if isinstance(value, tuple)
        else str(value or "") or None
        for name, value in asdict(profile.fit).items()
    }
    return {
        "name": profile.name,
        "skin_tone": profile.skin_tone,
        "units": profile.units.value,
        **fit,
    }
