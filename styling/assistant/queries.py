"""What a scouting looks for, what the stores gave, and how the engine ranks it."""

import re
import uuid
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, replace
from decimal import Decimal
from typing import Any

from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import Closet
from shopping.models import Store, Wish
from shopping.queries.catalogs import Access, Shelf, search_catalog
from shopping.queries.wishes import list_favorites, locate_search
from shopping.reading.catalogs import Product
from shopping.reading.money import Price
from styling import engine
from styling.advice.queries import gaps
from styling.advice.queries.gaps import Remedy, imagine_piece
from styling.advice.queries.verdict import Reason, explain_standing
from styling.assistant.client import Prompt
from styling.assistant.models import QUEUE_PATIENCE, Scouting
from styling.assistant.prose import is_kind
from styling.assistant.services.calls import find_failure
from styling.engine.packs import fit, shopping
from styling.engine.request import Standing, load_coloring
from styling.engine.result import Step, write_line
from wardrobe.vocabulary.terms import Slot, fold

MOST_PHRASES = 3
_MAX_PHRASE_LENGTH = 40
_INSTRUCTIONS = (
    'Someone lacks a piece of clothing. Give "searches": up to three different phrases of one to '
    "four words that would find it in an online shop, such as other names for it or the same "
    "piece in another of their colours. Each phrase must name the garment. Name no brand."
)


@dataclass(frozen=True, kw_only=True)
class Need:
    """`remedy` is None when the plain piece would unlock nothing, and so is no gap."""

    request: engine.Request
    piece: engine.Piece
    remedy: Remedy | None
    candidates: Mapping[Slot, list[engine.Piece]]


def find_need(closet: Closet, *, kind: str, color: str) -> Need | None:
    """None for a kind that the vocabulary lacks."""
    request = gaps.build_timeless_request(closet)
    if (found := request.vocabulary.find_kind(kind)) is None:
        return None
    name = f"{color} {found.name}".strip().capitalize()
    piece = imagine_piece(request, kind=found, id="wanted", name=name, color=color)
    situations = gaps.list_real_day_types(closet, request=request)
    candidates = gaps.list_candidates(request)
    remedy = gaps.try_piece(piece, thin=[s for s in situations if s.is_thin], candidates=candidates)
    return Need(request=request, piece=piece, remedy=remedy, candidates=candidates)


def list_own_phrases(*, kind: str, color: str) -> list[str]:
    """The kind alone too, since many shops keep the colour out of a product's name."""
    return list(dict.fromkeys([f"{color} {kind}".strip(), kind]))


def write_prompt(need: Need) -> Prompt:
    """The model is never shown what a shop says."""
    phrase = {"type": "string", "maxLength": _MAX_PHRASE_LENGTH}
    return Prompt(
        instructions=_INSTRUCTIONS,
        data={
            "lacks": need.piece.name,
            "for": need.remedy.helps_with if need.remedy else "",
            "their_colours": list(load_coloring(need.request).palette.best),
            "preferred_fit": need.request.profile.fit.preferred_fit or "any",
        },
        shape={"searches": {"type": "array", "items": phrase, "maxItems": MOST_PHRASES}},
    )


def read_phrases(reply: Mapping[str, Any], *, need: Need) -> Sequence[str]:
    """Those that are plain, kind and new, and name something worn in the gap's place."""
    said, piece = reply.get("searches"), need.piece
    texts = [each for each in said if isinstance(each, str)] if isinstance(said, list) else []
    known = set(map(fold, list_own_phrases(kind=piece.kind.name, color=piece.color_name)))
    usable = {
        fold(text): " ".join(text.lower().split())
        for text in texts
        if len(text) <= _MAX_PHRASE_LENGTH
        and all(letter.isalpha() or letter in " -" for letter in text)
        and fold(text) not in known
        and is_kind(text)
        and (kind := need.request.vocabulary.spot_kind(text))
        and kind.slot in piece.slots
    }
    return list(usable.values())[:MOST_PHRASES]


MOST_STORES = 6


def list_stores(closet: Closet) -> list[Store]:
    """The most often chosen of those that have a link."""
    return [each.store for each in list_favorites(closet) if each.store.url][:MOST_STORES]


def search_stores(closet: Closet, *, phrases: Sequence[str]) -> dict[str, Any]:
    """Each store's shelf by its id, as JSON."""
    stores = list_stores(closet)
    with ThreadPoolExecutor(MOST_STORES) as pool:
        shelves = pool.map(lambda store: search_catalog(store.url, phrases=phrases), stores)
    return {str(store.uid): _write(shelf) for store, shelf in zip(stores, shelves, strict=True)}


def read_shelf(stored: dict[str, Any]) -> Shelf:
    products = [
        Product(**each | {"price": each["price"] and _read_price(*each["price"])})
        for each in stored["products"]
    ]
    return Shelf(access=Access(stored["access"]), products=products)


def _write(shelf: Shelf) -> dict[str, Any]:
    products = [
        asdict(each) | {"price": each.price and [str(each.price.amount), each.price.currency]}
        for each in shelf.products
    ]
    return {"access": shelf.access, "products": products}


def _read_price(amount: str, currency: str) -> Price:
    return Price(Decimal(amount), currency)


_FOR_CHILDREN = re.compile(
    r"\b(kids?|child(ren)?s?|toddlers?|infants?|boys|girls)\b", re.IGNORECASE
)
_BEST_FIRST = (Standing.BEST, Standing.GOOD, None, Standing.AVOID)


