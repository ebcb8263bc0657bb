"""Reads what a sentence wishes for beside its situation: "no heels", "my green wrap dress"."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import cache
from typing import NamedTuple

from styling.engine.pieces import Piece
from styling.engine.reading import LONGEST_PHRASE_IN_WORDS, NEGATIONS
from styling.engine.request import Request
from styling.engine.rewording import CLAUSE_BREAK
from wardrobe.vocabulary.descriptions import read_description
from wardrobe.vocabulary.lookup import load_demands
from wardrobe.vocabulary.situations import DRESS_CODE_PRIORITY, SetWish
from wardrobe.vocabulary.terms import fold, split_stems


class Cue(StrEnum):
    """What leads up to the words for a piece."""

    # Leaves no doubt that clothes are meant.
    WEAR = auto()
    # Also takes a colour or a cloth alone: "in red".
    ADORN = auto()
    # Counts only before a garment: "need a coat", but not "need a coffee".
    WANT = auto()
    # Counts only before one of the person's own pieces, named in several words.
    POINT = auto()
    REFUSE = auto()


def _list(text: str) -> list[str]:
    return text.split(", ")


CUES = {
    **dict.fromkeys(
        _list(
            "wear, wearing, put on, around my, show off, mood for, throw on, chuck on, stick on, "
            "dress me in, put me in, dressed in, to rock, break in, breaking in, break out, dig "
            "out my, debut, built around, based on my, goes with, go with my, style my, it round, "
            "something round, outfit round, round my, built round, outing for, something around, "
            "outfit around, it around, look around, centred on, centered on, starring, featuring, "
            "wanna rock, gonna rock, rocking, be seen in, turn up in, show up in, "
            "going in, gotta have, got to have, have to have, we said, all said, agreed on"
        ),
        Cue.WEAR,
    ),
    **dict.fromkeys(_list("in, something, theme is, colour is, color is"), Cue.ADORN),
    **dict.fromkeys(
        _list(
            "want, need, needs, like, love, prefer, fancy, bring, take, use, is, so, with my, "
            "include, wanna, fancying, feel like, feeling like, how about, what about, maybe, "
            "ideally, preferably, definitely, bringing, pack, using, including, id like, gimme, "
            "give me, lets do, thinking, insists on, asked for, calls for, must have, excuse for, "
            "wear one, wearing one"
        ),
        Cue.WANT,
    ),
    **dict.fromkeys(_list("my, the"), Cue.POINT),
    **dict.fromkeys(
        _list(
            "no, not, nothing, never, without, avoid, avoiding, hate, skip, ditch, except, dont, "
            "cant, cannot, wont, mustnt, shouldnt, sick of, tired of, bored of, bored with, "
            "fed up with, fed up of, anything but, allergic to, enough of, stay away from, "
            "rather not, anything except, other than, apart from, instead of, rather than, "
            "steer clear of, spare me, leave out, lose the, forget the, ditching, skipping, "
            "dislike, loathe, cant stand, cant bear, cant face, had enough of, done with, no more, "
            "too hot for, too warm for, too cold for, too wet for, too windy for, too muddy for, "
            "too tired for, too chilly for, too icy for, "
            "refuse to, doesnt allow, dont allow, bans, neither, nor, none of, hates, wouldnt, "
            "wont let you in with, wont let you in wearing, wont let you in in, turn you away in, "
            "been in, been wearing, been living in"
        ),
        Cue.REFUSE,
    ),
}
# What follows the words for a piece, and whether it is then wanted.
TAILS = {
    **dict.fromkeys(
        _list(
            "please, required, only, essential, is a must, are a must, expected, recommended, "
            "encouraged, preferred, weather, pls, plz, if possible, if poss, ideally, mandatory, "
            "compulsory, obligatory, a must, advised, advisable, requested, are required, is "
            "required, are essential, is essential, are compulsory, are mandatory, are "
            "recommended, must be worn, to be worn, would be nice, would be good, would be great, "
            "kind of day, sort of day, needed, is needed, are needed, today please, today pls, "
            "tonight please, today i think, it is, for me, of course, obviously, day, type of day, "
            "on obvs, on obviously, on of course"
        ),
        True,
    ),
    **dict.fromkeys(
        _list(
            "not allowed, arent allowed, are not allowed, are banned, banned, are out, is out, "
            "hurt, is in the wash, are in the wash, is dirty, are dirty, is at the cleaners, "
            "is at the dry cleaners, doesnt fit, dont fit, not required, not needed, isnt allowed, "
            "is not allowed, is banned, not permitted, are not permitted, arent permitted, "
            "prohibited, are prohibited, forbidden, are forbidden, discouraged, are discouraged, "
            "frowned upon, are frowned upon, are a no, is a no, are a no go, off limits, "
            "are off limits, not necessary, unnecessary, hurts, pinch, rub, are killing me, "
            "kill my feet, give me blisters, is in the laundry, are in the laundry, in the wash, "
            "needs washing, need washing, needs a wash, is wet, are wet, is still wet, "
            "are still wet, are soaked, is soaked, is stained, are stained, is ripped, is torn, "
            "has a hole, have a hole, is too tight, are too tight, is too small, are too small, "
            "is too big, are too big, is itchy, itches, are at the cleaners, are at the cobblers, "
            "is being mended, are being resoled"
        ),
        False,
    ),
}
DETERMINERS = frozenset(
    _list("a, an, the, my, some, any, those, these, that, pair, of, something, anything, too, more")
)
# These can stand between a refusal and its object: "don't want to be in heels".
LINKS = frozenset(
    _list(
        "want, need, like, feel, fancy, to, be, go, do, in, for, wear, wearing, face, walk, with, "
        "wanna, really, put, on, bother, have, doing, deal, manage, stand, bear, feeling, "
        "keen, mood, up, being, wanting, allow, permit, allowed, permitted, meant, supposed"
    )
)
JOINS = frozenset({"and", "or", "nor", "with"})
STOPS = JOINS.union(
    _list(
        "again, all, around, clothes, clothing, colors, colours, outfit, stuff, things, allowed, "
        "are, as, at, because, but, cos, due, either, for, i, if, im, in, is, it, its, ive, "
        "necessary, needed, obviously, on, out, over, please, required, since, so, thanks, that, "
        "there, this, though, to, today, tomorrow, tonight, under, when, which, while, anymore, "
        "anywhere, before, coz, cuz, during, else, instead, lol, now, once, otherwise, pls, plz, "
        "me, rather, really, ta, tbh, then, tho, underneath, unless, until, whatsoever, yet, bc, "
        "bcos, bcoz, bcs, becuz, cause, ill, id, we, were, thx, ty, thank, lmao, haha, rn, tmrw, "
        "tmr, ok, okay"
    )
)
# More often something else, unless they are worn or the person's own.
TWO_FACED = frozenset(
    _list(
        "body, chain, docs, drivers, kicks, mac, ring, runners, shell, slides, tank, vans, wrap, "
        "boxers, bomber, braces, brief, cape, courts, derby, derbies, flannel, mules, oxford, "
        "pearl, polo, slip, tee, trunks, wedge"
    )
)
# In a clause with one of these, a piece is spoken of and not asked for.
ERRAND_WORDS = frozenset(
    _list(
        "buy, buying, cleaners, collect, collecting, drop, dropping, fitting, lost, left, mend, "
        "pick, picking, return, returning, ripped, ruined, sell, spilled, spilt, torn, wash, wore, "
        "alter, altered, bought, donate, donating, hemmed, iron, ironing, knit, knitting, mending, "
        "order, ordered, ordering, selling, sew, sewing, shopping, shrank, shrunk, washed, "
        "washing"
    )
)
# After "no" or "something", these are not about clothes.
PLAIN_TALK = frozenset(
    _list(
        "big, call, calls, clue, doubt, else, fancy, forecast, idea, important, longer, major, "
        "matter, much, need, one, plans, pressure, problem, rain, rush, special, time, way, "
        "worries, agenda, alcohol, appointments, booze, bother, breakfast, car, cash, chance, "
        "change, charge, children, choice, dogs, drama, drinking, energy, entry, excuse, excuses, "
        "exciting, food, fun, fuss, gifts, good, guests, hurry, interesting, joke, kidding, kids, "
        "less, luck, meetings, money, more, motivation, new, news, on, parking, particular, "
        "phones, photos, planned, point, power, presents, quick, reason, refunds, rsvp, school, "
        "serious, shade, signal, sleep, smoking, snow, sun, sure, thanks, tickets, trains, urgent, "
        "wifi, wind, "
        "wonder, go, goes, match, matches"
    )
)
# A wish that starts with one of these is named even when it is not understood.
PLAINLY_WISHING = frozenset({"wear", "wearing", "something", "nothing", "no"})
LONGEST_TERM_IN_WORDS = 3
_TOKEN = re.compile(r"[^\W_]+(?:['’][^\W_]+)*")


@dataclass(frozen=True, kw_only=True)
class Wanted:
    """One of these pieces is to be worn. `words` are the descriptions that they were found by."""

    ids: frozenset[str]
    words: frozenset[str]
    is_a_garment: bool


@dataclass(frozen=True, kw_only=True)
class Wish:
    """`text` is cut from the sentence as it was typed."""

    text: str
    is_understood: bool = True
    demands: SetWish = field(default_factory=SetWish)
    wanted: tuple[Wanted, ...] = ()
    unwanted: frozenset[str] = frozenset()


class _Group(NamedTuple):
    """The words for one piece. `spare` are those that only an item's name can explain."""

    end: int
    words: Sequence[str]
    kind: str
    qualities: list[str]
    spare: list[str]


