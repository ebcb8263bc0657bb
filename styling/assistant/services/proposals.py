"""Asks the model for an outfit, and has the engine audit what it picked."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling import engine
from styling.assistant.client import KIND_WORDS, Failure, Prompt
from styling.assistant.models import ModelCall
from styling.assistant.prose import is_grounded, is_kind
from styling.assistant.services.calls import Status, begin_call, find_failure, require_consent
from styling.engine.packs import filtering, fit, privacy, weather
from styling.engine.packs import occasion as occasion_rules
from styling.engine.request import Chooser, Event, format_temperature
from styling.engine.result import Gap, Problem, Step, write_line
from styling.engine.trial import Census
from styling.engine.verdict import Rule, Verdict
from styling.today.queries.dressing import Ask, dress
from wardrobe.vocabulary.terms import Occasion, Slot, Term, split_stems

# With these the largest closet fits a context of 4,096 tokens, which is a local server's usual one.
MOST_IN_A_SLOT = 6
MAX_NOTE_LENGTH = 200
_MAX_NAME_LENGTH = 60
_NOTHING = "none"
_ACCESSORIES = "accessories"
_FIELDS = {
    "top_or_dress": (Slot.UPPER, Slot.ONE_PIECE),
    "bottom": (Slot.LOWER,),
    "shoes": (Slot.SHOES,),
    "mid_layer": (Slot.MID_LAYER,),
    "jacket": (Slot.JACKET,),
    "coat": (Slot.COAT,),
    _ACCESSORIES: (Slot.ACCESSORY,),
}
_MOST_ACCESSORIES = 4
_INSTRUCTIONS = (
    "You choose one outfit from a person's closet, for their request and the weather. Give "
    '"occasion", one of the occasions listed. For each part of the closet give the id of one '
    f'piece, or "{_NOTHING}"; "{_ACCESSORIES}" is a list of at most {_MOST_ACCESSORIES} ids. '
    "An outfit needs shoes, and either a dress or a top and a bottom. It needs a coat when it is "
    "cold or wet, and formal separates need a jacket. "
    'End with "note": one short sentence on why it suits the '
    f"request, which mentions only pieces that you chose. {KIND_WORDS}"
)


@dataclass(frozen=True, kw_only=True)
class Brief:
    """The model sees short labels. `ids` turns them back into items."""

    prompt: Prompt
    ids: Mapping[str, str]


@dataclass(frozen=True, kw_only=True)
class Pick:
    """A label that was never offered becomes an empty id, which no closet holds."""

    occasion: Occasion | None
    item_ids: tuple[str, ...]
    note: str


def write_brief(request: engine.Request) -> Brief:
    """When the engine cannot read the occasion, the model may choose any."""
    own = engine.suggest(request)
    every_day = {each: dress_for(each, request=request) for each in Occasion}
    days = {own.occasion: request} if own.occasion else every_day
    suited = _rank_pieces(days, request=request)
    labels: dict[engine.Piece, str] = {}
    closet: dict[str, list[dict[str, str]]] = {}
    shape: dict[str, Any] = {"occasion": {"type": "string", "enum": list(days)}}
    for name, slots in _FIELDS.items():
        by_slot = ([each for each in suited if slot in each.slots] for slot in slots)
        if pieces := [each for in_slot in by_slot for each in in_slot[:MOST_IN_A_SLOT]]:
            own_labels = [labels.setdefault(each, str(len(labels) + 1)) for each in pieces]
            closet[name] = [
                {"id": labels[each], **_describe(each, occasions=suited[each], days=days)}
                for each in pieces
            ]
            shape[name] = _shape_field(name, labels=own_labels)
    data = {
        "request": request.everyday_request,
        "occasions": list(days),
        "weather": _describe_weather(own),
        "closet": closet,
    }
    shape["note"] = {"type": "string", "maxLength": MAX_NOTE_LENGTH}
    return Brief(
        prompt=Prompt(instructions=_INSTRUCTIONS, data=data, shape=shape),
        ids={label: piece.id for piece, label in labels.items()},
    )


def read_pick(reply: Mapping[str, Any], *, ids: Mapping[str, str]) -> Pick | None:
    """None if the reply has another shape. The engine decides where each piece is worn."""
    values = [reply.get(name) for name in _FIELDS]
    named = [each for value in values for each in (value if isinstance(value, list) else [value])]
    labels = [each for each in named if each not in (None, "", _NOTHING)]
    occasion, note = reply.get("occasion") or "", reply.get("note") or ""
    is_text = isinstance(occasion, str) and isinstance(note, str)
    if not (labels and is_text and all(type(each) in (str, int) for each in labels)):
        return None
    return Pick(
        occasion=Occasion.recognize(occasion),
        item_ids=tuple(dict.fromkeys(ids.get(str(each), "") for each in labels)),
        note=" ".join(note.split()),
    )


def dress_for(occasion: Occasion, *, request: engine.Request) -> engine.Request:
    return replace(request, everyday_request="", event=Event(type=occasion))


def _rank_pieces(
    days: Mapping[Occasion, engine.Request], *, request: engine.Request
) -> dict[engine.Piece, list[Occasion]]:
    """What the request names comes first, then the engine's own choice, then the most points."""
    asked = set(split_stems(request.everyday_request))
    ranks: dict[engine.Piece, list[tuple[int, bool, int]]] = {}
    occasions: dict[engine.Piece, list[Occasion]] = {}
    for occasion, day in days.items():
        census, chosen = Census(day), engine.suggest(day).item_ids
        for piece in (each for each in request.closet if not is_worn_anyway(each)):
            scores = [p for slot in piece.slots if (p := census.score(piece, slot)) is not None]
            if scores or piece.id in chosen:
                basic = piece.color.basic if piece.color else ""
                mentions = len(asked.intersection(split_stems(f"{piece.name} {basic}")))
                rank = (mentions, piece.id in chosen, max(scores, default=0))
                ranks.setdefault(piece, []).append(rank)
                occasions.setdefault(piece, []).append(occasion)
    by_id = sorted(ranks, key=lambda each: each.id)
    return {
        each: occasions[each] for each in sorted(by_id, key=lambda e: max(ranks[e]), reverse=True)
    }


