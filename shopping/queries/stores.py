"""Reads favourite stores, and links to their own search."""

from collections import Counter
from dataclasses import dataclass
from urllib.parse import quote, urljoin

from accounts.models import Closet
from shopping.links import fold_name, read_host
from shopping.models import QUERY_MARK, Store, Wish

# Where Shopify and Salesforce shops, and so most others, keep their search.
_USUAL_SEARCH = f"/search?q={QUERY_MARK}"
_MOST_SEARCHES = 3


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
