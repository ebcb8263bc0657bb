"""The routes of shopping."""

from django.urls import URLPattern, URLResolver, path

from shopping.api import ProductPreviewView, StoreViewSet, WishViewSet
from shopping.pages import adding, stores, wishes
from wearly_lib.api.routes import route_viewsets

page_routes: list[URLPattern | URLResolver] = [
    path("wishlist/", wishes.show_wishlist, name="wishlist"),
    path("wishlist/add/", adding.confirm_product, name="add_wish"),
    path("wishlist/gap/", wishes.wish_for_suggestion, name="wish_for_gap"),
    path("wishlist/<uuid:uid>/", wishes.show_wish, name="wish"),
    path("wishlist/<uuid:uid>/buy/", wishes.buy, name="buy_wish"),
    path("wishlist/<uuid:uid>/unbuy/", wishes.take_back, name="unbuy_wish"),
    path("wishlist/<uuid:uid>/remove/", wishes.remove, name="remove_wish"),
    path("wishlist/<uuid:uid>/restore/", wishes.restore, name="restore_wish"),
    path("wishlist/<uuid:uid>/picture/", wishes.show_wish_picture, name="wish_picture"),
    path(
        "wishlist/pictures/<int:closet_id>/<uuid:uid>/",
        wishes.show_signed_wish_picture,
        name="signed_wish_picture",
    ),
    path("stores/", stores.show_stores, name="stores"),
    path("stores/<uuid:uid>/", stores.edit_store, name="store"),
    path("stores/<uuid:uid>/remove/", stores.remove, name="remove_store"),
    path("stores/<uuid:uid>/restore/", stores.restore, name="restore_store"),
    path("link/", adding.read_link, name="add_from_link"),
    path("link/picture/", wishes.show_shop_picture, name="shop_picture"),
]


api_routes: list[URLPattern | URLResolver] = [
    path("product-previews/", ProductPreviewView.as_view(), name="product-previews"),
    *route_viewsets({"stores": StoreViewSet, "wishes": WishViewSet}),
]
