"""Has the model put an answer from Ask into words, and checks those words."""

from dataclasses import dataclass

from django.core.exceptions import ValidationError
from django.core.validators import ProhibitNullCharactersValidator
from django.utils.translation import gettext as _

from accounts.models import Closet
from styling.assistant.client import KIND_WORDS, Failure, Prompt
from styling.assistant.models import ModelCall
from styling.assistant.prose import is_grounded, is_kind, is_on_topic
from styling.assistant.services import calls
from styling.assistant.services.calls import Status
from styling.explain.ask.answer import Answer, Outcome
from styling.explain.queries.ask import answer_question
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.vocabulary.lookup import Vocabulary

MAX_WORDING_LENGTH = 600
_MOST_ITEMS = 12
_MOST_FACTS = 30
_INSTRUCTIONS = (
    "A wardrobe app has answered a person's question about their clothes. Say its answer again as "
    '"text", in two or three friendly sentences addressed to them. Use only the items, facts and '
    f"rules given, call items by their names, and add no garment, colour or number. {KIND_WORDS}"
)


@dataclass(frozen=True, kw_only=True)
class Wording:
    """`text` is empty unless `status` is accepted. `answer` is Ask's own, as it stands now."""

    call: ModelCall
    answer: Answer
    status: Status
    text: str = ""
    detail: str = ""


def ask_for_wording(*, closet: Closet, question: str, item_id: str = "") -> ModelCall:
    """A question that Ask declines or does not understand is never sent."""
    calls.require_consent(closet)
    ProhibitNullCharactersValidator()(question + item_id)
    answer = answer_question(closet, question=question, item_id=item_id)
    if answer.outcome != Outcome.ANSWERED:
        raise ValidationError({"question": answer.text})
    subject = {"question": question, "item_id": item_id}
    return calls.begin_call(
        closet=closet,
        purpose=ModelCall.Purpose.WORDING,
        prompt=write_prompt(answer),
        subject=subject,
    )


def judge_wording(call: ModelCall) -> Wording:
    answer = answer_question(call.closet, **call.subject)
    if call.is_pending:
        return Wording(call=call, answer=answer, status=Status.PENDING)
    said = call.fields.get("text")
    text = " ".join(said.split()) if isinstance(said, str) else ""
    if not text:
        detail = str((calls.find_failure(call) or Failure.GARBLED).label)
    elif calls.read_prompt(call).messages != write_prompt(answer).messages:
        detail = _("The answer has changed since the language model worded it.")
    else:
        detail = find_fault(text, answer=answer, vocabulary=load_vocabulary(call.closet))
    if detail:
        return Wording(call=call, answer=answer, status=Status.FALLBACK, detail=detail)
    return Wording(call=call, answer=answer, status=Status.ACCEPTED, text=text)


def write_prompt(answer: Answer) -> Prompt:
    return Prompt(
        instructions=_INSTRUCTIONS,
        data={"question": answer.question, **_list_sources(answer)},
        shape={"text": {"type": "string", "maxLength": MAX_WORDING_LENGTH}},
    )


def find_fault(text: str, *, answer: Answer, vocabulary: Vocabulary) -> str:
    """Why the words cannot be shown, or nothing. A question can suppose, so it is no source."""
    pieces = [each.piece for each in answer.items]
    sources = [line for lines in _list_sources(answer).values() for line in lines]
    if not is_kind(text, names=[each.name for each in pieces]):
        return _("The language model used words that Wearly does not use.")
    if len(text) >= MAX_WORDING_LENGTH:
        return _("The language model went on for too long.")
    if not is_grounded(text, sources=sources, pieces=pieces, vocabulary=vocabulary):
        return _("The language model said something that is not in Wearly’s answer.")
    if not is_on_topic(text, sources=[answer.text], pieces=pieces, vocabulary=vocabulary):
        return _("The language model did not give Wearly’s answer.")
    return ""


def _list_sources(answer: Answer) -> dict[str, list[str]]:
    return {
        "answer": [answer.text, *(point.text for point in answer.points)],
        "items": [
            f"{each.piece.name}: {each.note.text}" if each.note else each.piece.name
            for each in answer.items[:_MOST_ITEMS]
        ],
        "facts": [f"{f.subject} {f.relation} {f.object}" for f in answer.facts[:_MOST_FACTS]],
        "rules": [f"{rule.title}: {rule.explanation}" for rule in answer.rules],
    }
