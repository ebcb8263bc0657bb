"""Shopping's routes under /api/v1/."""

from django.urls import path

from shopping.api.previews import ProductPreviewView
from shopping.api.stores import StoreViewSet
from shopping.api.wishes import WishViewSet
from wearly_lib.api.routes import route_viewsets

urlpatterns = [
    path("product-previews/", ProductPreviewView.as_view(), name="product-previews"),
    *route_viewsets({"stores": StoreViewSet, "wishes": WishViewSet}),
]
