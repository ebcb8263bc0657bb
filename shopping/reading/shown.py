"""Finds the name, the picture and the price that a person would see on a page."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import Flag, auto
from itertools import islice
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from shopping.reading.money import NUMBER, Price, make_price, read_number
from shopping.reading.page import Page, measure_overlap, read_text, tidy_text
from wearly_lib.currencies import SIGN, name_currency


def _match_words(words: str) -> re.Pattern[str]:
    """Whole words, or beginnings where they end in `*`. An underscore stands for a space."""
    patterns = []
    for word in words.split():
        body = re.escape(word.rstrip("*")).replace("_", r"\W{0,2}")
        is_unspaced = ord(word[0]) >= ord("\u0e00")
        ending = "" if word.endswith("*") or is_unspaced else r"(?![^\W\d])"
        patterns.append(("" if is_unspaced else r"(?<![^\W\d])") + body + ending)
    return re.compile("|".join(patterns), re.IGNORECASE)


# In class names, ids and test ids, which are split into words first.

PRICE_CLASS = re.compile(
    r"pric(?:e|ing)|preis|prix|preci?o|prezz|prijs|\b(?:pris|cena|ceny|pret|fiyat\w*|hinta|harga"
    r"|kaina|cijena|gia|prc|cost|amount|money)\b"
)
CURRENT_CLASS = _match_words(
    "sale sales saleprice special current* now final* new newprice our ourprice actual* offer* "
    "main selling reduced discounted promo your"
)
FORMER_CLASS = _match_words(
    "old oldprice priceold was wasprice strik* crossed* line_through linethrough compare* rrp msrp "
    "uvp srp mrp list_price listprice price_list original* orig previous* prev before retail "
    "market slash* streich* barre* tachado anterior antes alt former price_standard eski"
)
OTHER_AMOUNT_CLASS = _match_words(
    "shipping delivery freight postage versand* saving* save saved yousave instal* monthly month "
    "financ* klarna afterpay affirm clearpay zip sezzle credit parcel* cuota* taksit* per_unit "
    "unit_price price_unit priceperunit base_unit grundpreis* ppu points reward* loyalty coupon* "
    "voucher warranty insurance subtotal deposit ecotax tier* addon* cashback bulk"
)
ELSEWHERE_CLASS = _match_words(
    "related* recommend* reco recs similar* upsell* up_sell* crosssell* cross_sell* xsell also "
    "recently viewed carousel* slider slick swiper owl suggest* sponsored accessor* bundle* "
    "minicart mini_cart cart_drawer header_cart shopping_cart mini_basket minibasket nav navbar "
    "navigation menu megamenu footer site_header newsletter breadcrumb* review_list comments "
    "product_list* bestseller* fbt sims"
)
# Only in a row of its like, since some shops call the whole product page a card.
CARD_CLASS = _match_words("card tile teaser miniature product_item grid_item")
HIDDEN_CLASS = re.compile(r"(?:^| )(?:hidden|hide|d-none|is-hidden|ng-hide)(?: |$)")
SHOWN_WHEN_WIDE_CLASS = re.compile(r"(?:sm|md|lg|xl)[:-](?:block|flex|inline|grid)")

# In the text beside an amount.

PRICE_LABEL = _match_words(
    "price now only sale preis jetzt nur prix precio ahora preço por prezzo prijs nu pris cena "
    "hinta ár preț pret fiyat* цена ціна τιμή giá harga 価格 价格 售價 판매가 ราคา السعر מחיר قیمت"
)
FORMER_LABEL = _match_words(
    "was rrp r_r_p msrp srp mrp m_r_p list_price original* previous* compare* retail old_price "
    "don_t_pay lowest uvp statt vorher bisher* ehem* avant au_lieu conseillé antes anterior pvpr "
    "listino anziché adviesprijs ord_pris før førpris tidigare vejl původn* běžná najniższa "
    "katalogowa старая 定価 原价 原價 정가 소비자가"
)
OTHER_AMOUNT_LABEL = _match_words(
    "shipping delivery postage p&p orders order_over over above under spend save saving* off "
    "discount coupon voucher gift_card payments instal* monthly financ* deposit credit earn points "
    "worth value subtotal basket cart bag up_to warranty protection fee fees "
    "versand* lieferung bestellwert spar* ersparnis rabatt* gutschein* raten monatl* warenkorb "
    "livraison économi* remise dès mensualit* panier éco_part* envío* envio* ahorr* descuento "
    "cuotas meses frete economi* desconto parcela* juros spedizion* risparmi* sconto verzend* "
    "bezorg* bespaar korting frakt fragt dostaw* wysyłk* oszczędz* rata raty doprav* ušetří* sleva "
    "szállítás* livrare kargo* taksit* доставк* скидк* эконом* выгода кредит* рассрочк* бонус* "
    "送料 ポイント 运费 運費 배송비 적립"
)
REDUCED = _match_words("discount_price discounted_price con_descuento com_desconto со_скидкой")
# "Plus shipping" follows the price itself, where "shipping" alone follows the postage.
SMALL_PRINT = re.compile(r"(?:\+|\b(?:plus|incl|inkl|excl|exkl|zzgl|más|hors)).*", re.IGNORECASE)
FREE = _match_words("free gratis grátis gratuit* kostenlos* offerte darmow* zdarma бесплатн*")
WITHOUT_TAX = _match_words(
    "ex_vat exc_vat excl* ex_tax ex_gst without_vat without_tax netto net ht sin_iva bez_dph "
    "zzgl_mwst exkl* без_ндс 税抜"
)
RATE_AFTER = re.compile(
    r"\W{0,2}(?:/|per |a |pro |par |al |por |p/)\W?\d*\s?"
    r"(?:mo|mth|month|monat|mois|mes|mês|mnd|md|мес|wk|week|kg|g|ml|l|lit\w+|oz|fl|lb|count|100)\b",
    re.IGNORECASE,
)
TIMES_BEFORE = re.compile(r"(?:\d ?[x×](?: de| of)?|[+−]|(?<![\w ])-|^-) ?$", re.IGNORECASE)

BUY_BUTTON = _match_words(
    "add_to_cart add_to_bag add_to_basket add_to_shopping add_to_trolley buy_now buy_it_now "
    "in_den_warenkorb ajouter_au_panier añadir_a* agregar_a* comprar adicionar_ao aggiungi_al "
    "in_winkel* lägg_i læg_i legg_i lisää_ostosk* do_koszyka do_košík* kosárba adaugă_în "
    "sepete_ekle в_корзину купить купити カートに 加入购物车 加入購物車 장바구니"
)
OTHER_PRODUCTS_HEADING = _match_words(
    "related_products related_items may_also might_also also_like also_bought also_viewed "
    "similar_items similar_products recently_viewed recommended_for complete_the_look "
    "bought_together ähnliche auch_gefallen kauften_auch aimerez_aussi similaires relacionados "
    "correlati gerelateerde podobne похожие рекомендуем 関連商品"
)
BLOCKED_TITLE = _match_words(
    "access_denied access_to_this_page just_a_moment attention_required robot_check captcha "
    "are_you_a_human are_you_a_robot robot_or_human pardon_our_interruption security_check "
    "request_blocked verify_you 403_forbidden"
)


_UNSEEN_TAGS = frozenset(
    {"script", "style", "svg", "select", "textarea", "iframe", "head", "title", "-comment"}
)
_BUTTON_TYPES = ("submit", "button", "image")
_ARABIC_MARKS = str.maketrans("٫٬", ".,")
_LOOSE_CENTS = re.compile(r"(?<=\d) ?([.,]) (\d\d|[–-])(?=\D{0,5}$)")
_ENDS_IN_WHOLE_PRICE = re.compile(rf"(?:{SIGN}) ?\d+$")
_FRAGMENT = re.compile(rf"(?:{SIGN})? ?[\d .,'’–-]{{0,14}}(?:{SIGN})? ?\*?")
# A bar stands where one element ends and the next begins.
_SPLIT_PRICE = re.compile(
    rf"(?:(?P<before>{SIGN})[ |]*)?(?P<whole>{NUMBER})"
    rf"(?:(?P<joint>\|?[.,]\|?|\||[ |]*(?P<between>€)[ |]*)(?P<cents>\d\d|[–-]{{1,2}}))?"
    rf"(?:[ |]*(?P<after>{SIGN}))?[ |*]*"
)
_WIDEST_SPLIT = 12
_MOST_NODES = 200_000


class Passage(NamedTuple):
    text: str
    element: LexborNode


def read_passages(root: LexborNode, *, most_nodes: int = _MOST_NODES) -> list[Passage]:
    passages: list[Passage] = []
    opened = [(root, root.iter(include_text=True), 0)]
    for _ in range(most_nodes):
        if not opened:
            break
        element, children, start = opened[-1]
        child = next(children, None)
        if child is None:
            opened.pop()
            if 1 < len(passages) - start <= _WIDEST_SPLIT:
                is_price = PRICE_CLASS.search((element.attributes.get("class") or "").lower())
                passages[start:] = _join_prices(passages[start:], is_price=bool(is_price))
        elif child.is_text_node:
            _append_text(passages, child.text_content or "", element=element)
        elif stand_in := _read_stand_in(child):
            _append_text(passages, stand_in, element=child)
        elif child.tag not in _UNSEEN_TAGS:
            opened.append((child, child.iter(include_text=True), len(passages)))
    return passages


def _append_text(passages: list[Passage], raw: str, *, element: LexborNode) -> None:
    text = unicodedata.normalize("NFKC", tidy_text(raw)).translate(_ARABIC_MARKS)
    is_raised = element.tag == "sup" and re.fullmatch(r"\d\d", text)
    if is_raised and passages and _ENDS_IN_WHOLE_PRICE.search(passages[-1].text):
        passages[-1] = passages[-1]._replace(text=f"{passages[-1].text}.{text}")
    elif text:
        passages.append(Passage(_LOOSE_CENTS.sub(r"\1\2", text), element))


def _read_stand_in(element: LexborNode) -> str:
    """What an element with no text shows all the same: a button's label, a price to be drawn."""
    if element.first_child is not None:
        return ""
    attributes = element.attributes
    if element.tag == "input" and attributes.get("type") in _BUTTON_TYPES:
        return attributes.get("value") or attributes.get("alt") or ""
    price = attributes.get("data-price") or ""
    return price if element.tag != "input" and re.fullmatch(r"\d+\.\d\d", price) else ""