def is_worn_anyway(piece: engine.Piece) -> bool:
    """The engine adds a headscarf or a wedding ring itself, so the model is not told of them."""
    return piece.always_worn and piece.kind.slot == Slot.ACCESSORY


def _describe(
    piece: engine.Piece, *, occasions: Sequence[Occasion], days: Mapping[Occasion, object]
) -> dict[str, str]:
    facts = [piece.color_name, piece.kind.name, piece.formality.label.lower()]
    described = {"name": piece.name[:_MAX_NAME_LENGTH], "is": ", ".join(filter(None, facts))}
    return described | {"for": " ".join(occasions)} if len(days) > 1 else described


def _shape_field(name: str, *, labels: list[str]) -> dict[str, Any]:
    if name == _ACCESSORIES:
        return {
            "type": "array",
            "items": {"type": "string", "enum": labels},
            "maxItems": _MOST_ACCESSORIES,
        }
    is_needed = name in ("top_or_dress", "shoes")
    return {"type": "string", "enum": labels if is_needed else [*labels, _NOTHING]}


def _describe_weather(result: engine.Result) -> str:
    weather = result.weather
    felt = format_temperature(weather.felt_f, units=result.profile.units)
    return ", ".join(filter(None, (felt, weather.condition, result.layer_advice)))


class Check(Term):
    OWNED = "owned"
    AVAILABLE = "available"
    NOT_REJECTED = "not_rejected"
    OCCASION = "occasion"
    SLOTS = "slots"
    WEATHER = "weather"
    FIT = "fit"
    LANGUAGE = "language"


