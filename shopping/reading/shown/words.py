"""The words, in many languages, that tell one amount on a page from another."""

import re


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