def _join_prices(passages: list[Passage], *, is_price: bool) -> list[Passage]:
    """Inner elements close first, so a sign binds to the number that is nearest in the tree."""
    joined: list[Passage] = []
    run: list[Passage] = []
    for passage in (*passages, None):
        if passage and _FRAGMENT.fullmatch(passage.text):
            run.append(passage)
            continue
        is_alone = is_price or len(run) == len(passages)
        whole = _join(run, is_alone=is_alone) if len(run) > 1 else None
        joined += [whole] if whole else run
        joined += [passage] if passage else []
        run = []
    return joined


def _join(run: list[Passage], *, is_alone: bool) -> Passage | None:
    parts = _SPLIT_PRICE.fullmatch("|".join(each.text for each in run))
    # A euro sign stands for the decimal mark in 29€99, but not in €80 €60.
    if parts is None or (parts["between"] and (parts["before"] or parts["after"])):
        return None
    sign = parts["before"] or parts["between"] or parts["after"] or ""
    cents = parts["cents"] if (parts["cents"] or "").isdigit() else ""
    is_raised = any(each.element.tag in ("sup", "small") for each in run)
    has_cents_already = re.search(r"[.,]\d\d?$", parts["whole"])
    # With no mark between them, 19 and 99 may be a price and a number of reviews.
    is_doubtful = parts["joint"] == "|" and not (is_raised or (is_alone and sign))
    if cents and (has_cents_already or is_doubtful):
        return None
    number = f"{re.sub(r'[ .,]', '', parts['whole'])}.{cents}" if cents else parts["whole"]
    holder = next(each.element for each in run if re.search(r"\d", each.text))
    text = f"{sign} {number}" if parts["before"] else f"{number} {sign}"
    return Passage(
        f"{text} {parts['after'] or ''}".strip() if parts["before"] else text.strip(), holder
    )