_FEWEST_WORDS = 3
# A tie, a bag, a scarf and gloves.
_BY_RULE = {
    filtering.READY: Check.AVAILABLE,
    filtering.REJECTED: Check.NOT_REJECTED,
    filtering.SEASON: Check.WEATHER,
}
_BY_PACK = {weather.PACK: Check.WEATHER, fit.PACK: Check.FIT}


@dataclass(frozen=True, kw_only=True)
class Fault:
    """`text` never repeats the model's words. Faults are equal if they are the same shortfall."""

    check: Check
    rule_id: str
    about: tuple[str, ...] = ()
    text: str = field(compare=False)


@dataclass(frozen=True, kw_only=True)
class Audit:
    """With no faults, `result` is the engine's own account of the outfit."""

    faults: Sequence[Fault] = ()
    result: engine.Result | None = None
    note: str = ""


def audit_pick(pick: Pick, *, request: engine.Request) -> Audit:
    """A shortfall that the engine's own outfit shares is the closet's, and is let pass."""
    sentence, own = request.everyday_request, engine.suggest(request)
    if own.occasion is None:
        if pick.occasion is None:
            text = _("It named no occasion that Wearly knows.")
            return _fail(Check.OCCASION, rule=occasion_rules.READING, text=text)
        request = dress_for(pick.occasion, request=request)
        own = engine.suggest(request)
    owned = {piece.id: piece for piece in request.closet}
    if not owned.keys() >= set(pick.item_ids):
        text = _("It named a piece that is not in your closet.")
        return _fail(Check.OWNED, rule=privacy.OWNED_ONLY, text=text)
    anyway = (each.piece.id for each in own.outfit if is_worn_anyway(each.piece))
    item_ids = tuple(dict.fromkeys((*pick.item_ids, *anyway)))
    result = engine.explain_outfit(replace(request, chooser=Chooser.MODEL), item_ids)
    trial = engine.Trial(request)
    if any(trial.list_clashes([owned[id] for id in item_ids])):
        text = _("It chose pieces that cannot be worn at the same time.")
        return _fail(Check.SLOTS, rule=occasion_rules.REQUIRED, text=text)
    own_pieces = [each.piece for each in own.outfit]
    excused = set(_list_faults(own_pieces, gaps=own.empty_places, trial=trial))
    # The engine leaves a rejected piece out, and the gap that this makes is no second fault.
    gaps = result.empty_places if len(result.outfit) == len(item_ids) else ()
    found = dict.fromkeys(_list_faults([owned[id] for id in item_ids], gaps=gaps, trial=trial))
    if faults := [each for each in found if each not in excused]:
        return Audit(faults=faults)
    pieces = [each.piece for each in result.outfit]
    if not is_kind(pick.note, names=[each.name for each in pieces]):
        text = _("It used words that Wearly does not use.")
        return _fail(Check.LANGUAGE, rule=fit.LANGUAGE, text=text)
    # A sound outfit is worth having without a note that strays.
    is_fit_to_show = _is_a_sentence(pick.note) and is_grounded(
        pick.note, sources=(sentence, result.summary), pieces=pieces, vocabulary=request.vocabulary
    )
    return Audit(result=result, note=pick.note if is_fit_to_show else "")


def _is_a_sentence(note: str) -> bool:
    """A small model writes "None" or an id, and a server cuts a long note off at the limit."""
    return len(note.split()) >= _FEWEST_WORDS and len(note) < MAX_NOTE_LENGTH


def _fail(check: Check, *, rule: Rule, text: str) -> Audit:
    return Audit(faults=[Fault(check=check, rule_id=rule.id, text=text)])


