"""Everything that one closet's devices need in order to dress, as one JSON document."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from itertools import groupby
from threading import Lock
from types import ModuleType
from typing import Any

from accounts.models import Closet
from offline.tracing import OTHER, Tracer, write_plainly
from styling.engine import (
    code,
    day,
    gaps,
    past,
    pieces,
    pool,
    purpose,
    reading,
    request,
    result,
    review,
    rewording,
    rules,
    selection,
    sets,
    stylist,
    trail,
    verdict,
    wishes,
    wording,
)
from styling.engine.day import Climate, Day
from styling.engine.packs import RULES, color, occasion, privacy
from styling.engine.pieces import FORMALITY_RANKS, Piece
from styling.engine.pool import Option
from styling.engine.rules import fit, history
from styling.today import flatlay
from styling.today.queries import dressing
from styling.today.queries.outfits import NEARBY
from styling.today.queries.request import TASTE_MEMORY, name_favorite_stores, read_wishlist
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.vocabulary import lookup, search, terms, traits
from wardrobe.vocabulary.situations import SetWish
from wardrobe.vocabulary.terms import Formality, ItemType


def write_vocabulary(vocabulary: lookup.Vocabulary) -> Any:
    """Order is kept, because a later entry beats an earlier one."""
    by_meaning = groupby(vocabulary.keywords, key=lambda each: (each.situation, each.priority))
    return write_plainly(
        {
            "kinds": [_write_kind(kind) for kind in vocabulary.kinds],
            "plain_kinds": {
                type: _write_kind(vocabulary.infer_kind(name="", type=type)) for type in ItemType
            },
            "colors": [{**write_plainly(e), "own_traits": e.own_traits} for e in vocabulary.colors],
            "palettes": vocabulary.palettes,
            "situations": vocabulary.situations,
            "keywords": [
                {"situation": name, "priority": priority, "phrases": [e.phrase for e in alike]}
                for (name, priority), alike in by_meaning
            ],
            "traits": traits.read_trait_file(),
            "demands": lookup.load_demands(),
        }
    )


def _write_kind(kind: lookup.Kind) -> dict[str, Any]:
    def list_tags(dress_code: Formality | None) -> dict[Formality, object]:
        return {
            e: lookup.derive_tags(kind=kind, formality=e, dress_code=dress_code) for e in Formality
        }

    return {
        **write_plainly(kind),
        "own_traits": kind.own_traits,
        "is_daywear": kind.is_daywear,
        "filed_under": [type for type in ItemType if lookup.can_be_filed_under(kind, type)],
        "tags": list_tags(None),
        "relaxed_tags": list_tags(Formality.CASUAL),
    }


# Constants by the device's name for their group. A renamed one fails here, not on a phone.
_SHARED: dict[str, tuple[ModuleType, str]] = {
    "arrangement": (flatlay, "SLOTS_IN_ORDER SHORT_LOWERS TUCKED_UPPERS SHAPING_KINDS SIZES"),
    "asking": (dressing, "MAX_SENTENCE_LENGTH MAX_PINS"),
    "climate": (
        day,
        "BAND_EDGES_F SEASON_EDGES_F SEASONS PERSONAL_SHIFT_F WET_WORDS SNOW_WORDS SUN_WORDS "
        "RAIN_LIKELY_ABOVE_PCT RAIN_POSSIBLE_ABOVE_PCT SWELTERING_FROM_F LIGHT_OUTERWEAR_FROM_F "
        "WINDY_ABOVE_MPH NO_UMBRELLA_ABOVE_MPH FROST_BELOW_F HOME_FROM_F EXERTION_F",
    ),
    "code": (code, "COLOR_WORDS TAILORING_WORDS SMART_WORDS SMART_RANK"),
    "colors": (stylist, "BASE_SCORE TOP_SCORE"),
    "freshness": (
        history,
        "RECENT_DAYS COST_PER_WEAR WEARS_COUNTED COST_OF_A_RECENT_WEAR LEAST_FRESHNESS",
    ),
    "gaps": (
        gaps,
        "GAPS_BY_SLOT MOST_SUGGESTIONS MOST_NAMED WARM_COAT_FROM NO_SHOPPING FOR_THE_JOURNEY",
    ),
    "history": (past, "NO_REPEAT_DAYS LONGEST_REST_DAYS"),
    "language": (wording, "FORBIDDEN ARTICLES PROPER_WORDS PLAIN_WORDS"),
    "lookup": (lookup, "LONGEST_NAME_IN_WORDS REMARK"),
    "modesty": (fit, "UNCOVERED"),
    "needs": (pool, "WORTH EARLY"),
    "palettes": (request, "NEUTRALS"),
    "pieces": (pieces, "FORMALITY_RANKS LEFT_AT_HOME OUTSIDE_CAPSULE"),
    "pins": (pool, "MOST_ORNAMENTS ONE_AT_A_TIME NOT_OWNED"),
    "purpose": (purpose, "DECLINED BARE_QUESTION FORMALITIES FORMAL_WORK"),
    "reading": (
        reading,
        "LONGEST_PHRASE_IN_WORDS SHORTEST_ROOT NEGATIONS FILLERS ASIDES ASIDE_PENALTY "
        "EVENING PROPER_NAME LATER MOST_LIKELY KINDRED_LETTERS HINT "
        "DRESS_CODE_PRIORITY NEGATED",
    ),
    "rejections": (past, "WORDINGS"),
    "result": (result, "STEP_LABELS"),
    "review": (
        review,
        "UNWEARABLE EMPTY_PLACE OUT_OF_PLACE ABSOLUTE_RULES USEFUL_TRAITS IN_THE_BIN DELETED "
        "HOLES WEATHER_PACK",
    ),
    "rewording": (rewording, "CLAUSE_BREAK COMPANY_NAME REWORDINGS"),
    "scale": (
        verdict,
        "MARGIN MISFIT VARIETY_MARGIN STAYING_MARGIN PERSONAL_FLOOR PERSONAL_CEILING "
        "FOR_THE_CODE OUT_OF_RANGE",
    ),
    "search": (
        search,
        "MAX_WORDS OTHER_WORD KINDRED BEGINNING MISSPELT IN_PASSING BEGINNING_OF_ANOTHER "
        "LITERAL SHORTEST_MISSPELT LONGEST_PHRASE",
    ),
    "selection": (
        selection,
        "SHORTLIST_SIZES TRY_ALL_UP_TO TRIED_FOR_A_NEED MOST_ALTERNATIVES MOST_CORES_TRIED "
        "SHOWN_ORDER",
    ),
    "sets": (sets, "TELLING_TRAITS SET_TRAITS"),
    "spelling": (
        reading,
        "COMMON_WORDS MAY_LOSE_A_LETTER_FROM MAY_CHANGE_A_LETTER_FROM REAL_WORDS",
    ),
    "taste": (
        past,
        "MOST_LIKED MOST_DISLIKED SAVE_WEIGHT WEARS_PER_POINT DISLIKED_SHARE PAIRING_DIVISOR "
        "TAUGHT_BY REJECTIONS_NEEDED",
    ),
    "terms": (terms, "SYNONYMS MAX_WARMTH"),
    "trail": (trail, "HARMONIOUS_FROM NOTABLE_LOSS LIGHT_UP_TO_WARMTH"),
    "traits": (traits, "LONGEST_CLUE_IN_WORDS"),
    "weather": (request, "KMH_PER_MPH"),
    "wishes": (
        wishes,
        "CUES TAILS DETERMINERS LINKS JOINS STOPS TWO_FACED ERRAND_WORDS PLAIN_TALK "
        "PLAINLY_WISHING LONGEST_TERM_IN_WORDS",
    ),
}


def write_figures() -> Any:
    figures: dict[str, dict[str, Any]] = {
        group: {name: getattr(module, name) for name in names.split()}
        for group, (module, names) in _SHARED.items()
    }
    figures["arrangement"] |= {
        "PLACES": {name: list(places) for name, places in flatlay.LAYOUTS.items()},
        "LOOSE_PLACES": {name: list(places) for name, places in flatlay.LOOSE_LAYOUTS.items()},
        "SIZE_ORDER": list(flatlay.Size),
    }
    figures["climate"]["BANDS"] = [band.name.lower() for band in day.Band]
    figures["asking"]["REACH_DAYS"] = dressing.REACH.days
    figures["outfits"] = {"NEARBY_DAYS": NEARBY.days}
    figures["past"] = {"TASTE_MEMORY_DAYS": TASTE_MEMORY.days}
    figures["rejections"]["REASONS"] = list(past.RejectionReason)
    figures["search"] |= search.read_search_file()
    figures["terms"] |= {
        "OCCASIONS": list(terms.Occasion),
        "SLOTS": list(terms.Slot),
        "PATTERNS": list(terms.Pattern),
        "FITS": list(terms.Fit),
    }
    figures["weather"]["PICKS"] = {pick: pick.weather for pick in request.WeatherPick}
    figures["wishes"]["NO_DEMANDS"] = SetWish()
    figures["cited"] = {
        "DECLINING": privacy.DECLINING,
        "FORMALITY": occasion.FORMALITY,
        "HARMONY": color.HARMONY,
        "PALETTE": color.PALETTE,
        "PINS": occasion.PINS,
    }
    return write_plainly(figures)


_Function = Callable[..., Any]
_Listed = tuple[tuple[str, tuple[_Function, ...]], ...]

# Tracing takes a second or two, which devices that arrive together should not each spend.
_TRACING = Lock()

# The device asks for these by name: what selection needs to know, and all that the trail says.
# Each stands under the device's name for its group, which stays when a function moves.
_ASKED: Mapping[str, Sequence[_Function]] = {
    "day": (day.name_season, day.list_weather_demands),
    "purpose": (purpose.word_purpose, purpose.word_wish, purpose.ask_again),
    "layers": (selection.needs_coat,),
    "setting": (
        *(trail.word_rejection, trail.word_profile, trail.word_weather),
        *(trail.word_filters, trail.needs_weather_pick),
    ),
    "merits": (trail.word_need, trail.describe_rest, trail.describe_harmony),
    "reasons": (trail.describe_standing, trail.describe_choice, trail.word_untagged),
    "gaps": (
        *(gaps.name_kind, gaps.word_lack, gaps.word_unmet, gaps.word_near_miss),
        *(gaps.word_offer, gaps.word_purchase, gaps.word_wishlist),
    ),
    "review": (review.word_need,),
    "colors": (stylist.judge_color, stylist.word_score, stylist.find_band),
    "summary": (trail.word_lead, trail.word_rest),
    "assembly": (stylist.find_status, stylist.word_outcome),
}
_FILTER = {"piece": Piece, "day": Day}
_PIECE_RULE = {"piece": Piece, "slot": terms.Slot, "day": Day}
_TAKES: Mapping[str, Mapping[str, type]] = {
    "filters": _FILTER,
    "doubts": _FILTER,
    "day": _PIECE_RULE,
    "personal": _PIECE_RULE,
    "pair": {"first": Piece, "slot": terms.Slot, "second": Piece, "other": terms.Slot, "day": Day},
    "notes": {"option": Option, "day": Day},
}


@dataclass(frozen=True, kw_only=True, eq=False)
class Decisions:
    """`lists` names the tables that apply together, and `titles` the rules that they cite."""

    starts: Mapping[str, int]
    lists: Mapping[str, Sequence[str]]
    nodes: Sequence[Sequence[Any]]
    titles: Mapping[str, str]


def trace_decisions(vocabulary: lookup.Vocabulary) -> Decisions:
    """Only the kinds' names and the colours' shades matter, so most curating costs nothing here."""
    kinds = {kind.name for kind in (*vocabulary.kinds, *lookup.load_shipped_vocabulary().kinds)}
    shades = {color.hex for color in vocabulary.colors}
    with _TRACING:
        return _trace(_list_rules(), tuple(sorted(kinds)), tuple(sorted(shades)))


def _list_rules() -> _Listed:
    lists: dict[str, Sequence[_Function]] = {
        "filters": rules.FILTERS,
        "doubts": rules.DOUBTS,
        "notes": trail.NOTES,
    }
    for slot in terms.Slot:
        lists[f"day.{slot}"] = pool.sort_by_slot(rules.DAY_RULES)[slot]
        lists[f"personal.{slot}"] = pool.sort_by_slot(rules.PERSONAL_RULES)[slot]
        lists[f"pair.{slot}"] = pool.sort_by_slot(rules.PAIR_RULES)[slot]
    return tuple((name, tuple(functions)) for name, functions in lists.items())


@lru_cache(maxsize=2)
def _trace(listed: _Listed, kinds: tuple[str, ...], shades: tuple[str, ...]) -> Decisions:
    tracer = build_tracer(kinds=kinds, shades=shades)
    lists = {
        owner.__name__: [f"{owner.__name__}.{name}" for name in names]
        for owner, names in tracer.derived.items()
    }
    for group, asked in _ASKED.items():
        for function in asked:
            tracer.trace(f"{group}.{function.__name__}", function)
    for name, functions in listed:
        lists[name] = [_name(function) for function in functions]
        for function in functions:
            if _name(function) not in tracer.starts:
                tracer.trace(_name(function), function, _TAKES[name.partition(".")[0]])
    titles = {rule_id: rule.title for rule_id, rule in tracer.nodes.cited.items()}
    return Decisions(starts=tracer.starts, lists=lists, nodes=tracer.nodes.rows, titles=titles)


def build_tracer(*, kinds: Sequence[str], shades: Sequence[str]) -> Tracer:
    warmths = range(terms.MAX_WARMTH + 1)
    return Tracer(
        derived=(Piece, Climate),
        values={
            (lookup.Kind, "name"): [*kinds, OTHER],
            (lookup.Kind, "warmth"): warmths,
            (lookup.Color, "hex"): shades,
            (Piece, "warmth"): warmths,
            (Piece, "style"): [*terms.Style, OTHER],
            (Piece, "pattern"): [*terms.Pattern, OTHER],
            (Piece, "fit"): [*terms.Fit, OTHER],
            (Piece, "sleeve"): [*terms.Sleeve, OTHER],
            (Piece, "neckline"): [*terms.Neckline, OTHER],
            (Piece, "hem"): [*terms.Hem, OTHER],
            (request.FitProfile, "highlight_features"): [*request.BodyArea, OTHER],
            (request.FitProfile, "balance_areas"): [*request.BodyArea, OTHER],
            (Day, "rank"): list(FORMALITY_RANKS.values()),
            (Day, "wording"): ("occasion", "feel", "season"),
        },
    )


def _name(function: _Function) -> str:
    return f"{function.__module__.rpartition('.')[2]}.{function.__name__}"


# Goes up when a device that reads today's tables could no longer read them.
FORMAT = 2
_LEAP_YEAR = [date(2000, 1, 1) + timedelta(days) for days in range(366)]


def load_tables(closet: Closet) -> str:
    return write_tables(
        load_vocabulary(closet),
        shared=load_vocabulary(),
        latitude=closet.profile.latitude,
        wishlist=read_wishlist(closet),
        favorite_stores=name_favorite_stores(closet),
    )


def write_tables(
    vocabulary: lookup.Vocabulary,
    *,
    shared: lookup.Vocabulary | None = None,
    latitude: float | None = None,
    wishlist: Sequence[request.WishlistEntry] = (),
    favorite_stores: Sequence[str] = (),
) -> str:
    """`shared` is the vocabulary without the closet's own kinds, which no rule can name."""
    closet = {
        "seasonal_f": [request.estimate_weather(latitude, on).temp_f for on in _LEAP_YEAR],
        "wishlist": write_plainly(wishlist),
        "favorite_stores": favorite_stores,
    }
    common = _write_common(vocabulary, trace_decisions(shared or vocabulary))
    return f'{common.removesuffix("}")},"closet":{_dump(closet)}}}'


@lru_cache(maxsize=16)
def _write_common(vocabulary: lookup.Vocabulary, decisions: Decisions) -> str:
    """Kept as text, because a device asks after each sync and this part is nearly all of it."""
    return _dump(
        {
            "format": FORMAT,
            "vocabulary": write_vocabulary(vocabulary),
            "rules": {rule.id: rule.title for rule in RULES} | dict(decisions.titles),
            "messages": wording.MESSAGES,
            "figures": write_figures(),
            "decisions": decisions.starts,
            "lists": decisions.lists,
            "nodes": decisions.nodes,
        }
    )


def _dump(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