_LETTER = r"[A-Za-zÀ-žА-я]"
_AMOUNT = re.compile(
    rf"(?P<euros>(?<![\d.,])\d{{1,4}})€(?P<cents>\d\d)(?![\d.,€])"
    rf"|(?<!{_LETTER})(?P<before>{SIGN})(?: ?\$|:)? ?(?P<first>{NUMBER})(?!{_LETTER}{{4}}| ?%)"
    rf"(?: ?(?P<code>[A-Z]{{3}})\b(?! ?\d))?"
    rf"|(?<!{_LETTER})(?<!^[.,])(?P<second>{NUMBER})(?:[.,][–-]{{1,2}})? ?(?P<after>{SIGN})"
    rf"(?!(?<![€₽]){_LETTER}|(?<=[$£])\d)"
    rf"|(?P<dashed>{NUMBER})[.,][–-]"
)
_BARE = re.compile(rf"(?:[^\d]{{0,20}}[: ])?(?P<number>{NUMBER})\W{{0,2}}")
# Also a model's name or a distance, so these count only where a page is likely to mean them.
_LOCAL_SIGNS = frozenset(
    {"R", "р", "Р", "KM", "kn", "SR", "DH", "DT", "QR", "KD", "din", "S/", "Ft"}
)
_LONGEST_LABEL = 45
_LONGEST_PASSAGE = 250
_MOST_PASSAGES = 6000
_MOST_AMOUNTS = 1500


