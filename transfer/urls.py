"""The routes of importing, exporting and deleting an account."""

from django.urls import URLPattern, URLResolver, path

from transfer import pages
from transfer.api import DeletionView, ExportView, ImportViewSet
from wearly_lib.api.routes import route_viewsets

page_routes: list[URLPattern | URLResolver] = [
    path("imports/", pages.receive_file, name="imports"),
    path("imports/<uuid:uid>/", pages.show_import, name="import"),
    path("imports/<uuid:uid>/undo/", pages.undo, name="undo_import"),
    path("export/", pages.download_export, name="export"),
    path("accounts/delete/", pages.confirm_deletion, name="delete_account"),
]


api_routes: list[URLPattern | URLResolver] = [
    *route_viewsets({"imports": ImportViewSet}),
    path("export/", ExportView.as_view(), name="export"),
    path("account/deletion/", DeletionView.as_view(), name="account-deletion"),
]
