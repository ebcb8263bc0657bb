"""Builds one person's knowledge graph. The same facts always give the same graph."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from datetime import date
from itertools import chain
from typing import Any

from django.utils.text import slugify

from shopping.models import Wish
from shopping.queries.wishes import Favorite
from styling import engine
from styling.engine import Piece, Request, packs
from styling.engine.edge.requests import read_request
from styling.engine.edge.results import write_result
from styling.engine.gaps import GAPS_BY_SLOT
from styling.engine.packs import color, filtering, fit, history, privacy, shopping, weather
from styling.engine.packs import occasion as occasions
from styling.engine.past import History, WearRecord
from styling.engine.result import Gap, Step
from styling.engine.verdict import Pack, Rule
from styling.explain.graph import schema
from styling.explain.graph.schema import Edge, EdgeType, Graph, Metric, Node, NodeType, Part
from styling.today.models import Rejection
from wardrobe.services.starters import list_demo
from wardrobe.vocabulary.lookup import Kind, load_shipped_vocabulary
from wardrobe.vocabulary.terms import Availability, ColorFamily, ItemType, Occasion, fold


@dataclass(frozen=True, kw_only=True)
class Facts:
    """The request supplies the vocabulary, the closet, the profile and the wears.

    `results` are suggestions by their ids, as JSON, which is how they are kept.
    """

    person_id: str
    request: Request
    wishes: Sequence[Wish] = ()
    favorites: Sequence[Favorite] = ()
    feedback: Sequence[Rejection] = ()
    results: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)


def build_graph(facts: Facts) -> Graph:
    parts = chain(_draw_belongings(facts), _draw_rulebook(), _draw_runtime(facts))
    return schema.assemble_graph(parts, schema=schema.KNOWLEDGE)


_A_WORKDAY = date(2026, 10, 5)


def build_demo_graph() -> Graph:
    vocabulary = load_shipped_vocabulary()
    items = [
        {**row, "id": slugify(row["name"]), "type": kind.type.value}
        for row in list_demo()
        if (kind := vocabulary.find_kind(row["kind"]))
    ]
    document = read_request({"wardrobe": items}, vocabulary=vocabulary, today=_A_WORKDAY)
    results = {"demo": write_result(engine.suggest(document.request))}
    return build_graph(Facts(person_id="demo", request=document.request, results=results))


# The lowest and highest whole °F of each band. The rules have finer thresholds of their own.
WEATHER_BANDS_F = {
    "cold": (None, 39),
    "cool": (40, 59),
    "mild": (60, 74),
    "warm": (75, 84),
    "hot": (85, None),
}
PALETTE_RULES = (color.PALETTE, color.SCORE, color.MATCHING, color.NOTES)

_BANDS_WITH_OUTERWEAR = ("cold", "cool")
_CLOTHES = (ItemType.TOP, ItemType.BOTTOM, ItemType.DRESS, ItemType.ACTIVEWEAR)
_SEPARATES = (ItemType.TOP, ItemType.BOTTOM, ItemType.SHOES)
_REQUIRED = {
    Occasion.GYM: (ItemType.ACTIVEWEAR, ItemType.SHOES),
    Occasion.FORMAL: (*_SEPARATES, ItemType.OUTERWEAR),
}
# A test compares this with the trails of many suggestions.
_PACKS_BY_STEP: Mapping[Step, Sequence[Pack]] = {
    Step.OCCASION: (occasions.PACK, privacy.PACK),
    Step.PROFILE: (fit.PACK, color.PACK),
    Step.WEATHER: (weather.PACK,),
    Step.FILTER: (filtering.PACK, occasions.PACK, weather.PACK, fit.PACK, privacy.PACK),
    Step.BUILD: (occasions.PACK, weather.PACK, filtering.PACK, fit.PACK, color.PACK, history.PACK),
    Step.GAPS: (shopping.PACK, filtering.PACK, occasions.PACK, weather.PACK, privacy.PACK),
    Step.COLOR: (color.PACK,),
}
# Only a rule that singles out some types is listed. The others treat every piece alike.
_TYPES_BY_RULE: Mapping[Rule, Sequence[ItemType]] = {
    occasions.REQUIRED: (*_CLOTHES, ItemType.SHOES),
    occasions.DRESS_FIRST: (ItemType.DRESS,),
    occasions.ACCESSORIES: (ItemType.ACCESSORY,),
    weather.LAYER_ADVICE: (ItemType.OUTERWEAR, ItemType.ACCESSORY),
    weather.RAIN: (ItemType.OUTERWEAR, ItemType.SHOES, ItemType.ACCESSORY),
    weather.OUTERWEAR: (ItemType.OUTERWEAR,),
    weather.WARMTH: (*_CLOTHES, ItemType.OUTERWEAR, ItemType.SHOES),
    fit.MODESTY: _CLOTHES,
    shopping.GAP: _SEPARATES,
    shopping.OUTERWEAR_GAP: (ItemType.OUTERWEAR,),
    shopping.SUITED: (ItemType.OUTERWEAR,),
}


def _draw_rulebook() -> Iterator[Part]:
    yield from _draw_packs()
    for step in Step:
        yield (node := draw_step(step))
        for pack in _PACKS_BY_STEP[step]:
            yield Edge(NodeType.PACK.identify(pack.id), EdgeType.POWERS, node.id)
    for band, (low, high) in WEATHER_BANDS_F.items():
        metrics = {"from_f": low, "to_f": high}
        node = Node(type=NodeType.WEATHER, key=band, label=band.capitalize(), metrics=metrics)
        yield node
        yield from _use(node.id, weather.PACK, filtering.PACK)
        if band in _BANDS_WITH_OUTERWEAR:
            yield from _use(node.id, shopping.PACK)
    for occasion in Occasion:
        id = NodeType.OCCASION.identify(occasion)
        yield from _use(id, occasions.PACK, filtering.PACK)
        for type in _REQUIRED.get(occasion, _SEPARATES):
            yield Edge(id, EdgeType.REQUIRES, NodeType.ITEM_TYPE.identify(type))


def draw_rule(rule: Rule) -> Node:
    metrics = {"citation": rule.id, "text": rule.explanation}
    return Node(type=NodeType.RULE, key=rule.id, label=rule.title, metrics=metrics)


def draw_step(step: Step, **metrics: Metric) -> Node:
    return Node(type=NodeType.STEP, key=str(step.value), label=step.label, metrics=metrics)


def _draw_packs() -> Iterator[Part]:
    for pack in packs.PACKS:
        metrics = {"text": pack.introduction}
        yield Node(type=NodeType.PACK, key=pack.id, label=pack.title, metrics=metrics)
    for rule in packs.RULES:
        yield (node := draw_rule(rule))
        yield Edge(NodeType.PACK.identify(rule.pack.id), EdgeType.CONTAINS_RULE, node.id)
        for type in _TYPES_BY_RULE.get(rule, ()):
            yield Edge(node.id, EdgeType.EVALUATES, NodeType.ITEM_TYPE.identify(type))


def _use(node_id: str, *used: Pack) -> Iterator[Edge]:
    return (Edge(node_id, EdgeType.USES_RULE, NodeType.PACK.identify(pack.id)) for pack in used)


_MOST_PREFERRED = 3
# A node's weight sets its size in the viewer.
_HEAVIEST = 3.0
_HEAVIEST_ITEM = 2.5
_GROUPS = {
    EdgeType.HAS_TYPE: (NodeType.ITEM_TYPE, ItemType),
    EdgeType.HAS_COLOR: (NodeType.COLOR_FAMILY, ColorFamily),
    EdgeType.SUITABLE_FOR: (NodeType.OCCASION, Occasion),
}


def _draw_belongings(facts: Facts) -> Iterator[Part]:
    request = facts.request
    user = Node(type=NodeType.USER, key=facts.person_id, label=request.profile.name or "You")
    yield user
    declared = {name: value for name, value in asdict(request.profile.fit).items() if value}
    node = Node(type=NodeType.FIT_PROFILE, key=user.key, label="Fit and comfort", metrics=declared)
    yield from (node, Edge(user.id, EdgeType.HAS_PROFILE, node.id))
    yield from _draw_palettes(user, request=request)
    yield from _draw_closet(user, request=request)
    for family in _list_preferred(request):
        yield Edge(user.id, EdgeType.PREFERS, NodeType.COLOR_FAMILY.identify(family))
    yield from _draw_wishes(user, facts=facts)
    for each in facts.favorites:
        node = Node(
            type=NodeType.STORE,
            key=str(each.store.uid),
            label=each.store.name,
            weight=round(min(_HEAVIEST, 1 + 0.05 * each.times_chosen), 2),
            metrics={"times_chosen": each.times_chosen},
        )
        yield from (node, Edge(user.id, EdgeType.HAS_FAVORITE_STORE, node.id))


def draw_item(piece: Piece, *, history: History) -> Node:
    record = history.records.get(piece.id, WearRecord())
    weight = 1 + 0.2 * record.worn_count + 0.1 * len(_list_occasions(piece))
    return Node(
        type=NodeType.ITEM,
        key=piece.id,
        label=piece.name,
        weight=round(min(_HEAVIEST_ITEM, weight), 2),
        metrics={
            "kind": piece.kind.name,
            "color": piece.color.name if piece.color else piece.color_name or None,
            "formality": piece.formality.value,
            "availability": piece.availability.value,
            "worn_count": record.worn_count,
            "last_worn_date": record.last_worn_date.isoformat() if record.last_worn_date else None,
        },
    )


def _draw_palettes(user: Node, *, request: Request) -> Iterator[Part]:
    profile, vocabulary = request.profile, request.vocabulary
    theirs = profile.palette or vocabulary.find_palette(profile.skin_tone or "")
    for palette in (*vocabulary.palettes, *filter(None, [profile.palette])):
        label = "Your own" if palette is profile.palette else _spell_out(palette.name)
        metrics = {"best": palette.best, "good": palette.good, "avoid": palette.avoid}
        yield (node := Node(type=NodeType.PALETTE, key=palette.name, label=label, metrics=metrics))
        for rule in PALETTE_RULES:
            yield Edge(NodeType.RULE.identify(rule.id), EdgeType.EVALUATES, node.id)
        if palette is theirs:
            yield Edge(user.id, EdgeType.HAS_SKIN_TONE, node.id)


def _draw_closet(user: Node, *, request: Request) -> Iterator[Part]:
    members: dict[str, list[float]] = {}
    # The stock's own order depends on which item was edited last.
    for piece in sorted(request.closet, key=lambda each: (each.name, each.id)):
        yield (node := draw_item(piece, history=request.history))
        yield Edge(user.id, EdgeType.OWNS, node.id)
        belongs_to: dict[EdgeType, Sequence[str]] = {
            EdgeType.HAS_TYPE: [piece.type],
            EdgeType.HAS_COLOR: [piece.color.family] if piece.color else [],
            EdgeType.SUITABLE_FOR: _list_occasions(piece),
        }
        for by, terms in belongs_to.items():
            for id in map(_GROUPS[by][0].identify, terms):
                if piece.availability != Availability.RETIRED:
                    members.setdefault(id, []).append(node.weight)
                yield Edge(node.id, by, id)
    for type, vocabulary in _GROUPS.values():
        for term in map(str, vocabulary):
            weights = members.get(type.identify(term), [])
            weight = round(min(_HEAVIEST, 1 + 0.1 * sum(weights)), 2)
            metrics = {"item_count": len(weights)}
            yield Node(type=type, key=term, label=_spell_out(term), weight=weight, metrics=metrics)


def _draw_wishes(user: Node, *, facts: Facts) -> Iterator[Part]:
    vocabulary = facts.request.vocabulary
    for wish in facts.wishes:
        metrics: dict[str, Metric] = {"kind": wish.kind or None, "color": wish.color or None}
        node = Node(type=NodeType.WISH, key=str(wish.uid), label=wish.name, metrics=metrics)
        yield from (node, Edge(user.id, EdgeType.HAS_WISHLIST_ITEM, node.id))
        color = vocabulary.find_color(wish.color) or vocabulary.infer_color(wish.color or wish.name)
        if color:
            yield Edge(node.id, EdgeType.HAS_COLOR, NodeType.COLOR_FAMILY.identify(color.family))


def _list_preferred(request: Request) -> list[ColorFamily]:
    wears = Counter[ColorFamily]()
    for piece in request.closet:
        record = request.history.records.get(piece.id)
        if piece.color and record and piece.availability != Availability.RETIRED:
            wears[piece.color.family] += record.worn_count
    worn = [family for family in ColorFamily if wears[family]]
    return sorted(worn, key=lambda family: -wears[family])[:_MOST_PREFERRED]


def _list_occasions(piece: Piece) -> list[Occasion]:
    return [occasion for occasion in Occasion if occasion in piece.tags]


def _spell_out(name: str) -> str:
    return name.replace("-", " ").replace("_", " ").capitalize()


_BUILDING = NodeType.STEP.identify(Step.BUILD.value)
_CHECKING = NodeType.STEP.identify(Step.GAPS.value)


def _draw_runtime(facts: Facts) -> Iterator[Part]:
    """What was said of an item that has since been deleted is left out."""
    owned = {piece.id for piece in facts.request.closet}
    for id, result in facts.results.items():
        yield from draw_result(id, result, request=facts.request)
    for wish in facts.wishes:
        if gap := _find_gap_closed(wish, facts=facts):
            yield (node := _draw_gap(gap))
            yield Edge(NodeType.WISH.identify(wish.uid), EdgeType.WISHLIST_CLOSES_GAP, node.id)
    for each in facts.feedback:
        if (item_id := str(each.item.uid)) in owned:
            metrics: dict[str, Metric] = {
                "date": each.date.isoformat(),
                "reason": each.reason or None,
                "permanent": each.is_permanent,
            }
            label = f"Turned down: {each.item.name}"
            node = Node(type=NodeType.FEEDBACK, key=str(each.uid), label=label, metrics=metrics)
            yield from (node, Edge(node.id, EdgeType.REJECTS, NodeType.ITEM.identify(item_id)))


def draw_result(id: str, result: Mapping[str, Any], *, request: Request) -> Iterator[Part]:
    """One suggestion, from its JSON."""
    event, gaps = result["event"], list(map(Gap, result["gaps"]))
    outfit = Node(
        type=NodeType.OUTFIT,
        key=id,
        label=f"Outfit: {event['title']}",
        metrics={
            "text": result["summary"],
            "date": event["date"],
            "occasion": event["type"],
            # A suggestion that was kept before there were situations names none.
            "situation": event.get("situation"),
            "color_score": result["color_score"]["score"],
        },
    )
    yield from (outfit, Edge(_BUILDING, EdgeType.PRODUCES, outfit.id))
    owned = {piece.id for piece in request.closet}
    for item in result["recommendation"]:
        if item["id"] in owned:
            yield Edge(outfit.id, EdgeType.CONTAINS_ITEM, NodeType.ITEM.identify(item["id"]))
    for node in map(_draw_gap, gaps):
        yield from (node, Edge(_CHECKING, EdgeType.PRODUCES, node.id))
        yield Edge(outfit.id, EdgeType.FLAGS_GAP, node.id)
    for text in result["shopping_suggestions"]:
        # The rest of the text names stores, and one may be called Boots.
        label = text.partition(" would ")[0]
        node = Node(type=NodeType.PURCHASE, key=fold(label), label=label, metrics={"text": text})
        yield from (node, Edge(_CHECKING, EdgeType.PRODUCES, node.id))
        if (gap := _find_gap(request.vocabulary.spot_kind(label))) in gaps:
            yield Edge(NodeType.GAP.identify(gap), EdgeType.SUGGESTS, node.id)


def _draw_gap(gap: Gap) -> Node:
    return Node(type=NodeType.GAP, key=gap.value, label=f"Missing: {gap.value}")


def _find_gap(kind: Kind | None) -> Gap | None:
    return GAPS_BY_SLOT.get(kind.slot) if kind else None


def _find_gap_closed(wish: Wish, *, facts: Facts) -> Gap | None:
    """The gap that it was wished for, or else the one that a trail says it would close."""
    if gap := Gap.recognize(wish.linked_gap):
        return gap
    lines = (line for result in facts.results.values() for line in result["trail"])
    if not any(e["rule"] == shopping.WISHLIST.id and wish.name in e["quoted"] for e in lines):
        return None
    vocabulary = facts.request.vocabulary
    kind = vocabulary.find_kind(wish.kind) or vocabulary.spot_kind(wish.name)
    return _find_gap(kind) or Gap.recognize(wish.category)
