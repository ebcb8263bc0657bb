"""The wardrobe's routes under /api/v1/."""

from wardrobe.api.items import ItemViewSet
from wardrobe.api.photos import PhotoViewSet
from wardrobe.api.wears import WearViewSet
from wardrobe.laundry import urls as laundry
from wearly_lib.api.routes import route_viewsets

urlpatterns = [
    *laundry.api_routes,
    *route_viewsets({"items": ItemViewSet, "photos": PhotoViewSet, "wears": WearViewSet}),
]
