"""Step 1: settles what the day is for, and what the person wishes of it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from styling.engine.packs import occasion as pack
from styling.engine.packs import privacy
from styling.engine.pieces import FORMALITY_RANKS
from styling.engine.reading import PROPER_NAME, Reading, lay_code_over, list_likely, read_situation
from styling.engine.request import Custom, Event, Request
from styling.engine.result import Problem
from styling.engine.verdict import Phrase, Quoted, Verdict
from styling.engine.wishes import Wish, read_wishes
from wardrobe.vocabulary.situations import DRESS_CODE_PRIORITY, HINT, Situation
from wardrobe.vocabulary.terms import Formality, Occasion, fold

_SIZES = r"thin(ner)?|slim(mer)?|skinn(y|ier)|fat(ter)?|chubby|overweight|leaner|smaller|ugly"
_BODY = r"body|belly|tummy|stomach|thighs?|hips|arms|legs|bum|butt|waist|figure|weight|curves"
DECLINED = (
    (
        rf"(look|looks|looking|appear|seem|am i|make me) (\w+ ){{0,2}}({_SIZES})"
        rf"|(hide|hides|hiding|conceal|disguise|camouflage|minimi[sz]e|fix|rate|judge|shrink)"
        rf" (\w+ ){{0,2}}({_BODY}|flaws?|fat)"
        rf"|(is|are|do|does) my ({_BODY}) (too|look|ok|okay|bad)|wrong with my ({_BODY})"
        rf"|makes? my ({_BODY}) (look|seem|appear)|(slim|thin) me|flatten my ({_BODY})"
        r"|am i too (big|heavy|large)|what(s| is)? (my )?body (shape|type)|how does my body"
        r"|slimming(?! world| club)|problem (area|zone)s?|(pounds|kilos|lbs) lighter",
        "declined.body",
    ),
    (
        r"trending|whats (in|hot) (this|for|right)|what is (in|hot) (this|for|right)"
        r"|(spring|summer|autumn|fall|winter|colou?r|current|new) trends?|"
        r"(fashion|latest|style|seasons?|years?) trends?|on trend|the trends"
        r"|(whats|what is|are \w+( \w+)?|still) (in fashion|in style|trendy|fashionable)",
        "declined.trends",
    ),
    (
        r"(should|can|could|do) i (buy|purchase)|(what|where) to buy|buy me|best deals?"
        r"|discount codes?|recommend (a |some )?(brand|store|shop)s?",
        "declined.shopping",
    ),
)


def find_refusal(text: str) -> Verdict | None:
    words = fold(text)
    for pattern, answer in DECLINED:
        if re.search(rf"\b({pattern})\b", words):
            return Verdict(privacy.DECLINING, 0, answer)
    return None


class CannotDressError(Exception):
    """The request gets a sentence instead of an outfit."""

    def __init__(
        self, *, problem: Problem, verdict: Verdict, likely: Sequence[Situation] = ()
    ) -> None:
        super().__init__(problem)
        self.problem = problem
        self.verdict = verdict
        self.likely = tuple(likely)


BARE_QUESTION = re.compile(
    r"(what (should|shall|do|can) i (wear|put on)|what to wear|dress me|surprise me|an? outfit"
    r"|(pick|choose|suggest) (me )?(something|an outfit)|(the )?usual|(a )?normal day|anything)"
    r"( for)?( today| tomorrow| now)?( please)?"
)
FORMALITIES = tuple(FORMALITY_RANKS)
# What an ordinary working day becomes where the dress code is formal.
FORMAL_WORK = "business formal"


@dataclass(frozen=True, kw_only=True)
class Purpose:
    """`wishes` were said today, and `standing` come from their `custom` for the situation."""

    situation: Situation
    formality: Formality
    priority: int
    event: Event
    is_usual_day: bool
    is_chosen: bool
    wishes: tuple[Wish, ...]
    standing: tuple[Wish, ...]
    custom: Custom | None


def settle_purpose(request: Request) -> Purpose:
    sentence, vocabulary = request.everyday_request.strip(), request.vocabulary
    if refusal := find_refusal(sentence):
        raise CannotDressError(problem=Problem.DECLINED, verdict=refusal)
    if BARE_QUESTION.fullmatch(fold(sentence)):
        sentence = ""
    event = request.event or Event(title=sentence)
    texts = list(dict.fromkeys((event.title, event.notes, sentence)))
    wishes = tuple(wish for text in texts for wish in read_wishes(text, request))
    asked = _read_event(event, wishes=wishes, request=request)
    if asked is None and (event.type or (sentence and not any(e.is_understood for e in wishes))):
        words = event.type or sentence
        likely = list_likely(words, vocabulary)
        verdict = ask_again(words, *(each.label for each in likely))
        raise CannotDressError(problem=Problem.UNKNOWN_OCCASION, verdict=verdict, likely=likely)
    is_workday = request.date.weekday() in request.profile.workdays
    usual = vocabulary.get_plain_situation(Occasion.WORK if is_workday else Occasion.CASUAL)
    situation = asked.situation if asked else usual
    custom = next(
        (e for e in request.profile.customs if fold(e.name) == fold(situation.name)), None
    )
    standing = read_wishes(custom.wishes, request) if custom else ()
    formality = _settle_formality(situation, event, wishes=(*standing, *wishes), request=request)
    if (situation.name, formality) == (Occasion.WORK, Formality.FORMAL):
        situation = vocabulary.find_situation(FORMAL_WORK) or situation
    return Purpose(
        situation=situation,
        formality=formality,
        priority=asked.priority if asked else HINT,
        event=replace(
            event,
            title=event.title or situation.name[:1].upper() + situation.name[1:],
            date=request.date,
            type=situation.occasion,
            formality=formality,
        ),
        is_usual_day=asked is None,
        is_chosen=bool(event.type) or not event.title,
        wishes=wishes,
        standing=standing,
        custom=custom,
    )


def _read_event(event: Event, *, wishes: Sequence[Wish], request: Request) -> Reading | None:
    """The title decides. Notes add a dress code, and otherwise count only where it is silent."""
    notes = PROPER_NAME.sub("", event.notes)
    titled = _read_text(event.title, notes=notes, wishes=wishes, request=request)
    noted = _read_text(event.notes, wishes=wishes, request=request)
    if noted and noted.priority < DRESS_CODE_PRIORITY:
        noted = _read_text(notes, wishes=wishes, request=request)
    if noted and titled and noted.priority >= DRESS_CODE_PRIORITY > titled.priority:
        titled = replace(noted, situation=lay_code_over(titled.situation, code=noted.situation))
    elif noted and (titled is None or titled.priority <= HINT < noted.priority):
        titled = noted
    if not event.type:
        return titled or _read_text(request.everyday_request, wishes=wishes, request=request)
    if (chosen := _find_situation(event.type, request)) is None:
        return _read_text(event.type, wishes=(), request=request) or titled
    # The title can still say more: a "work" event called "Interview".
    is_a_tag = chosen.name == chosen.occasion
    return (
        titled
        if is_a_tag and titled and titled.occasion == chosen.name
        else Reading(situation=chosen)
    )


def _read_text(
    text: str, *, notes: str = "", wishes: Sequence[Wish], request: Request
) -> Reading | None:
    """A wish's words name no situation, as in "I'm cycling there" or "sick of grey"."""
    if not text:
        return None
    words = f" {fold(text)} "
    for custom in request.profile.customs:
        phrases = (*custom.phrases, *[custom.name] * bool(custom.like))
        is_meant = any(f" {fold(each)} " in words for each in phrases)
        if is_meant and (own := _find_situation(custom.name, request)):
            return Reading(situation=own, priority=DRESS_CODE_PRIORITY - 1)
    for wish in wishes:
        if wish.is_understood and not wish.demands.setting:
            text = text.replace(wish.text, ", ")
    return read_situation(text, request.vocabulary, notes=notes)


