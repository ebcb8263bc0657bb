"""Whether a tempting piece would earn its place in this closet."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Closet
from styling import engine
from styling.advice.models import Appraisal
from styling.advice.queries import gaps
from styling.advice.queries.gaps import DayType, Remedy
from styling.advice.queries.ways import dress_around
from styling.agenda.activities import Activity
from styling.agenda.queries.calendars import DayEvent, EventSource
from styling.engine.packs import color, filtering, occasion, shopping
from styling.engine.pieces import FORMALITY_RANKS
from styling.engine.request import Standing, load_coloring
from styling.engine.wording import join_words
from styling.planning.queries.trips import list_trips
from styling.today.queries.ahead import Shortfall, find_shortfalls, list_coming_events
from wardrobe.models import Photo
from wardrobe.vision.findings import find_same_garment
from wardrobe.vocabulary.lookup import Kind
from wardrobe.vocabulary.terms import Availability, Occasion, Pattern, Term
from wardrobe.vocabulary.traits import load_traits

MOST_OUTFITS_SHOWN = 4
MOST_DUPLICATES_SHOWN = 6
# With fewer outfits than this, a piece that closes no gap tends to stay on its hanger.
WORTHWHILE_OUTFITS = 3
# People buy for a wedding or a holiday long before they need telling of it.
SHOPPING_AHEAD = timedelta(days=90)
_MOST_USES_NAMED = 2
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
    situations = gaps.list_day_types(request, occasions=[o for o in Occasion if o in piece.tags])
    made = {each: each.census.list_outfits_with(piece) for each in situations}
    count = len(set().union(*made.values()))
    thin = [each for each in situations if each.occasion in real and each.is_thin]
    remedy = gaps.try_piece(piece, thin=thin, candidates={})
    duplicates = _list_duplicates(closet, piece=piece, request=request, appraisal=appraisal)
    standing = load_coloring(request).find_standing(piece)
    shortfall = _find_shortfall_met(closet, piece=piece, request=request)
    reasons = list(_list_reasons(count=count, remedy=remedy, shortfall=shortfall))
    answer, headline = _decide(count=count, remedy=remedy, duplicates=duplicates, standing=standing)
    if not count and not remedy and (_list_kit(piece.traits) or not kind.is_daywear):
        # It is in no everyday outfit, so a count of those says nothing about it.
        reasons = [_explain_use(piece, request=request), *_count_kind(piece, request, duplicates)]
        if not duplicates:
            answer, headline = Answer.MAYBE, _("Worth it if you have a use for it")
    if shortfall:
        answer, headline, told = _weigh_shortfall(shortfall, piece=piece)
        reasons = [*told, *reasons]
    if alike := len(duplicates):
        text = ngettext("You own %d piece like it.", "You own %d pieces like it.", alike) % alike
        reasons.append(Reason(text=text, rule_id=shopping.GAP.id, is_in_favor=False))
    if not kind.is_private:
        reasons.append(explain_standing(standing))
    useful = sorted((each for each in made if made[each]), key=lambda s: s.occasion not in real)
    return Verdict(
        piece=piece,
        answer=answer,
        headline=headline,
        reasons=reasons,
        duplicates=duplicates[:MOST_DUPLICATES_SHOWN],
        outfit_count=count,
        outfits=_list_outfits(piece, situations=useful),
    )


def _find_shortfall_met(
    closet: Closet, *, piece: engine.Piece, request: engine.Request
) -> Shortfall | None:
    """The soonest, in the calendar or on a trip."""
    events = [*list_coming_events(closet, within=SHOPPING_AHEAD), *_list_trip_days(closet)]
    shortfalls = find_shortfalls(sorted(events, key=lambda each: each.date), request=request)
    return next((each for each in shortfalls if each.list_met_by(piece)), None)


def _list_trip_days(closet: Closet) -> Iterator[DayEvent]:
    """An activity's name is its situation's, so it does for a title."""
    today = closet.profile.today
    for trip in list_trips(closet).filter(end__gt=today):
        for on, activities in zip(trip.dates, trip.activities, strict=True):
            for activity in map(Activity, activities if on > today else ()):
                yield DayEvent(
                    id="",
                    title=activity.label,
                    date=on,
                    source=EventSource.TYPED,
                    source_id=trip.uid,
                )


def _weigh_shortfall(
    shortfall: Shortfall, *, piece: engine.Piece
) -> tuple[Answer, str, list[Reason]]:
    """The day's code outranks the palette, but what is lent or stored comes before the shops."""
    text = replace(shortfall, wanting=shortfall.list_met_by(piece)).sentence
    told = [Reason(text=text, rule_id=occasion.SITUATIONS.id, is_in_favor=True)]
    for owned in sorted(shortfall.closet, key=lambda each: each.name):
        if owned.availability in gaps.PUT_AWAY and not shortfall.list_met_by(piece, beside=[owned]):
            text = _("“%s” would do, if you can get it back in time.") % owned.name
            told.append(Reason(text=text, rule_id=filtering.READY.id, is_in_favor=False))
            return Answer.MAYBE, _("Try what you own first"), told
    return Answer.YES, _("You will need it soon"), told