@dataclass(frozen=True, kw_only=True)
class Find:
    """`points` is the engine's mean score for the piece over the days that it helps with."""

    store: str
    product: Product
    piece: engine.Piece
    remedy: Remedy
    standing: Standing | None
    points: int
    reasons: Sequence[Reason]
    is_wished: bool

    @property
    def rank(self) -> tuple[object, ...]:
        palette, days = _BEST_FIRST.index(self.standing), len(self.remedy.situations)
        is_avoided = self.standing == Standing.AVOID
        return is_avoided, -days, -self.points, palette, -self.remedy.outfits, self.piece.id


def score_product(product: Product, *, store: str, need: Need, is_wished: bool) -> Find | None:
    """None for what would not close the gap, or what the person's own filters rule out."""
    piece = _build(product, need=need)
    if not (piece and need.remedy and set(piece.slots) & set(need.piece.slots)):
        return None
    remedy = gaps.try_piece(piece, thin=need.remedy.situations, candidates=need.candidates)
    if remedy is None:
        return None
    judged = [engine.Trial(each.request).judge_at_best(piece) for each in remedy.situations]
    standing = load_coloring(need.request).find_standing(piece)
    color_reason = explain_standing(standing)
    if piece.color is None:
        color_reason = replace(color_reason, text=_("The shop does not name its colour."))
    said = [each for each in judged[0].verdicts if each.rule.pack == fit.PACK and each.message]
    fit_reasons = (
        Reason(
            text=write_line(each, step=Step.GAPS).text,
            rule_id=each.rule.id,
            is_in_favor=each.points > 0,
        )
        for each in said
    )
    return Find(
        store=store,
        product=product,
        piece=piece,
        remedy=remedy,
        standing=standing,
        points=round(sum(each.points for each in judged) / len(judged)),
        reasons=[_explain_gap(remedy), color_reason, *fit_reasons],
        is_wished=is_wished,
    )


def _build(product: Product, *, need: Need) -> engine.Piece | None:
    vocabulary, words = need.request.vocabulary, (product.name, *product.labels)
    kind = next(filter(None, map(vocabulary.spot_kind, words)), None)
    if kind is None or any(map(_FOR_CHILDREN.search, words)):
        return None
    offered = [*filter(None, map(vocabulary.infer_color, product.colors))]
    wanted = need.piece.color if need.piece.color in offered else next(iter(offered), None)
    color = vocabulary.infer_color(product.name) or wanted
    shade, id = color.name if color else "", str(uuid.uuid5(uuid.NAMESPACE_URL, product.url))
    piece = imagine_piece(need.request, kind=kind, id=id, name=product.name, color=shade or None)
    plain_name = f"{shade} {kind.name}".strip().capitalize()
    # A shop may sell "slimming" trousers, but Wearly does not call them that.
    return piece if is_kind(product.name) else replace(piece, name=plain_name)


def _explain_gap(remedy: Remedy) -> Reason:
    text = ngettext(
        "Unlocks %(count)d outfit, for %(days)s.",
        "Unlocks %(count)d outfits, for %(days)s.",
        remedy.outfits,
    ) % {"count": remedy.outfits, "days": remedy.helps_with}
    return Reason(text=text, rule_id=shopping.GAP.id, is_in_favor=True)


MOST_FINDS = 8


@dataclass(frozen=True, kw_only=True)
class Visit:
    """`access` is None for a store that has not been searched. `search_url` is its own search."""

    store: str
    access: Access | None
    products: int
    search_url: str


@dataclass(frozen=True, kw_only=True)
class Report:
    """`detail` says why the model added no words, if it was asked."""

    scouting: Scouting
    need: Need
    rounds_left: int
    phrases: Sequence[str]
    model_phrases: Sequence[str]
    detail: str
    visits: Sequence[Visit]
    finds: Sequence[Find]


def count_rounds_left(scouting: Scouting) -> int:
    """One search is by the gap's own words, and one by the model's."""
    if not scouting.is_under_way:
        return 0
    now, call = timezone.now(), scouting.call
    awaits_own = scouting.shelves is None and now - scouting.created_at < QUEUE_PATIENCE
    if call is None or find_failure(call):
        return int(awaits_own)
    return awaits_own + (now - (call.finished_at or now) < QUEUE_PATIENCE)


def report_scouting(scouting: Scouting) -> Report:
    closet, call = scouting.closet, scouting.call
    if (need := find_need(closet, kind=scouting.kind, color=scouting.color)) is None:
        raise Http404("That kind of garment is no longer known.")
    phrases = list_own_phrases(kind=scouting.kind, color=scouting.color)
    rounds = [each for each in (scouting.shelves, scouting.further_shelves) if each]
    wished = set(Wish.objects.of(closet).wanted().values_list("source_url", flat=True))
    visits, finds = [], []
    for store in list_stores(closet):
        shelves = [read_shelf(each[key]) for each in rounds if (key := str(store.uid)) in each]
        products = {product.url: product for each in shelves for product in each.products}
        for url, product in products.items():
            finds.append(
                score_product(product, store=store.name, need=need, is_wished=url in wished)
            )
        visits.append(
            Visit(
                store=store.name,
                access=Access.SEARCHED if products else next((e.access for e in shelves), None),
                products=len(products),
                search_url=locate_search(store, words=phrases[0]),
            )
        )
    model_phrases = read_phrases(call.fields, need=need) if call else ()
    detail = ""
    if call and not call.is_pending and not model_phrases:
        failure = find_failure(call)
        detail = str(
            failure.label if failure else _("The language model had no usable words to add.")
        )
    return Report(
        scouting=scouting,
        need=need,
        rounds_left=count_rounds_left(scouting),
        phrases=phrases,
        model_phrases=model_phrases,
        detail=detail,
        visits=visits,
        finds=sorted(filter(None, finds), key=lambda each: each.rank)[:MOST_FINDS],
    )