def read_wishes(text: str, request: Request) -> tuple[Wish, ...]:
    parts = CLAUSE_BREAK.split(text)
    wishes: list[Wish] = []
    for clause, ending in zip(parts[::2], [*parts[1::2], ""], strict=True):
        follows_refusal = bool(wishes and wishes[-1].unwanted)
        wishes += _Clause(clause, request).read(is_heading=ending == ":", goes_on=follows_refusal)
    return tuple(wishes)


@cache
def index_set_wishes() -> Mapping[str, SetWish]:
    return {fold(each): wish for wish in load_demands().wishes.values() for each in wish.phrases}


class _Clause:
    def __init__(self, text: str, request: Request) -> None:
        self._text, self._request = text, request
        self._tokens = list(_TOKEN.finditer(text))
        self._words = [fold(token.group()).replace(" ", "") for token in self._tokens]

    def read(self, *, is_heading: bool, goes_on: bool) -> Iterator[Wish]:
        """With `goes_on`, it may be the rest of a list of refusals: "no black, grey or navy"."""
        at = 0
        while at < len(self._words):
            found = self._read_set_phrase(at)
            keyword_length, _priority = self._measure_keyword(at)
            if not found and keyword_length < 2:
                found = self._read_cued(at)
            if not found and not is_heading:
                found = self._read_bare(at, goes_on=goes_on)
            if found:
                end, wish = found
                text = self._text[self._tokens[at].start() : self._tokens[end - 1].end()]
                yield replace(wish, text=text)
            at = found[0] if found else at + max(keyword_length, 1)

    def _match(self, at: int, phrases: Mapping[str, object]) -> tuple[int, str]:
        """The end and the words of the longest phrase that starts here, if any."""
        for end in range(min(at + LONGEST_PHRASE_IN_WORDS + 1, len(self._words)), at, -1):
            if (phrase := " ".join(self._words[at:end])) in phrases:
                return end, phrase
        return at, ""

    def _measure_keyword(self, at: int) -> tuple[int, int]:
        """The length and priority of the longest situation's phrase that starts here."""
        for length in range(min(LONGEST_PHRASE_IN_WORDS, len(self._words) - at), 0, -1):
            stems = split_stems(" ".join(self._words[at : at + length]))
            if keyword := self._request.vocabulary.find_keyword(stems):
                return length, keyword.priority
        return 0, 0

    def _read_set_phrase(self, at: int) -> tuple[int, Wish] | None:
        end, phrase = self._match(at, index_set_wishes())
        if not phrase or (at and self._words[at - 1] in NEGATIONS):
            return None
        return end, Wish(text="", demands=index_set_wishes()[phrase])

    def _read_cued(self, at: int) -> tuple[int, Wish] | None:
        start, phrase = self._match(at, CUES)
        if not phrase:
            return None
        cue = CUES[phrase]
        skipped = DETERMINERS | LINKS if cue == Cue.REFUSE else DETERMINERS
        while start < len(self._words):
            if self._read_set_phrase(start):
                return None
            if self._words[start] not in skipped:
                break
            start += 1
        # "A black tie" is worn, and "black tie" is a dress code.
        is_owned = self._words[start - 1] in ("my", "a")
        length, priority = self._measure_keyword(start)
        is_refused = cue == Cue.REFUSE and length == 1 and self._read_term(start, stop=start + 1)[2]
        if priority >= DRESS_CODE_PRIORITY and not (is_owned or is_refused):
            return None
        if groups := self._read_groups(start, cue=cue):
            end, tail = self._match(groups[-1].end, TAILS)
            wish = self._resolve(groups, is_wanted=cue != Cue.REFUSE and TAILS.get(tail, True))
            return (
                (end, wish) if tail or cue != Cue.POINT or self._points_at(groups, wish) else None
            )
        end = self._find_stop(start)
        is_talk = any(
            self._words[each] in PLAIN_TALK or self._measure_keyword(each)[0]
            for each in range(start, end)
        )
        is_plain = phrase in PLAINLY_WISHING and end > start and not is_talk
        return (end, Wish(text="", is_understood=False)) if is_plain else None

    def _points_at(self, groups: Sequence[_Group], wish: Wish) -> bool:
        is_named = bool(groups[0].kind and len(groups[0].words) > 1 and wish.wanted[0].ids)
        return is_named and ERRAND_WORDS.isdisjoint(self._words)

    def _read_bare(self, at: int, *, goes_on: bool) -> tuple[int, Wish] | None:
        """With no cue, it takes a tail such as "please", or a clause to itself."""
        start = at + (self._words[at] in DETERMINERS)
        if self._measure_keyword(start)[0] > 1 or self._words[at] in NEGATIONS:
            return None
        if not (groups := self._read_groups(start, cue=Cue.ADORN, is_bare=True)):
            return None
        end, tail = self._match(groups[-1].end, TAILS)
        if tail:
            return end, self._resolve(groups, is_wanted=TAILS[tail])
        is_refusal = goes_on and ("or" in self._words or not groups[0].kind)
        is_listed = (
            end == len(self._words)
            or is_refusal
            or self._words[end] in ("and", "rather", "instead")
        )
        return (
            (end, self._resolve(groups, is_wanted=not is_refusal)) if is_listed and not at else None
        )

    def _find_stop(self, start: int) -> int:
        ends = range(start, len(self._words))
        stops = (end for end in ends if self._words[end] in STOPS or self._match(end, TAILS)[1])
        return next(stops, len(self._words))

    def _read_groups(self, start: int, *, cue: Cue, is_bare: bool = False) -> list[_Group]:
        groups: list[_Group] = []
        while group := self._read_group(start, cue=cue, is_bare=is_bare):
            groups.append(group)
            start = group.end + 1
            if not JOINS.intersection(self._words[group.end : start]):
                break
            while DETERMINERS.intersection(self._words[start : start + 1]):
                start += 1
        return groups

    def _read_group(self, start: int, *, cue: Cue, is_bare: bool) -> _Group | None:
        stop = self._find_stop(start)
        is_sure = cue in (Cue.WEAR, Cue.POINT) or self._words[start - 1 : start] == ["my"]
        at, last, kind = start, start, ""
        kind_words: list[str] = []
        qualities: list[str] = []
        spare: list[str] = []
        while at < stop:
            end, description, is_kind = self._read_term(at, stop=stop)
            if is_kind:
                # Only the last garment counts: a shirt dress is no shirt.
                spare += kind_words
                kind, kind_words = description, self._words[at:end]
            elif description:
                qualities.append(description)
            else:
                spare.append(self._words[at])
            at, last = end, end if description else last
        end = last if last > start else stop
        words = self._words[start:end]
        spare = [word for word in spare if word in words]
        is_named = any(_count_in_name(spare, e) == len(spare) for e in self._request.closet)
        if cue == Cue.WANT and self._words[start - 1] == "the":
            # "Thinking the Pendleton" names a piece by its maker.
            is_sure = any(_count_in_name(words, e) == len(words) for e in self._request.closet)
        if last == start:
            is_clear = bool(spare) and is_named and is_sure and cue != Cue.POINT and not is_bare
        elif is_sure:
            # "The place requires jackets" points at no jacket.
            is_pointed_at = is_named or len(spare) < 2
            is_clear = is_pointed_at if cue == Cue.POINT else cue == Cue.WEAR or end == stop
        else:
            is_a_name = bool(start) and self._tokens[last - 1].group().istitle()
            # Whatever follows "no heels", heels are meant.
            is_plural = cue == Cue.REFUSE and kind.endswith("s") and words[-1].endswith("s")
            is_clear = (end == stop or is_plural) and (is_named or not spare) and not is_a_name
            is_clear = (
                is_clear and not TWO_FACED.issuperset(words) and bool(kind or cue != Cue.WANT)
            )
        return _Group(end, words, kind, qualities, spare) if is_clear else None

    def _read_term(self, at: int, *, stop: int) -> tuple[int, str, bool]:
        """Where the longest term from here ends, its description, and whether it is a garment."""
        vocabulary, others = self._request.vocabulary, load_demands().words
        for end in range(min(at + LONGEST_TERM_IN_WORDS, stop), at, -1):
            phrase = " ".join(self._words[at:end])
            forms = (phrase, phrase.removesuffix("s"), phrase.removesuffix("es"))
            kind = next(filter(None, map(vocabulary.find_kind, forms)), None)
            if word := next(filter(None, map(others.get, forms)), None):
                return end, word, kind is not None
            if kind:
                return end, kind.name, True
            color = vocabulary.find_color(phrase)
            # Alone, "wine" and "chocolate" are seldom colours.
            if color and (end < stop or phrase in (color.name, "gray")):
                return end, color.name, False
        return at + 1, "", False

    def _resolve(self, groups: Sequence[_Group], *, is_wanted: bool) -> Wish:
        found = [self._find_pieces(group, is_wanted=is_wanted) for group in groups]
        if not is_wanted:
            return Wish(text="", unwanted=frozenset().union(*(each.ids for each in found)))
        if len(found) > 1 and self._words[groups[0].end] == "or":
            found = [replace(found[0], ids=frozenset().union(*(each.ids for each in found)))]
        return Wish(text="", wanted=tuple(found))

    def _find_pieces(self, group: _Group, *, is_wanted: bool) -> Wanted:
        terms, closet = [*filter(None, [group.kind]), *group.qualities], self._request.closet
        is_a_color = all(map(self._request.vocabulary.find_color, terms))
        # "No black" is about the clothes, while "no leather" takes in shoes and bags.
        place = "main" if is_wanted else "clothes" if is_a_color else ""
        if place == "clothes" and any(
            "hijab" in e.traits and e.traits.isdisjoint(terms) for e in closet
        ):
            place = "clothes | hijab"
        asked = [*terms, *[place] * bool(place and terms and not group.kind)]
        fitting = [e for e in closet if all(read_description(t).fits(e.traits) for t in asked)]
        named = [e for e in closet if _count_in_name(group.words, e) == len(group.words)]
        # "My Norwich shirt" may be filed as a T-shirt.
        if not (fitting and terms) or (group.spare and named):
            fitting = named
        elif telling := group.words if is_wanted and group.kind else group.spare:
            is_general = split_stems(" ".join(telling)) == split_stems(group.kind)
            most = 0 if is_general else max(_count_in_name(telling, each) for each in fitting)
            fitting = [each for each in fitting if _count_in_name(telling, each) >= most]
        return Wanted(
            ids=frozenset(each.id for each in fitting),
            words=frozenset(terms),
            is_a_garment=bool(group.kind) or not terms,
        )


def _count_in_name(words: Sequence[str], piece: Piece) -> int:
    named = split_stems(piece.name)
    return sum(stem in named for stem in split_stems(" ".join(words)))