def _find_situation(name: str, request: Request) -> Situation | None:
    for custom in request.profile.customs:
        if fold(custom.name) == fold(name) and (
            like := request.vocabulary.find_situation(custom.like)
        ):
            return replace(like, name=custom.name, label=Quoted(custom.name))
    return request.vocabulary.find_situation(name)


def _settle_formality(
    situation: Situation, event: Event, *, wishes: Sequence[Wish], request: Request
) -> Formality:
    """A wish beats what the event states, and that beats the dress code of an ordinary day."""
    dress_code = request.profile.dress_code if situation.name == Occasion.WORK else None
    wished = [each.demands.formality for each in wishes if situation.occasion != Occasion.GYM]
    stated = [situation.formality, dress_code, event.formality, *wished]
    rank = [FORMALITY_RANKS[each] for each in stated if each in FORMALITY_RANKS][-1]
    if rank and (step := sum(each.demands.step for each in wishes)):
        rank = min(max(rank + step, 1), len(FORMALITIES) - 1)
    return FORMALITIES[rank]


def ask_again(words: str, first: str, second: str, third: str) -> Verdict:
    params = {"words": Quoted(words), "first": first, "second": second, "third": third}
    return Verdict(pack.READING, 0, "reading.not_sure", params)


def word_purpose(purpose: Purpose) -> Iterator[Verdict]:
    situation = purpose.situation
    params = {"title": Quoted(purpose.event.title), "occasion": situation.label}
    if purpose.is_usual_day:
        message = "reading.usual" if purpose.is_chosen else "reading.unread"
    else:
        message = "reading.chosen" if purpose.is_chosen else "reading.read"
    yield Verdict(pack.READING, 0, message, params)
    if purpose.formality != situation.formality:
        formality = Phrase(f"formality.{purpose.formality}")
        yield Verdict(pack.READING, 0, "reading.formality", {"formality": formality})
    elif situation.why:
        yield Verdict(pack.SITUATIONS, 0, "reading.why", {"why": situation.why})
    if purpose.custom and purpose.custom.wishes:
        yield Verdict(pack.CUSTOMS, 0, "reading.custom", {"words": Quoted(purpose.custom.wishes)})


def word_wish(wish: Wish) -> Verdict:
    message = "wish.understood" if wish.is_understood else "wish.not_understood"
    return Verdict(pack.WISHES, 0, message, {"words": Quoted(wish.text)})
