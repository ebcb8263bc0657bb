"""The JSON edge with items that the shipped vocabulary knows little of."""

from lab.evaluation.closets import MONDAY, VOCABULARY
from styling.engine import build_piece, suggest
from styling.engine.edge.requests import read_request
from styling.engine.edge.results import write_result
from styling.engine.edge.validation import validate_result
from tests.styling.engine.wardrobes import BASICS, dress
from wardrobe.vocabulary.lookup import Kind
from wardrobe.vocabulary.terms import Formality, ItemType, Slot


def test_a_result_with_a_kind_of_the_persons_own_is_valid():
    kind = Kind(
        name="bandhgala",
        label="Bandhgala",
        type=ItemType.TOP,
        slot=Slot.JACKET,
        formality=Formality.FORMAL,
    )
    own = build_piece(vocabulary=VOCABULARY, id="own", name="Raw silk", type=kind.type, kind=kind)
    result = dress(*BASICS, own, occasion="formal")
    assert own.id in result.item_ids
    assert validate_result(write_result(result), vocabulary=VOCABULARY)["ok"]


def test_items_need_only_a_name_and_a_type_and_keep_their_kind():
    wardrobe = [{"name": "Green", "type": "dress", "kind": "qipao"}, {"name": "B", "type": "shoes"}]
    body = {"wardrobe": wardrobe, "everyday_request": "dinner"}
    document = read_request(body, vocabulary=VOCABULARY, today=MONDAY)
    result = write_result(suggest(document.request), write_item=document.write_item)
    assert [item["kind"] for item in result["recommendation"]] == ["qipao", "shoes"]
    assert validate_result(result, vocabulary=VOCABULARY)["ok"]