@dataclass(frozen=True, kw_only=True)
class Amount:
    """`at` numbers its passage. `before` and `after` lie within it, `above` and `below` outside."""

    price: Price
    at: int
    element: LexborNode
    has_sign: bool
    before: str
    after: str
    above: str
    below: str
    passage_length: int


def _list_amounts(passages: Sequence[Passage], *, likely: tuple[str, ...]) -> list[Amount]:
    amounts: list[Amount] = []
    numbered = (
        (at, passage)
        for at, passage in enumerate(passages)
        if len(passage.text) <= _LONGEST_PASSAGE and re.search(r"\d", passage.text)
    )
    for at, passage in islice(numbered, _MOST_PASSAGES):
        if len(amounts) > _MOST_AMOUNTS:
            break
        text = passage.text
        found = list(_find_prices(text, likely=likely))
        for index, (price, start, end, has_sign) in enumerate(found):
            left = found[index - 1][2] if index else 0
            right = found[index + 1][1] if index + 1 < len(found) else len(text)
            amounts.append(
                Amount(
                    price=price,
                    at=at,
                    element=passage.element,
                    has_sign=has_sign,
                    before=text[left:start][-_LONGEST_LABEL:],
                    # Words between two amounts belong to the second.
                    after=text[end:right][:_LONGEST_LABEL] if right == len(text) else "",
                    above="" if index else _read_label(passages, at - 1),
                    below=_read_label(passages, at + 1),
                    passage_length=len(text),
                )
            )
    return amounts


def _find_prices(text: str, *, likely: tuple[str, ...]) -> Iterator[tuple[Price, int, int, bool]]:
    matches = list(_AMOUNT.finditer(text))
    for match in matches:
        sign = "€" if match["euros"] else match["before"] or match["after"] or ""
        currency = name_currency(sign, likely=likely)
        if sign == "$" and match["code"] and re.fullmatch(SIGN, match["code"]):
            currency = match["code"]
        if sign in _LOCAL_SIGNS and currency not in likely and len(match[0]) < len(text):
            continue
        number = match["first"] or match["second"] or match["dashed"]
        number = number or f"{match['euros']}.{match['cents']}"
        if price := make_price(read_number(number, currency=currency), currency):
            yield price, match.start(), match.end(), True
    # A style sheet or an icon may draw the sign.
    if not matches and (bare := _BARE.fullmatch(text)) and "%" not in text and "(" not in text:
        label, currency = text[: bare.start("number")], name_currency("", likely=likely)
        price = make_price(read_number(bare["number"], currency=currency), currency)
        if price and (not label or PRICE_LABEL.search(label)):
            yield price, *bare.span("number"), False


def _read_label(passages: Sequence[Passage], at: int) -> str:
    """A neighbour that is short and has no amount of its own may be about this one."""
    text = passages[at].text if 0 <= at < len(passages) else ""
    return text if len(text) <= _LONGEST_LABEL and not _AMOUNT.search(text) else ""


