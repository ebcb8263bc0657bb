"""The root URLs."""

from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from drf_spectacular.views import SpectacularAPIView

from transfer import urls as transfer
from wearly_lib.api.unknown import answer_unknown_route
from wearly_site.health import check_health
from wearly_site.more import show_more

admin.site.site_header = admin.site.site_title = "Wearly admin"
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]

api: list[URLPattern | URLResolver] = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    *transfer.api,
    path("", include("styling.api.urls")),
    path("", include("shopping.api.urls")),
    path("", include("wardrobe.api.urls")),
]

urlpatterns = [
    *transfer.pages,
    path("", include("styling.pages.urls")),
    path("", include("shopping.pages.urls")),
    path("", include("wardrobe.pages.urls")),
    path("more/", show_more, name="more"),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("api/v1/", include((api, "api"))),
    path("api/v1/<path:rest>", answer_unknown_route),
    path("healthz", check_health, name="health"),
]
