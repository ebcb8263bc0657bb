"""Finds where a question describes clothes, and which pieces fit a description."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from styling.engine import Piece
from styling.explain.ask.reading.lexicon import Sort, Token, split_phrases
from wardrobe.vocabulary.terms import Pattern, fold, split_stems

_WARM_FROM = 3
_NOUNS = (Sort.GROUP, Sort.KIND, Sort.NAME)
_ADJECTIVES = (Sort.COLOR, Sort.QUALITY)
GARMENT_SORTS = (*_NOUNS, *_ADJECTIVES)
_DEFINITE = frozenset({"my", "the", "this", "these", "that", "those"})
_ASKING = frozenset({"what", "whats", "which"})
_LEADS = _DEFINITE | {"a", "an", "any", "some", "of", "pair of", "all", "best"}
_SAME_LEADS = {"on top of": "over", "underneath": "under", "work for": "for"}
_PREDICATES = frozenset({"is", "are", "thats", "have", "has", "made of", "made from"})
_EXCLUDING = frozenset({"except", "apart from", "other than", "without", "not", "arent", "isnt"})
_JOINING = frozenset({"with", "w", "plus", "over", "under", "alongside"})


@dataclass(frozen=True, kw_only=True)
class Garment:
    """Some words for clothes. `leads` are the small words before them, such as "with my"."""

    noun: Token | None
    adjectives: tuple[Token, ...]
    said: str
    leads: tuple[str, ...] = ()

    @property
    def is_general(self) -> bool:
        """Such as "anything navy", which names no sort of garment."""
        return self.noun is None or (self.noun.sort == Sort.GROUP and not self.noun.meaning)

    @property
    def is_vague(self) -> bool:
        return self.is_general and not self.adjectives

    @property
    def is_asked_for(self) -> bool:
        return not _ASKING.isdisjoint(self.leads) or "best" in self.leads or self.is_vague

    @property
    def is_definite(self) -> bool:
        is_all = "all" in self.leads
        return not (self.is_asked_for or is_all or _DEFINITE.isdisjoint(self.leads))

    @property
    def is_joined(self) -> bool:
        return not _JOINING.isdisjoint(self.leads)

    @property
    def is_excluded(self) -> bool:
        return not _EXCLUDING.isdisjoint(self.leads)

    @property
    def color(self) -> str | None:
        """The colour, when nothing else is said."""
        is_color = self.is_general and [each.sort for each in self.adjectives] == [Sort.COLOR]
        return self.adjectives[0].meaning if is_color else None

    def fits(self, piece: Piece, *, fabric: str = "") -> bool:
        words = _list_words(piece, fabric=fabric)
        return self._fits_noun(piece) and all(
            each.meaning in words or words.issuperset(split_stems(each.said))
            for each in self.adjectives
        )

    def measure_likeness(self, piece: Piece) -> tuple[bool, bool]:
        """Among pieces that fit, a name in the person's own words is the one that they mean."""
        said = split_stems(self.said)
        return said == split_stems(piece.name), set(said) <= set(split_stems(piece.name))

    def _fits_noun(self, piece: Piece) -> bool:
        if self.noun is None or self.is_general:
            return True
        said, name = split_stems(self.noun.said), split_stems(piece.name)
        if self.noun.sort == Sort.NAME:
            return set(said) <= set(name)
        # "Boots" takes in snow boots, but "dress" takes in no dress shirt.
        is_a = {piece.kind.name}
        if self.noun.sort == Sort.GROUP or said == split_stems(self.noun.meaning):
            is_a.add(piece.kind.name.split()[-1])
        if self.noun.sort == Sort.GROUP:
            is_a |= {f"{piece.type.value} type", f"{piece.kind.slot.value} slot"}
        if said == ("coat",) and name[-1:] == ("jacket",) and "slot" not in self.noun.meaning:
            return False
        is_named_so = name[-len(said) :] == said and piece.kind.name != "t-shirt"
        return is_named_so or not is_a.isdisjoint(split_phrases(self.noun.meaning))


def point_at(piece: Piece, *, is_joined: bool) -> Garment:
    said = fold(piece.name)
    leads = ("this", "with") if is_joined else ("this",)
    return Garment(noun=Token(said, Sort.NAME), adjectives=(), said=said, leads=leads)


