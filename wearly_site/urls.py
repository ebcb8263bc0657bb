"""The root URLs."""

from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularAPIView

from accounts.sign_in import enter_admin
from offline import urls as offline
from shopping import urls as shopping
from styling.advice import urls as advice
from styling.agenda import urls as agenda
from styling.assistant import urls as assistant
from styling.capsules import urls as capsules
from styling.explain import urls as explain
from styling.notices import urls as notices
from styling.planning import urls as planning
from styling.today import urls as today
from transfer import urls as transfer
from wardrobe import urls as wardrobe
from wearly_lib.api.errors import answer_unknown_route
from wearly_lib.api.reference import show_reference
from wearly_site.more import show_more

_ROOMS = (
    offline,
    transfer,
    assistant,
    explain,
    capsules,
    advice,
    notices,
    planning,
    today,
    agenda,
    shopping,
    wardrobe,
)

handler429 = "accounts.sign_in.refuse_more_tries"
handler500 = "operations.pages.answer_failure"

admin.site.login = enter_admin  # type: ignore[assignment]

api: list[URLPattern | URLResolver] = [
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    *(route for room in _ROOMS for route in room.api_routes),
]

urlpatterns = [
    *(route for room in _ROOMS for route in room.page_routes),
    path("more/", show_more, name="more"),
    path("accounts/", include("accounts.urls")),
    # The admin's own form would check the old password without a limit.
    path("admin/password_change/", RedirectView.as_view(pattern_name="account_change_password")),
    path("admin/", admin.site.urls),
    path("api/docs/", show_reference, name="api_reference"),
    path("api/v1/", include((api, "api"))),
    path("api/v1/<path:rest>", answer_unknown_route),
    path("", include("operations.urls")),
]
