"""Whether a tempting piece would earn its place in this closet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Closet
from styling import engine
from styling.advice.models import Appraisal
from styling.advice.queries import gaps
from styling.advice.queries.gaps import Remedy, Situation
from styling.engine.packs import color, occasion, shopping
from styling.engine.past import History
from styling.engine.pieces import FORMALITY_RANKS
from styling.engine.request import Standing, load_coloring
from wardrobe.models import Photo
from wardrobe.vision.findings import find_same_garment
from wardrobe.vocabulary.lookup import Kind
from wardrobe.vocabulary.terms import Availability, Occasion, Pattern, Term

MOST_OUTFITS_SHOWN = 4
MOST_DUPLICATES_SHOWN = 6
# With fewer outfits than this, a piece that closes no gap tends to stay on its hanger.
WORTHWHILE_OUTFITS = 3
_SAME_NOUNS = {"blouse": "shirt", "hoodie": "sweatshirt", "chinos": "trousers"}
_SAME_NOUNS |= {"sundress": "dress", "blazer": "jacket", "parka": "jacket"}


class Answer(Term):
    YES = "yes"
    MAYBE = "maybe"
    NO = "no"


@dataclass(frozen=True, kw_only=True)
class Reason:
    text: str
    rule_id: str
    is_in_favor: bool | None


@dataclass(frozen=True, kw_only=True)
class Verdict:
    piece: engine.Piece
    answer: Answer
    headline: str
    reasons: Sequence[Reason]
    duplicates: Sequence[engine.Piece]
    outfit_count: int
    outfits: Sequence[engine.Result]

    @property
    def duplicate_ids(self) -> list[str]:
        return [piece.id for piece in self.duplicates]


def judge_appraisal(closet: Closet, appraisal: Appraisal) -> Verdict | None:
    """None until the piece's kind is known."""
    request = gaps.build_timeless_request(closet)
    if (kind := request.vocabulary.find_kind(appraisal.kind)) is None:
        return None
    looks = {"name": appraisal.title, "color": appraisal.color, "pattern": appraisal.pattern}
    piece = gaps.imagine_piece(request, kind=kind, id=str(appraisal.uid), **looks)
    real = gaps.list_real_occasions(closet, request=request)
    situations = gaps.list_situations(request, occasions=[o for o in Occasion if o in piece.tags])
    made = {each: each.census.list_outfits_with(piece) for each in situations}
    count = len(set().union(*made.values()))
    thin = [each for each in situations if each.occasion in real and each.is_thin]
    remedy = gaps.try_piece(piece, thin=thin, candidates={})
    duplicates = _list_duplicates(closet, piece=piece, request=request, appraisal=appraisal)
    standing = load_coloring(request).find_standing(piece)
    answer, headline = _decide(count=count, remedy=remedy, duplicates=duplicates, standing=standing)
    reasons = list(
        _list_reasons(count=count, remedy=remedy, duplicates=duplicates, standing=standing)
    )
    if not kind.is_daywear:
        # It is in no outfit, so gaps and outfits say nothing about it.
        reasons = reasons[2:]
        if not duplicates:
            answer, headline = Answer.MAYBE, _("You own nothing like it")
    useful = sorted((each for each in made if made[each]), key=lambda s: s.occasion not in real)
    return Verdict(
        piece=piece,
        answer=answer,
        headline=headline,
        reasons=reasons,
        duplicates=duplicates[:MOST_DUPLICATES_SHOWN],
        outfit_count=count,
        outfits=_dress_around(piece, situations=useful),
    )