def take_garments(
    tokens: Sequence[Token], *, name_stems: Collection[str]
) -> tuple[list[Garment], list[Token]]:
    """The descriptions in order, and the tokens that are no part of any."""
    garments: list[Garment] = []
    rest: list[Token] = []
    start = 0
    while start < len(tokens):
        if (end := _find_end(tokens, start=start, name_stems=name_stems)) == start:
            rest.append(tokens[start])
            start += 1
            continue
        run = [each for each in tokens[start:end] if each.said not in ("in", "with")]
        nouns = [each for each in run if each.sort in _NOUNS]
        # In "my shirt dress" and "the blazer thing", the last telling noun is the garment.
        noun = next(
            (each for each in reversed(nouns) if each.meaning), nouns[-1] if nouns else None
        )
        garments.append(
            Garment(
                noun=noun,
                adjectives=tuple(
                    e for e in run if e is not noun and (e.meaning or e.sort != Sort.GROUP)
                ),
                said=" ".join(each.said for each in tokens[start:end]),
                leads=_list_leads(tokens[:start]),
            )
        )
        start = end
    return _join_predicates(garments), rest


def _join_predicates(garments: Sequence[Garment]) -> list[Garment]:
    """ "Which shirts are blue?" describes blue shirts, and "a red or blue top" two sorts of top."""
    joined: list[Garment] = []
    for each in garments:
        if joined and each.noun is None and not _PREDICATES.isdisjoint(each.leads):
            first = joined.pop()
            adjectives = (*first.adjectives, *each.adjectives)
            each = replace(first, adjectives=adjectives, said=f"{each.said} {first.said}")
        elif joined and joined[-1].noun is None and each.noun and each.leads == ("or",):
            # A piece's own name, such as "Blue top", holds its colour too.
            said = each.noun.said.split()[-1] if each.noun.sort == Sort.NAME else each.noun.said
            joined[-1] = replace(joined[-1], noun=each.noun._replace(said=said))
        joined.append(each)
    return joined


def _find_end(tokens: Sequence[Token], *, start: int, name_stems: Collection[str]) -> int:
    """A word of an item's name counts before a noun, or alone if it means nothing else."""
    end = reach = start
    has_noun = False
    while reach < len(tokens):
        token = tokens[reach]
        is_in_a_name = all(stem in name_stems for stem in split_stems(token.said))
        if token.sort in GARMENT_SORTS:
            if has_noun and token.sort in _ADJECTIVES and not _ends_run(tokens, reach):
                break
            end, has_noun = reach + 1, has_noun or token.sort in _NOUNS
        elif has_noun and token.said in ("in", "with") and _is_trailing(tokens, reach):
            pass
        elif has_noun or not is_in_a_name or token.sort in (Sort.CUE, Sort.FILLER):
            break
        elif token.sort == Sort.UNKNOWN:
            end = reach + 1
        elif token.sort == Sort.OCCASION and reach == start and _ends_generally(tokens, reach):
            break
        reach += 1
    return end


def _ends_run(tokens: Sequence[Token], index: int) -> bool:
    return not any(each.sort in _NOUNS for each in tokens[index + 1 : index + 2])


def _ends_generally(tokens: Sequence[Token], index: int) -> bool:
    """ "Gym stuff" is for the gym, even when something is called "Gym leggings"."""
    return any(each.sort == Sort.GROUP for each in tokens[index + 1 : index + 2])


def _is_trailing(tokens: Sequence[Token], index: int) -> bool:
    """As in "a shirt in blue" and "a top with stripes", but not "a top with navy"."""
    sorts = _ADJECTIVES if tokens[index].said == "in" else (Sort.QUALITY,)
    follows = any(each.sort in sorts for each in tokens[index + 1 : index + 2])
    return follows and _ends_run(tokens, index + 1)


def _list_leads(before: Sequence[Token]) -> tuple[str, ...]:
    leads = []
    for token in reversed(before):
        # "Go with" joins two garments, and "get away with" does not.
        word = token.said.split()[-1] if token.meaning == "pair" else token.said
        leads.append(_SAME_LEADS.get(word, word))
        if token.said not in _LEADS:
            break
    return tuple(leads)


def _list_words(piece: Piece, *, fabric: str) -> set[str]:
    color = piece.color
    flags = {
        "waterproof": piece.waterproof,
        "warm": piece.warmth >= _WARM_FROM,
        "neutral": color and color.neutral,
        "patterned": piece.pattern not in (None, Pattern.SOLID),
    }
    return {
        *split_stems(f"{piece.name} {fabric} {piece.kind.name}"),
        *((color.name, color.name.split()[-1], color.basic.value) if color else ()),
        *(fold(each) for each in (piece.pattern, piece.fit) if each),
        f"{piece.sleeve} sleeves",
        *(name for name, is_so in flags.items() if is_so),
    }