_NAMING_ATTRIBUTES = (
    *("class", "id", "itemprop", "data-testid", "data-test", "data-test-id", "data-qa"),
    *("data-automation-id", "data-price-type", "data-cy"),
)
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[\W_\d]+")
# A wrapper's class tells the product's state, and not what its contents are.
_STATE_CLASS = re.compile(r"(?<!\S)(?:has|with|no|show|free|tag|category|product_cat)[-_]\S+")
_MONEY = re.compile(rf"(?:{SIGN}) ?\d|\d ?(?:{SIGN})|\d[.,]\d\d\b")
_LINKED_PICTURE = 'a[href]:not([href^="#"], [href*=".jp"], [href*=".png"], [href*=".webp"]) img'
# How many elements up a class still describes the amount itself.
_NEAR = 3
_CARD_REACH = 7
_LONGEST_TEASER = 150


class Mark(Flag):
    PRICE = auto()
    CURRENT = auto()
    DECLARED = auto()
    FORMER = auto()
    OTHER_AMOUNT = auto()
    UNTAXED = auto()
    ELSEWHERE = auto()
    LINKED = auto()
    HIDDEN = auto()


_INHERITED = Mark.ELSEWHERE | Mark.LINKED | Mark.HIDDEN


class Surroundings:
    """Whatever holds the heading too is the product's own frame, and its class says nothing."""

    def __init__(self, headings: Sequence[LexborNode]) -> None:
        self._frame = {node.mem_id for heading in headings for node in _climb(heading)}
        self._marks: dict[int, Mark] = {}
        self._cards: dict[int, bool] = {}

    def read_marks(self, element: LexborNode) -> Mark:
        marks = Mark(0)
        for height, node in enumerate(_climb(element)):
            if node.mem_id in self._frame or node.tag == "body":
                break
            if node.mem_id not in self._marks:
                self._marks[node.mem_id] = _read_own_marks(node)
            own = self._marks[node.mem_id]
            if height >= _NEAR:
                own &= _INHERITED | (Mark.PRICE if height == _NEAR else Mark(0))
            if Mark.CURRENT in marks and not _is_struck(node):
                own &= ~Mark.FORMER
            marks |= own
            if 0 < height < _CARD_REACH and self._is_card(node):
                marks |= Mark.ELSEWHERE
        return marks

    def _is_card(self, node: LexborNode) -> bool:
        """One of a row of like elements, each with a link and a price: another product."""
        if node.mem_id not in self._cards:
            style = _read_style(node)
            self._cards[node.mem_id] = any(
                _read_style(each) == style
                and each.mem_id not in self._frame
                and _leads_to_product(each)
                for each in _list_neighbors(node)
            ) and _leads_to_product(node)
        return self._cards[node.mem_id]


def _climb(node: LexborNode | None) -> Iterator[LexborNode]:
    while node is not None and node.is_element_node:
        yield node
        node = node.parent


def _read_own_marks(node: LexborNode) -> Mark:
    attributes, tag = node.attributes, node.tag
    raw = " ".join(attributes.get(name) or "" for name in _NAMING_ATTRIBUTES)[:400]
    names = _WORD_BREAK.sub(" ", _STATE_CLASS.sub("", raw)).lower()
    style = (attributes.get("style") or "").replace(" ", "").lower()
    classes, href = attributes.get("class") or "", attributes.get("href") or "#"
    is_former = FORMER_CLASS.search(names) and not re.search(r"\b(current|final)", names)
    findings = {
        Mark.PRICE: PRICE_CLASS.search(names),
        Mark.CURRENT: tag == "ins" or (CURRENT_CLASS.search(names) and not is_former),
        Mark.DECLARED: attributes.get("itemprop") == "price",
        Mark.FORMER: is_former or _is_struck(node),
        Mark.OTHER_AMOUNT: OTHER_AMOUNT_CLASS.search(names),
        Mark.UNTAXED: WITHOUT_TAX.search(names),
        Mark.ELSEWHERE: tag in ("nav", "footer")
        or _is_teaser(node)
        or ELSEWHERE_CLASS.search(names),
        Mark.LINKED: tag == "a" and not href.startswith(("#", "javascript")),
        Mark.HIDDEN: "display:none" in style
        or "hidden" in attributes
        or (HIDDEN_CLASS.search(classes) and not SHOWN_WHEN_WIDE_CLASS.search(classes)),
    }
    return Mark(sum(mark.value for mark, is_found in findings.items() if is_found))


def _is_teaser(node: LexborNode) -> bool:
    """A brief article with a heading of its own is about something else."""
    has_heading = node.tag == "article" and node.css_first("h2, h3, h4") is not None
    return has_heading and len(read_text(node)) < _LONGEST_TEASER


