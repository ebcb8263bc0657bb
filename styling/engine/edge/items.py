"""Reads a wardrobe's items as pieces, and writes a piece as an item."""

from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import lru_cache
from typing import Any

from styling.engine.edge.fields import Value
from styling.engine.pieces import Piece, build_piece
from wardrobe.vocabulary import terms
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import ClassificationStatus, Formality, ItemType
from wardrobe.vocabulary.words import fold

_SECTIONS = {"clothing": None, "shoes": ItemType.SHOES, "accessories": ItemType.ACCESSORY}
_FIELDS = (
    *("id", "name", "type", "kind", "color", "colors", "formality", "season", "tags"),
    *("availability", "classification_status", "style", "pattern", "fabric", "fit", "sleeve"),
    *("neckline", "hem", "comfort", "warmth", "waterproof", "always_worn", "linked_id"),
)
_MISSPELT_FROM_LIKENESS = 0.85
_SETTLED = (None, ClassificationStatus.DONE)


def read_wardrobe(
    wardrobe: Value, *, vocabulary: Vocabulary, dress_code: Formality | None
) -> dict[Piece, Mapping[str, Any]]:
    """Each piece with the JSON that it came from."""
    pieces: dict[Piece, Mapping[str, Any]] = {}
    ids: set[str] = set()
    for item, section in _list_items(wardrobe):
        piece = _read_item(item, section=section, vocabulary=vocabulary, dress_code=dress_code)
        if piece.id in ids:
            raise item["id"].refuse(f"Two items have the id “{piece.id}”.")
        ids.add(piece.id)
        pieces[piece] = item.read_object()
    return pieces


def write_piece(piece: Piece) -> dict[str, Any]:
    return {
        "id": piece.id,
        "name": piece.name,
        "type": piece.type.value,
        "kind": piece.kind.name,
        "color": piece.color_name or None,
        "formality": piece.formality.value,
        "season": [str(season) for season in piece.seasons],
        "tags": [str(tag) for tag in piece.tags],
        "availability": piece.availability.value,
    }


def _list_items(wardrobe: Value) -> Iterator[tuple[Value, ItemType | None]]:
    if not isinstance(wardrobe.data, Mapping):
        return ((item, None) for item in wardrobe.read_list())
    wardrobe.allow_only(("owner", *_SECTIONS))
    return ((item, type) for name, type in _SECTIONS.items() for item in wardrobe[name].read_list())


def _read_item(
    item: Value, *, section: ItemType | None, vocabulary: Vocabulary, dress_code: Formality | None
) -> Piece:
    for name in item.read_object():
        if meant := _find_meant_field(name):
            raise item[name].refuse(f"Unknown field. Did you mean “{meant}”?")
    warmth = item["warmth"].read_number(low=0, high=terms.MAX_WARMTH)
    seasons = [Value(each, item["season"].path) for each in item["season"].read_texts()]
    # In the prototype's shoes and accessories, `type` is free text such as "boots".
    finer_type = (
        item["type"].read_text() if section and not item["type"].find_term(ItemType) else ""
    )
    return build_piece(
        vocabulary=vocabulary,
        id=item["id"].read_text() or item.path,
        name=item["name"].require().read_text(),
        type=section or item["type"].require_term(ItemType),
        kind=item["kind"].read_text() or finer_type,
        color=item["color"].read_text() or _read_first_color(item["colors"]),
        formality=item["formality"].read_term(Formality),
        seasons=[each.require_term(terms.Season) for each in seasons]
        or ([terms.Season.ALL] if section else None),
        tags=[fold(tag) for tag in item["tags"].read_texts()] if item["tags"] else None,
        dress_code=dress_code,
        availability=item["availability"].read_term(terms.Availability)
        or terms.Availability.AVAILABLE,
        awaits_review=item["classification_status"].read_term(ClassificationStatus) not in _SETTLED,
        style=fold(item["style"].read_text()),
        pattern=item["pattern"].find_term(terms.Pattern) or fold(item["pattern"].read_text()),
        fabric=item["fabric"].read_text(),
        fit=item["fit"].find_term(terms.Fit),
        sleeve=item["sleeve"].read_term(terms.Sleeve),
        neckline=item["neckline"].read_term(terms.Neckline),
        hem=item["hem"].read_term(terms.Hem),
        comfort=item["comfort"].read_texts(),
        warmth=None if warmth is None else round(warmth),
        waterproof=item["waterproof"].read_flag(),
        always_worn=item["always_worn"].read_flag(),
        linked_id=item["linked_id"].read_text() or None,
    )


def _read_first_color(colors: Value) -> str:
    first = next(colors.read_list(), Value(None))
    return (first["name"] if isinstance(first.data, Mapping) else first).read_text()


@lru_cache(maxsize=256)
def _find_meant_field(name: str) -> str | None:
    """Items carry fields that the engine has no use for, so only a near miss is refused."""
    if name in _FIELDS:
        return None
    close = get_close_matches(name.lower(), _FIELDS, n=1, cutoff=_MISSPELT_FROM_LIKENESS)
    return close[0] if close else None