def _list_faults(
    outfit: Sequence[engine.Piece], *, gaps: Sequence[Gap], trial: engine.Trial
) -> Iterator[Fault]:
    for piece, objection in trial.list_left_out(outfit):
        yield _blame(objection, pieces=[piece], about=(piece.id,))
    for gap in gaps:
        is_for_weather = gap == Gap.OUTERWEAR and trial.needs_outerwear
        yield Fault(
            check=Check.WEATHER if is_for_weather else Check.SLOTS,
            rule_id=(weather.OUTERWEAR if is_for_weather else occasion_rules.REQUIRED).id,
            about=(gap,),
            text=_("It has no %s.") % gap.label.lower(),
        )
    for misfit in trial.list_misfits(outfit):
        yield _blame(misfit.verdict, pieces=misfit.pieces, about=tuple(sorted(misfit.slots)))
    for label, verdict in trial.list_unmet(outfit):
        yield _blame(verdict, pieces=[], about=(label,))
    if trial.lets_rain_in(outfit):
        text = _("Nothing in it keeps the rain off.")
        yield Fault(check=Check.WEATHER, rule_id=weather.RAIN.id, text=text)


def _blame(verdict: Verdict, *, pieces: Sequence[engine.Piece], about: tuple[str, ...]) -> Fault:
    rule = verdict.rule
    line = write_line(verdict, step=Step.BUILD, about=pieces)
    check = _BY_RULE.get(rule) or _BY_PACK.get(rule.pack, Check.OCCASION)
    return Fault(check=check, rule_id=rule.id, about=about, text=line.text)


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """`result` is the engine's own outfit unless `status` is accepted. `ask` opens it on Today."""

    call: ModelCall
    sentence: str
    ask: Ask
    result: engine.Result
    status: Status = Status.PENDING
    detail: str = ""
    faults: Sequence[Fault] = ()
    note: str = ""


def ask_for_proposal(*, closet: Closet, sentence: str, on: date) -> ModelCall:
    """What the engine declines is never sent."""
    require_consent(closet)
    if not sentence:
        raise ValidationError({"sentence": _("Say what the outfit is for.")})
    dressed = dress(closet, ask=Ask(on=on, sentence=sentence))
    if dressed.result.problem == Problem.DECLINED:
        raise ValidationError({"sentence": dressed.result.error or ""})
    brief = write_brief(dressed.request)
    if not brief.ids:
        raise ValidationError(_("Nothing in your closet is ready for that, so there is no choice."))
    subject = {"sentence": sentence, "date": on.isoformat(), "ids": brief.ids}
    return begin_call(
        closet=closet, purpose=ModelCall.Purpose.PROPOSAL, prompt=brief.prompt, subject=subject
    )


def preview_brief(closet: Closet, *, sentence: str) -> Brief:
    return write_brief(dress(closet, ask=Ask(on=closet.profile.today, sentence=sentence)).request)


def judge_proposal(call: ModelCall) -> Proposal:
    """Audited at every reading, since a piece may have gone into the wash since the reply."""
    sentence, on = call.subject["sentence"], date.fromisoformat(call.subject["date"])
    asked = dress(call.closet, ask=Ask(on=on, sentence=sentence))
    own = dress(call.closet, ask=Ask(on=on)) if asked.result.error else asked
    waiting = Proposal(call=call, sentence=sentence, ask=own.ask, result=own.result)
    if call.is_pending:
        return waiting
    fallback = replace(waiting, status=Status.FALLBACK)
    pick = read_pick(call.fields, ids=call.subject["ids"])
    if pick is None:
        return replace(fallback, detail=str((find_failure(call) or Failure.GARBLED).label))
    ask, request = asked.ask, asked.request
    if asked.result.error and pick.occasion:
        # What was turned down today is kept by occasion, which is only now known.
        ask = Ask(on=on, occasion=pick.occasion.value)
        request = replace(request, rejections=dress(call.closet, ask=ask).request.rejections)
    audit = audit_pick(pick, request=replace(request, previous_ids=()))
    if audit.result is None:
        detail = _("The language model’s outfit did not pass Wearly’s audit.")
        return replace(fallback, detail=detail, faults=audit.faults)
    return replace(waiting, status=Status.ACCEPTED, ask=ask, result=audit.result, note=audit.note)