def _is_struck(node: LexborNode) -> bool:
    """The bookmarklet sets `data-struck` on whatever a style sheet strikes through."""
    attributes = node.attributes
    is_styled = "line-through" in f"{attributes.get('style')} {attributes.get('class')}"
    return node.tag in ("s", "del", "strike") or is_styled or "data-struck" in attributes


def _read_style(node: LexborNode) -> tuple[str | None, list[str]]:
    return node.tag, (node.attributes.get("class") or "").split()[:1]


def _leads_to_product(node: LexborNode) -> bool:
    is_card = CARD_CLASS.search(node.attributes.get("class") or "")
    link = node.css_first("a[href]" if is_card else _LINKED_PICTURE)
    return link is not None and bool(_MONEY.search(read_text(node)))


def _list_neighbors(node: LexborNode) -> Iterator[LexborNode]:
    for direction in ("prev", "next"):
        neighbor = getattr(node, direction)
        while neighbor is not None and not neighbor.is_element_node:
            neighbor = getattr(neighbor, direction)
        if neighbor is not None:
            yield neighbor


_HEADINGS = (
    'h1, h2, h3, [itemprop="name"], [class*="title" i], [class*="name" i], [id*="title" i], '
    '[id*="name" i]'
)
_EMPHASES = "h4, h5, b, strong, font, td, p"
_SIGNPOSTS = 'nav, footer, [class*="breadcrumb" i], [id*="breadcrumb" i]'
_PICTURES = (
    'img[itemprop="image"], img[id*="main" i], img[class*="product-image" i], '
    '[class*="gallery" i] img, [class*="product-im" i] img, [id*="product" i][id*="im" i] img'
)
_TAG_POINTS = {"h1": 0.6, "h2": 0.1, "h3": 0.05}
_TITLE_SEPARATOR = re.compile(r" [|»•–—-] | :: ")
_LONGEST_NAME = 250
_MOST_HEADINGS = 1500
_MOST_COPIES = 4
_LEAST_FIT = 0.6
_SHOP_NAME_FIT = 0.7


def find_headings(page: Page) -> list[LexborNode]:
    """The element that best repeats the page's title, then its copies for other screen sizes.

    It need not be an `h1`, which some shops keep for their logo.
    """
    return _search(page, _HEADINGS) or _search(page, _EMPHASES)


def _search(page: Page, selector: str) -> list[LexborNode]:
    signposts = {node.mem_id for node in page.tree.css(_SIGNPOSTS)}
    titles = [_trim_title(title, page) for title in page.titles]
    copies: defaultdict[str, dict[int, LexborNode]] = defaultdict(dict)
    best, best_fit = "", _LEAST_FIT - 0.01
    for node in (*page.tree.css("h1")[:20], *page.tree.css(selector)[:_MOST_HEADINGS]):
        text = "" if node.tag in ("html", "body") else read_text(node)
        if not 1 < len(text) <= _LONGEST_NAME or _is_shop_name(text, page):
            continue
        fit = _TAG_POINTS.get(node.tag or "", 0) + _measure_fit(text, titles)
        if fit <= best_fit and (text != best or node.tag not in _TAG_POINTS):
            continue
        if node.tag == "h1" or not any(each.mem_id in signposts for each in _climb(node)):
            best, best_fit = text, max(fit, best_fit)
            copies[text][node.mem_id] = node
    return list(copies[best].values())[:_MOST_COPIES]


def choose_name(page: Page, *, heading: str) -> str:
    """Open Graph's title is the cleaner of the two, as long as it is about the heading."""
    social = _trim_title(page.find_meta("og:title", "twitter:title"), page)
    if social and (not heading or _measure_fit(heading, [social]) >= _LEAST_FIT):
        return social
    return heading or _trim_title(page.find_text("title"), page)


def find_picture(page: Page, *, name: str) -> str:
    described = (
        node
        for node in page.tree.css("img[alt]")[:_MOST_HEADINGS]
        if measure_overlap(name, node.attributes["alt"] or "") >= _LEAST_FIT
    )
    for node in (*described, *page.tree.css(_PICTURES)):
        for key in ("data-zoom-image", "data-src", "src"):
            link = page.resolve(node.attributes.get(key) or "")
            if link and not re.search(r"\.(svg|gif)\b|logo|placeholder", link):
                return link
    return ""


