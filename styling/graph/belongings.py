"""The part of the graph that is the person's own: profile, items, wishes and stores."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict

from styling.engine import History, Piece, Request, WearRecord
from styling.graph.facts import Facts
from styling.graph.network import Edge, Metric, Node, Part
from styling.graph.rulebook import PALETTE_RULES
from styling.graph.schema import EdgeType, NodeType
from styling.graph.weights import weigh_group, weigh_item, weigh_store
from wardrobe.vocabulary.terms import Availability, ColorFamily, ItemType, Occasion

_MOST_PREFERRED = 3
_GROUPS = {
    EdgeType.HAS_TYPE: (NodeType.ITEM_TYPE, ItemType),
    EdgeType.HAS_COLOR: (NodeType.COLOR_FAMILY, ColorFamily),
    EdgeType.SUITABLE_FOR: (NodeType.OCCASION, Occasion),
}


def draw_belongings(facts: Facts) -> Iterator[Part]:
    request = facts.request
    user = Node(type=NodeType.USER, key=facts.person_id, label=request.profile.name or "You")
    yield user
    yield from _draw_fit(user, request=request)
    yield from _draw_palettes(user, request=request)
    yield from _draw_closet(user, request=request)
    for family in _list_preferred(request):
        yield Edge(user.id, EdgeType.PREFERS, NodeType.COLOR_FAMILY.identify(family))
    yield from _draw_wishes(user, facts=facts)
    for shop in facts.shops:
        weight = weigh_store(times_chosen=shop.times_chosen)
        metrics = {"times_chosen": shop.times_chosen}
        node = Node(
            type=NodeType.STORE, key=shop.id, label=shop.name, weight=weight, metrics=metrics
        )
        yield from (node, Edge(user.id, EdgeType.HAS_FAVORITE_STORE, node.id))


def draw_item(piece: Piece, *, history: History) -> Node:
    record = history.records.get(piece.id, WearRecord())
    return Node(
        type=NodeType.ITEM,
        key=piece.id,
        label=piece.name,
        weight=weigh_item(wears=record.worn_count, occasions=len(_list_occasions(piece))),
        metrics={
            "kind": piece.kind.name,
            "color": piece.color.name if piece.color else piece.color_name or None,
            "formality": piece.formality.value,
            "availability": piece.availability.value,
            "worn_count": record.worn_count,
            "last_worn_date": record.last_worn_date.isoformat() if record.last_worn_date else None,
        },
    )


def _draw_fit(user: Node, *, request: Request) -> Iterator[Part]:
    declared = {name: value for name, value in asdict(request.profile.fit).items() if value}
    node = Node(type=NodeType.FIT_PROFILE, key=user.key, label="Fit and comfort", metrics=declared)
    yield from (node, Edge(user.id, EdgeType.HAS_PROFILE, node.id))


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
            weight, metrics = weigh_group(weights), {"item_count": len(weights)}
            yield Node(type=type, key=term, label=_spell_out(term), weight=weight, metrics=metrics)


def _draw_wishes(user: Node, *, facts: Facts) -> Iterator[Part]:
    vocabulary = facts.request.vocabulary
    for wish in facts.wishes:
        metrics: dict[str, Metric] = {"kind": wish.kind or None, "color": wish.color or None}
        yield (node := Node(type=NodeType.WISH, key=wish.id, label=wish.name, metrics=metrics))
        yield Edge(user.id, EdgeType.HAS_WISHLIST_ITEM, node.id)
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
