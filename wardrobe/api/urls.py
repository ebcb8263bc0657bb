"""The wardrobe's routes under /api/v1/."""

from wardrobe.api.items import ItemViewSet
from wardrobe.api.photos import PhotoViewSet
from wardrobe.api.wears import WearViewSet
from wearly_lib.api.routes import route_viewsets

urlpatterns = route_viewsets({"items": ItemViewSet, "photos": PhotoViewSet, "wears": WearViewSet})
