"""Reads the wishlist and its stores: favourites, the directory, and links to their search."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any
from urllib.parse import quote, urljoin

from django.core import signing
from django.db.models.functions import Lower
from django.urls import reverse

from accounts.models import Closet
from shopping.links import fold_name, read_host
from shopping.models import QUERY_MARK, ListedStore, Priority, Store, Wish
from wardrobe.queries.items import locate_drawing
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import ItemType
from wearly_lib.signed_links import LINK_LIFE, sign_link

_MOST_BOUGHT = 20
# Where Shopify and Salesforce shops, and so most others, keep their search.
_USUAL_SEARCH = f"/search?q={QUERY_MARK}"
_MOST_SEARCHES = 3


def list_wishes(closet: Closet) -> list[Wish]:
    """What is still wanted: the highest priority first, and within it the newest."""
    wishes = Wish.objects.of(closet).wanted().order_by("-added_on", "-pk")
    return sorted(wishes, key=lambda wish: Priority.values.index(wish.priority))


def add_up_prices(wishes: Iterable[Wish]) -> dict[str, Decimal]:
    """One total for each currency, since they are never added together."""
    totals: defaultdict[str, Decimal] = defaultdict(Decimal)
    for wish in wishes:
        if wish.price is not None:
            totals[wish.currency] += wish.price
    return dict(totals)


def list_bought(closet: Closet) -> list[Wish]:
    """The latest purchases, newest first."""
    bought = Wish.objects.of(closet).kept().exclude(bought_on=None).select_related("item")
    return list(bought.order_by("-bought_on", "-change")[:_MOST_BOUGHT])


def find_wish_by_link(closet: Closet, url: str) -> Wish | None:
    return Wish.objects.of(closet).wanted().filter(source_url=url).first() if url else None


@dataclass(frozen=True, kw_only=True)
class Favorite:
    store: Store
    times_chosen: int


@dataclass(frozen=True, kw_only=True)
class Search:
    store: str
    url: str


def list_favorites(closet: Closet) -> list[Favorite]:
    """The most often chosen first. A store is chosen whenever a wish names it."""
    stores = list(Store.objects.of(closet).kept())
    names = Wish.objects.of(closet).kept().values_list("store", flat=True) if stores else ()
    counts = Counter(map(fold_name, names))
    favorites = [Favorite(store=each, times_chosen=counts[fold_name(each.name)]) for each in stores]
    return sorted(favorites, key=lambda each: (-each.times_chosen, each.store.pk))


def find_store_by_name(closet: Closet, name: str) -> Store | None:
    stores = Store.objects.of(closet).kept()
    return next((each for each in stores if fold_name(each.name) == fold_name(name)), None)


def find_store_by_link(closet: Closet, url: str) -> Store | None:
    host = read_host(url)
    stores = Store.objects.of(closet).kept().exclude(url="")
    return next((each for each in stores if f".{host}".endswith(f".{read_host(each.url)}")), None)


def locate_search(store: Store, *, words: str) -> str:
    """Empty for a store with no link. Nothing is sent until the person follows it."""
    pattern = store.search_url or (store.url and urljoin(store.url, _USUAL_SEARCH))
    return pattern.replace(QUERY_MARK, quote(words, safe=""))


def list_searches(closet: Closet, *, words: str) -> list[Search]:
    """Where to look for something: the most often chosen stores that have a link."""
    stores = [each.store for each in list_favorites(closet)]
    searches = (Search(store=s.name, url=locate_search(s, words=words.strip())) for s in stores)
    return [each for each in searches if each.url][:_MOST_SEARCHES]


def find_listed_store(name: str) -> ListedStore | None:
    stores = ListedStore.objects.all()
    return next((each for each in stores if fold_name(each.name) == fold_name(name)), None)


def suggest_stores(*, apart_from: Iterable[Store]) -> list[ListedStore]:
    """Featured ones first, and none that the person already has."""
    known = {fold_name(store.name) for store in apart_from}
    stores = ListedStore.objects.order_by("-is_featured", Lower("name"))
    return [each for each in stores if fold_name(each.name) not in known]


def fill_in_links(changes: Mapping[str, Any]) -> Mapping[str, Any]:
    """Give a new favourite the links of the listed store of its name, unless it has a website."""
    listed = None if changes["url"] else find_listed_store(changes["name"])
    if listed is None:
        return changes
    search_url = changes["search_url"] or listed.search_url
    return {**changes, "name": listed.name, "url": listed.url, "search_url": search_url}


def locate_wish_picture(wish: Wish, *, vocabulary: Vocabulary) -> str:
    """Its own picture, or else a drawing of its kind. Empty if it has neither."""
    if wish.picture:
        return f"{reverse('wish_picture', args=[wish.uid])}?v={name_version(wish)}"
    if not wish.category:
        return ""
    kind = vocabulary.resolve_kind(kind=wish.kind, name=wish.name, type=ItemType(wish.category))
    color = vocabulary.find_color(wish.color) or vocabulary.infer_color(wish.color)
    return locate_drawing(kind, hexes=[color.hex] if color else [])


def sign_wish_picture(wish: Wish) -> str:
    if not wish.picture:
        return ""
    path = reverse("signed_wish_picture", args=[wish.closet_id, wish.uid])
    return f"{sign_link(path)}&v={name_version(wish)}"


def name_version(wish: Wish) -> str:
    return hashlib.sha256(wish.picture.encode()).hexdigest()[:8]


def locate_shop_picture(closet: Closet, url: str) -> str:
    """Pages show nothing from other hosts, so the site relays it: only this one, to this person."""
    if not url:
        return ""
    return f"{reverse('shop_picture')}?link={signing.dumps(url, salt=_name_salt(closet))}"


def read_shop_picture_link(closet: Closet, token: str) -> str:
    try:
        return str(signing.loads(token, salt=_name_salt(closet), max_age=LINK_LIFE))
    except signing.BadSignature:
        return ""


def _name_salt(closet: Closet) -> str:
    return f"wearly.shop-picture.{closet.pk}"
