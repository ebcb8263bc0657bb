"""Fetches a product's page and picture, and says what they hold. Nothing is stored."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts.models import Closet
from shopping.links import clean_link, read_host
from shopping.queries.wishes import find_store_by_link
from shopping.reading.reader import Findings, read_feed, read_product
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.vision.pictures.decoding import MAX_BYTES, PictureError, check_picture
from wearly_lib.outbound import Download, Failure, FetchError, fetch

MAX_PAGE_BYTES = 8 * 1024 * 1024
PAGE_SECONDS = 12.0
_FEED_SECONDS = 4
_PICTURE_SECONDS = 10
_AGENT = {"User-Agent": "Mozilla/5.0 (compatible; Wearly)"}
_REFUSALS = (Failure.DENIED, Failure.BUSY, Failure.REDIRECTS)


@dataclass(frozen=True, kw_only=True)
class Preview:
    """`url` is the link as given, which is kept whatever else fails. `problem` is a sentence."""

    url: str
    findings: Findings = field(default_factory=Findings)
    problem: str = ""
    was_reached: bool = True


def preview_product(*, url: str, html: str | bytes | None = None) -> Preview:
    """With `html` nothing is fetched. Raises `ValidationError` for a link that cannot be used."""
    url = clean_link(url, field="url")
    if html is not None:
        return _conclude(url, read_product(html, url=url))
    try:
        page = _download(url, accept="text/html, */*;q=0.5", seconds=PAGE_SECONDS)
    except FetchError as error:
        if error.failure in (Failure.BAD_LINK, Failure.PRIVATE):
            raise ValidationError({"url": str(error)}) from error
        return Preview(url=url, problem=_explain(error), was_reached=False)
    if page.content_type.startswith("image/"):
        return Preview(url=url, findings=Findings(image_url=page.url))
    findings = read_product(page.body, url=page.url, content_type=page.content_type)
    if findings.feed_url and not (findings.name and findings.price and findings.image_url):
        # Some shops switch their feed off, and then the page is all there is.
        with suppress(FetchError):
            feed = _download(findings.feed_url, accept="application/json", seconds=_FEED_SECONDS)
            findings = read_feed(feed.body, findings=findings, html=page.body, url=page.url)
    return _conclude(url, findings)


def fetch_picture(url: str) -> bytes | None:
    """None if the shop withholds it, or sends something that is no picture."""
    headers = _AGENT | {"Accept": "image/webp, image/jpeg, image/png, image/*;q=0.5"}
    try:
        data = fetch(url, max_bytes=MAX_BYTES, seconds=_PICTURE_SECONDS, headers=headers).body
        check_picture(data)
    except (FetchError, PictureError):
        return None
    return data


def draft_wish(closet: Closet, preview: Preview) -> dict[str, Any]:
    """A wish's fields as far as the preview tells them, for the person to confirm."""
    found, vocabulary = preview.findings, load_vocabulary(closet)
    kind = vocabulary.spot_kind(found.name)
    color = vocabulary.infer_color(found.color) or vocabulary.infer_color(found.name)
    store = find_store_by_link(closet, preview.url)
    return {
        "name": found.name,
        "brand": found.brand,
        "kind": kind.name if kind else "",
        "color": color.name if color else "",
        "price": found.price and found.price.amount,
        "currency": found.price.currency if found.price else "",
        "store": store.name if store else found.shop_name or read_host(preview.url)[:100],
        "source_url": preview.url,
    }


def _download(url: str, *, accept: str, seconds: float) -> Download:
    headers = _AGENT | {"Accept": accept}
    return fetch(url, max_bytes=MAX_PAGE_BYTES, seconds=seconds, headers=headers)


def _conclude(url: str, findings: Findings) -> Preview:
    if findings.name or findings.price:
        return Preview(url=url, findings=findings)
    if findings.is_blocked:
        return Preview(url=url, findings=findings, problem=_explain(FetchError(Failure.DENIED)))
    problem = _("Wearly found no product on that page. Use the link to one product’s own page.")
    return Preview(url=url, findings=findings, problem=problem)


def _explain(error: FetchError) -> str:
    if error.failure in _REFUSALS:
        return _("This shop does not let Wearly read its pages. The bookmarklet can send them.")
    if error.failure == Failure.GONE:
        return _("The shop has nothing at that link. The product may have been taken down.")
    return str(error)