def _list_duplicates(
    closet: Closet, *, piece: engine.Piece, request: engine.Request, appraisal: Appraisal
) -> list[engine.Piece]:
    """A like kind in the same basic colour and pattern, or what looks like the same garment."""

    def sum_up(each: engine.Piece) -> tuple[object, ...]:
        shade = each.color.basic if each.color else each.color_name
        return shade, each.pattern or Pattern.SOLID

    twin = None
    if embedding := bytes(appraisal.embedding):
        photos = Photo.objects.of(closet).values_list("item__uid", "embedding")
        twin = find_same_garment(embedding, {str(uid): bytes(each) for uid, each in photos})
    owned = (each for each in request.closet if each.availability != Availability.RETIRED)
    alike = [
        each
        for each in owned
        if each.id == twin or (_are_alike(each.kind, piece.kind) and sum_up(each) == sum_up(piece))
    ]
    return sorted(alike, key=lambda each: (each.id != twin, each.color != piece.color, each.name))


def _are_alike(one: Kind, other: Kind) -> bool:
    """A dress shirt is like a shirt, but snow boots are not like boots."""

    def sum_up(kind: Kind) -> tuple[object, ...]:
        noun = kind.name.split()[-1]
        return _SAME_NOUNS.get(noun, noun), kind.type, kind.slot, kind.waterproof

    ranks = [FORMALITY_RANKS.get(each.formality) for each in (one, other)]
    steps = 0 if ranks[0] is None or ranks[1] is None else abs(ranks[0] - ranks[1])
    return sum_up(one) == sum_up(other) and steps <= 1 and abs(one.warmth - other.warmth) <= 1


def _decide(
    *, count: int, remedy: Remedy | None, duplicates: Sequence[object], standing: Standing | None
) -> tuple[Answer, str]:
    if remedy and not duplicates and standing != Standing.AVOID:
        return Answer.YES, _("It would earn its place")
    if remedy:
        return Answer.MAYBE, _("Useful, though another colour might serve you better")
    if duplicates:
        return Answer.NO, _("You own something very like it")
    if count < WORTHWHILE_OUTFITS:
        return Answer.NO, _("It would be hard to wear with what you own")
    return Answer.MAYBE, _("It would fit in, but you do not need it")


def _list_reasons(
    *, count: int, remedy: Remedy | None, duplicates: Sequence[object], standing: Standing | None
) -> Iterator[Reason]:
    if remedy:
        text = _("Your closet is thin for %s, and this would help.") % remedy.helps_with
    else:
        text = _("It closes no gap in the days that you really have.")
    yield Reason(text=text, rule_id=shopping.GAP.id, is_in_favor=remedy is not None)
    text = ngettext("It works in %d outfit.", "It works in %d outfits.", count) % count
    yield Reason(text=text, rule_id=occasion.REQUIRED.id, is_in_favor=count >= WORTHWHILE_OUTFITS)
    if alike := len(duplicates):
        text = ngettext("You own %d piece like it.", "You own %d pieces like it.", alike) % alike
        yield Reason(text=text, rule_id=shopping.GAP.id, is_in_favor=False)
    yield explain_standing(standing)


def explain_standing(standing: Standing | None) -> Reason:
    text, is_in_favor = {
        Standing.BEST: (_("Its colour is one of the best in your palette."), True),
        Standing.GOOD: (_("Its colour sits well in your palette."), True),
        Standing.AVOID: (_("Its colour is outside your usual palette."), False),
        None: (_("Your palette says nothing for or against its colour."), None),
    }[standing]
    return Reason(text=text, rule_id=color.PALETTE.id, is_in_favor=is_in_favor)


def _dress_around(piece: engine.Piece, *, situations: Sequence[Situation]) -> list[engine.Result]:
    """Each outfit counts as worn for the next, so that they differ."""
    found: dict[frozenset[str], engine.Result] = {}
    history = History()
    for situation in situations:
        request = situation.request
        closet = (*request.closet, piece)
        result = engine.suggest(
            replace(request, closet=closet, pinned_ids=(piece.id,), history=history)
        )
        if result.outfit and not result.gaps:
            found.setdefault(frozenset(result.item_ids), result)
            history = history.with_wear(item_ids=result.item_ids, on=request.date)
    return list(found.values())[:MOST_OUTFITS_SHOWN]