def _measure_fit(text: str, titles: Sequence[str]) -> float:
    fits = (measure_overlap(text, title) + measure_overlap(title, text) for title in titles)
    return max(fits, default=0) / 2


def _trim_title(title: str, page: Page) -> str:
    """Take the shop's name off either end."""
    parts = _TITLE_SEPARATOR.split(title)
    if _is_shop_name(parts[-1], page):
        title = title.removesuffix(parts[-1])
    elif _is_shop_name(parts[0], page):
        title = title.removeprefix(parts[0])
    return title.strip(" |»•–—-:")


def _is_shop_name(text: str, page: Page) -> bool:
    known = f"{page.find_meta('og:site_name')} {page.address.hostname or ''}"
    return measure_overlap(text, known) >= _SHOP_NAME_FIT


_AT_THE_HEADING = 4
_BY_THE_BUTTON = 1.5
_AMONG_OTHERS = -3
# Distances are in passages. Past this many, each doubling costs a point.
_CLOSE = 4
_ABOVE_IS_FURTHER = 4
_BUTTON_REACH = range(-2, 20)
_SEARCHED = 2000
_LONGEST_BUTTON = 60


class Layout:
    def __init__(self, passages: Sequence[Passage], *, headings: Sequence[LexborNode]) -> None:
        places = (_locate(heading, passages) for heading in headings)
        self._headings = [at for at in places if at is not None]
        self._top = min(self._headings, default=0)
        below = [
            (at, passage)
            for at, passage in enumerate(passages[self._top : self._top + _SEARCHED], self._top)
            if len(passage.text) < _LONGEST_BUTTON
        ]
        self._others = next((at for at, each in below if _introduces_others(each)), len(passages))
        self.buttons = [at for at, each in below if BUY_BUTTON.search(each.text)][:1]

    def is_below_heading(self, at: int) -> bool:
        return at >= self._top

    def weigh(self, at: int) -> float:
        is_by_button = at >= self._top and any(each - at in _BUTTON_REACH for each in self.buttons)
        points = _BY_THE_BUTTON * is_by_button
        if not self._headings:
            return points
        distance = min(max(at - each, (each - at) * _ABOVE_IS_FURTHER) for each in self._headings)
        points += _AT_THE_HEADING - math.log2(1 + distance / _CLOSE)
        is_among_others = at > self._others and not any(
            self._others < h <= at for h in self._headings
        )
        return points + _AMONG_OTHERS * is_among_others


def _locate(element: LexborNode, passages: Sequence[Passage]) -> int | None:
    inside = {node.mem_id for node in element.traverse()}
    return next((at for at, each in enumerate(passages) if each.element.mem_id in inside), None)


def _introduces_others(passage: Passage) -> bool:
    """A tab or a link that only leads to other products can stand above the price."""
    return bool(OTHER_PRODUCTS_HEADING.search(passage.text)) and not any(
        node.tag in ("a", "button", "li") for node in _climb(passage.element)
    )


# An amount on its own straight after the heading scores about 5, and 8 when classed as a price.
_LEAST_POINTS = 2.5
_SURE_POINTS = 6.5
_MARK_POINTS = {
    Mark.PRICE: 3,
    Mark.CURRENT: 0.7,
    Mark.DECLARED: 1.5,
    Mark.FORMER: -5.5,
    Mark.OTHER_AMOUNT: -5,
    Mark.UNTAXED: -1,
    Mark.ELSEWHERE: -6.5,
    Mark.LINKED: -2.5,
    Mark.HIDDEN: -2,
}
_OTHERS = Mark.ELSEWHERE | Mark.LINKED
_DOUBTS = _OTHERS | Mark.FORMER | Mark.OTHER_AMOUNT | Mark.UNTAXED | Mark.HIDDEN
_AGREED = 2
_FIRST = 1
# In passages.
_SIDE_BY_SIDE = 3
_SENTENCE_LENGTH = 60
_DEEPEST_REDUCTION = Decimal("0.25")


@dataclass(frozen=True, kw_only=True)
class Shown:
    """`amounts` are all of this product's, and `former` those struck through beside the price."""

    price: Price | None = None
    is_sure: bool = False
    former: frozenset[Decimal] = frozenset()
    amounts: frozenset[Decimal] = frozenset()
    has_buy_button: bool = False