def _list_kit(traits: Iterable[str]) -> set[str]:
    return {name for name, trait in load_traits().items() if trait.is_kit}.intersection(traits)


def _explain_use(piece: engine.Piece, *, request: engine.Request) -> Reason:
    if piece.kind.is_private:
        text = _("Wearly puts no underwear, socks or nightwear in outfits, so it counts none.")
        return Reason(text=text, rule_id=filtering.PRIVATE.id, is_in_favor=None)
    kit = _list_kit(piece.traits)
    uses = [each.label for each in request.vocabulary.situations if kit <= set(each.allows)]
    if len(uses) > _MOST_USES_NAMED:
        text = _("It is meant for %s and the like.") % ", ".join(uses[:_MOST_USES_NAMED])
    elif uses:
        text = _("It is meant for %s.") % join_words(uses)
    else:
        text = _("It is not for every day, so Wearly counts no outfits for it.")
    return Reason(text=text, rule_id=occasion.SITUATIONS.id, is_in_favor=None)


def _count_kind(
    piece: engine.Piece, request: engine.Request, duplicates: Sequence[object]
) -> Iterator[Reason]:
    owned = (each for each in request.closet if each.availability != Availability.RETIRED)
    if not duplicates and (count := sum(each.kind.name == piece.kind.name for each in owned)):
        text = ngettext("You own %d of this kind.", "You own %d of this kind.", count) % count
        yield Reason(text=text, rule_id=shopping.GAP.id, is_in_favor=None)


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
    """A dress shirt is like a shirt, but snow boots are not like boots, nor kit like clothes."""

    def sum_up(kind: Kind) -> tuple[object, ...]:
        noun = kind.name.split()[-1]
        use = _list_kit(kind.own_traits) | {"trail"}.intersection(kind.traits)
        return _SAME_NOUNS.get(noun, noun), kind.type, kind.slot, kind.waterproof, use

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
    *, count: int, remedy: Remedy | None, shortfall: Shortfall | None
) -> Iterator[Reason]:
    if remedy:
        text = _("Your closet is thin for %s, and this would help.") % remedy.helps_with
        yield Reason(text=text, rule_id=shopping.GAP.id, is_in_favor=True)
    elif not shortfall:
        text = _("It closes no gap in the days that you really have.")
        yield Reason(text=text, rule_id=shopping.GAP.id, is_in_favor=False)
    if count or not shortfall:
        text = ngettext("It works in %d outfit.", "It works in %d outfits.", count) % count
        is_in_favor = count >= WORTHWHILE_OUTFITS
        yield Reason(text=text, rule_id=occasion.REQUIRED.id, is_in_favor=is_in_favor)


def explain_standing(standing: Standing | None) -> Reason:
    text, is_in_favor = {
        Standing.BEST: (_("Its colour is one of the best in your palette."), True),
        Standing.GOOD: (_("Its colour sits well in your palette."), True),
        Standing.AVOID: (_("Its colour is outside your usual palette."), False),
        None: (_("Your palette says nothing for or against its colour."), None),
    }[standing]
    return Reason(text=text, rule_id=color.PALETTE.id, is_in_favor=is_in_favor)


def _list_outfits(piece: engine.Piece, *, situations: Sequence[DayType]) -> list[engine.Result]:
    found: dict[frozenset[str], engine.Result] = {}
    for _day, result in dress_around(piece, days=situations):
        if result.outfit and not result.gaps:
            found.setdefault(frozenset(result.item_ids), result)
    return list(found.values())[:MOST_OUTFITS_SHOWN]
