"""What an answer may draw on: one closet's graph, and the items behind its nodes."""

from collections.abc import Sequence
from datetime import date
from functools import cached_property

from django.utils.translation import gettext as _

from accounts.models import Closet
from styling.ask.answer import Answer, DetourError, Outcome, Shown
from styling.ask.answers.phrases import note_absences
from styling.ask.reading.garments import Garment
from styling.engine import Piece
from styling.graph import EdgeType, Node, NodeType, build_graph
from styling.graph.queries import gather_facts
from styling.insights.queries import Use, list_uses
from wardrobe.vocabulary.terms import Availability, Occasion


class Knowledge:
    """`item_id` is the item that "this" stands for."""

    def __init__(self, closet: Closet, *, item_id: str = "") -> None:
        facts = gather_facts(closet)
        self.closet = closet
        self.request = facts.request
        self.graph = build_graph(facts)
        self.user_id = NodeType.USER.identify(facts.person_id)
        self.by_id = {piece.id: piece for piece in facts.request.closet}
        self.subject = self.by_id.get(item_id)

    @property
    def today(self) -> date:
        return self.request.date

    @cached_property
    def all_pieces(self) -> list[Piece]:
        """By name, with those that are retired."""
        return [self.by_id[node.key] for node in self.follow(self.user_id, EdgeType.OWNS)]

    @cached_property
    def uses(self) -> dict[str, Use]:
        return {use.id: use for use in list_uses(self.closet, with_retired=True)}

    def follow(self, node_id: str, by: EdgeType) -> list[Node]:
        return self.graph.list_neighbors(node_id, by)

    def list_occasions(self, piece: Piece) -> list[Occasion]:
        nodes = self.follow(NodeType.ITEM.identify(piece.id), EdgeType.SUITABLE_FOR)
        return [Occasion(node.key) for node in nodes]

    def find_all(self, garments: Sequence[Garment], *, with_retired: bool = False) -> list[Piece]:
        """What fits any of these descriptions, or everything if there is none."""
        pieces = [
            each
            for each in self.all_pieces
            if with_retired or each.availability != Availability.RETIRED
        ]
        if not (told := [each for each in garments if not each.is_vague]):
            return pieces
        found = {piece.id for garment in told for piece in self._find(garment, among=pieces)}
        return [piece for piece in pieces if piece.id in found]

    def find_some(self, garments: Sequence[Garment], *, with_retired: bool = False) -> list[Piece]:
        if found := self.find_all(garments, with_retired=with_retired):
            return found
        if not (said := next((each.said for each in garments if not each.is_vague), "")):
            raise DetourError(Answer(text=_("Your closet is empty so far.")))
        text = _("Nothing in your closet matches “%s”.") % said
        retired = note_absences(*self.find_all(garments, with_retired=True))
        raise DetourError(Answer(text=text, points=retired))

    def find_even_retired(self, garments: Sequence[Garment]) -> list[Piece]:
        """A retired piece keeps its past, and is the one meant when no other fits."""
        is_meant = self.subject and self.subject.availability == Availability.RETIRED
        owned = [] if is_meant else self.find_all(garments)
        return owned or self.find_some(garments, with_retired=True)

    def find_one(self, garment: Garment) -> Piece:
        found = self.find_some([garment])
        if self.subject in found:
            return self.subject
        likeness = max(map(garment.measure_likeness, found))
        closest = [piece for piece in found if garment.measure_likeness(piece) == likeness]
        is_named_in_full = likeness[0]
        # Only one piece can be picked from a list, so of a second pair of namesakes either will do.
        if len(closest) == 1 or (is_named_in_full and self.subject):
            return closest[0]
        text = _("Several pieces match “%s”. Which do you mean?") % garment.said
        items = tuple(Shown(piece=piece) for piece in (closest if is_named_in_full else found))
        raise DetourError(Answer(outcome=Outcome.WHICH_ONE, text=text, items=items))

    def _find(self, garment: Garment, *, among: Sequence[Piece]) -> list[Piece]:
        fabrics = {id: use.described.item.fabric for id, use in self.uses.items()}
        found = [each for each in among if garment.fits(each, fabric=fabrics.get(each.id, ""))]
        if self.subject in found and garment.is_definite:
            return [self.subject]
        named = [piece for piece in found if garment.measure_likeness(piece)[1]]
        # "My jumper" is the one called that, while "how many jumpers" counts sweaters too.
        is_particular = " " in garment.said or not garment.said.endswith("s")
        return named if len(named) == 1 and garment.is_definite and is_particular else found