@dataclass(frozen=True, kw_only=True)
class _Candidate:
    amount: Amount
    marks: Mark
    wording: float
    points: float

    @property
    def is_former(self) -> bool:
        label = self.amount.before or self.amount.above
        return Mark.FORMER in self.marks or bool(FORMER_LABEL.search(label))


def find_shown_price(
    passages: Sequence[Passage],
    *,
    headings: Sequence[LexborNode],
    likely: tuple[str, ...],
    stated: Collection[Decimal],
) -> Shown:
    """`stated` are the amounts that the page's markup or scripts give for the product."""
    amounts, surroundings = _list_amounts(passages, likely=likely), Surroundings(headings)
    layout = Layout(passages, headings=headings)
    candidates, is_first_found = [], False
    for amount in amounts:
        marks = surroundings.read_marks(amount.element)
        is_labelled = PRICE_LABEL.search(amount.before or amount.above)
        if amount.has_sign or Mark.PRICE in marks or (is_labelled and amount.price.amount % 1):
            wording = _weigh_wording(amount)
            points = wording + sum(_MARK_POINTS[mark] for mark in marks) + layout.weigh(amount.at)
            points += _AGREED if amount.price.amount in stated else 0
            is_plain = amount.has_sign and wording >= 0 and not marks & _DOUBTS
            if is_plain and not is_first_found and layout.is_below_heading(amount.at):
                points, is_first_found = points + _FIRST, True
            candidates.append(
                _Candidate(amount=amount, marks=marks, wording=wording, points=points)
            )
    seen = frozenset(each.amount.price.amount for each in candidates if not each.marks & _OTHERS)
    seen |= {each.price.amount for each in amounts if not each.has_sign and each.price.amount % 1}
    best = max(candidates, key=lambda each: each.points, default=None)
    if best is None or best.points < _LEAST_POINTS:
        return Shown(amounts=seen, has_buy_button=bool(layout.buttons))
    beside = [each for each in candidates if abs(each.amount.at - best.amount.at) <= _SIDE_BY_SIDE]
    paid = next((each for each in beside if _is_reduction(each, of=best)), best)
    return Shown(
        price=paid.amount.price,
        is_sure=best.points >= _SURE_POINTS and paid.amount.has_sign,
        former=frozenset(each.amount.price.amount for each in beside if each.is_former),
        amounts=seen,
        has_buy_button=bool(layout.buttons),
    )


def _weigh_wording(amount: Amount) -> float:
    """Words in the amount's own passage count for more than those in the next element."""
    above, after = "" if amount.before.strip() else amount.above, amount.after
    clues = (
        (
            -6,
            OTHER_AMOUNT_LABEL.search(amount.before) and not REDUCED.search(amount.before),
        ),
        (-4, _names_other_amount(after)),
        (-3, _names_other_amount(above) and not any(map(str.isdigit, above))),
        (-5, RATE_AFTER.match(after or amount.below)),
        (-4, TIMES_BEFORE.search(amount.before or (above if len(above) > 1 else ""))),
        (-3, FORMER_LABEL.search(amount.before or above)),
        (-1, WITHOUT_TAX.search(f"{amount.before} {after or amount.below}")),
        (-3, amount.passage_length > _SENTENCE_LENGTH),
        (-1.5, not amount.has_sign),
        (-1, not amount.has_sign and amount.price.amount < 10),
        (1, PRICE_LABEL.search(amount.before or above)),
    )
    return sum(points for points, is_found in clues if is_found)


def _names_other_amount(label: str) -> bool:
    """Free shipping and "Add to basket" come with no amount of their own."""
    if any(each.search(label) for each in (FREE, BUY_BUTTON, REDUCED)):
        return False
    return bool(OTHER_AMOUNT_LABEL.search(SMALL_PRINT.sub("", label)))


def _is_reduction(candidate: _Candidate, *, of: _Candidate) -> bool:
    """Of two plain prices side by side the lower is paid, whatever strikes the other out."""
    new, old = candidate.amount.price, of.amount.price
    return (
        new.currency == old.currency
        and old.amount * _DEEPEST_REDUCTION <= new.amount < old.amount
        and candidate.wording >= 0
        and not candidate.marks & _DOUBTS
        and not of.marks & ~candidate.marks & (Mark.CURRENT | Mark.DECLARED | Mark.PRICE)
    )
