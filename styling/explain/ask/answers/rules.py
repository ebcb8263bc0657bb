"""How Wearly decides: finds the rule whose own words are nearest to the question's."""

import math
import re

from django.utils.translation import gettext as _

from styling.engine.packs import RULES
from styling.engine.verdict import Rule
from styling.explain.ask.answer import Answer, Point
from styling.explain.ask.reading.lexicon import load_words, split_phrases
from styling.explain.ask.reading.question import Question
from wardrobe.vocabulary.terms import fold, split_words

_ABOUT_THE_RULES = re.compile(
    r"\b(rules?|r\d+|means?|explain|calculated?|decided?|worked out"
    r"|(how|when) (do|does) (you|wearly)|how (does|do) (?!i )(\w+ ){1,3}work)\b"
)
_PERHAPS = re.compile(
    r"\b(you|your|wearly|app|happens|counts as|how long does"
    r"|what(s| is| are) (?!my )(\w+ ){0,3}\w+$)\b"
)
_ASKING_WORDS = frozenset(
    split_words(
        "what whats how hows why when which where who it this rule rules mean means explain"
    )
    + split_words(
        "work works worked calculated decide decided happens handle use uses say says counts"
    )
)
_SUFFIX = re.compile(r"(?<=\w{3})(ing|ed|es|e|s)$")
_TITLE_WEIGHT, _PACK_WEIGHT = 2.0, 0.4
_LEAST_SHARE_FOUND = 0.66
_RUNNER_UP_FROM = 0.8
_MOST_RULES = 3


def is_about_the_rules(question: Question) -> bool:
    return _ABOUT_THE_RULES.search(fold(question.text)) is not None


def look_up_rule(question: Question) -> Answer | None:
    """None unless the question is about Wearly, and one rule has most of its words."""
    words = fold(question.text)
    if question.is_foreign or _is_about_their_own(question):
        return None
    if rule := _find_cited(words):
        return _quote([rule])
    if not (is_about_the_rules(question) or _PERHAPS.search(words)):
        return None
    plain = _ASKING_WORDS.union(split_phrases(load_words()["fillers"]))
    plain = plain.union(*map(split_phrases, load_words()["doubtful"]))
    others = load_words()["rule_words"]
    asked = {_stem(others.get(word, word)) for word in words.split() if word not in plain}
    passages = {rule: _weigh_words(rule) for rule in RULES}
    rarity = {
        stem: math.log(
            1 + len(passages) / (1 + sum(each.get(stem, 0) >= 1 for each in passages.values()))
        )
        for stem in asked
    }
    scores = {
        rule: sum(rarity[stem] * weights.get(stem, 0) for stem in sorted(asked))
        for rule, weights in passages.items()
        if asked and len(asked & weights.keys()) >= _LEAST_SHARE_FOUND * len(asked)
    }
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)[:_MOST_RULES]
    near = [rule for rule in ranked if scores[rule] >= _RUNNER_UP_FROM * scores[ranked[0]]]
    # A question that only may be about the rules has to use a word of the rule's title.
    if near and (
        is_about_the_rules(question) or _TITLE_WEIGHT in map(passages[near[0]].get, asked)
    ):
        return _quote(near)
    return None


def _is_about_their_own(question: Question) -> bool:
    return any(each.is_definite and "the" not in each.leads for each in question.garments)


def _find_cited(words: str) -> Rule | None:
    """As a trail shows it, "weather R4", or in full."""
    if not (number := re.search(r"\br(?:ule)? ?(\d{1,2})\b", words)):
        return None
    said = set(words.replace("colour", "color").split())
    cited = (rule for rule in RULES if rule.pack.id.partition("-")[0] in said)
    return next((rule for rule in cited if rule.number == int(number[1])), None)


def _weigh_words(rule: Rule) -> dict[str, float]:
    texts = (
        (f"{rule.pack.title} {rule.pack.introduction}", _PACK_WEIGHT),
        (rule.explanation, 1.0),
        (rule.title, _TITLE_WEIGHT),
    )
    return {_stem(word): weight for text, weight in texts for word in split_words(text)}


def _stem(word: str) -> str:
    return _SUFFIX.sub("", word)


def _quote(rules: list[Rule]) -> Answer:
    first, *others = rules
    text = _("The rule “%(title)s” says: %(passage)s")
    return Answer(
        text=text % {"title": first.title, "passage": first.explanation},
        points=tuple(Point(text=rule.explanation, rule=rule) for rule in others),
        rules=(first,),
    )
