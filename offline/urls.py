"""The routes of the app and of syncing. A service worker governs only what lies below it."""

from django.urls import URLPattern, URLResolver, path
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import conditional_page

from offline import api, pages

page_routes: list[URLPattern | URLResolver] = [
    path("manifest.webmanifest", pages.show_manifest, name="manifest"),
    path("service-worker.js", pages.show_worker, name="service_worker"),
    path("device/joined/<slug:name>", pages.show_joined, name="joined"),
    path("device/", pages.show_device, name="device"),
]


api_routes: list[URLPattern | URLResolver] = [
    path("sync/changes/", gzip_page(api.ChangesView.as_view()), name="sync-changes"),
    path("sync/photos/", api.PhotosView.as_view(), name="sync-photos"),
    path("sync/outlook/", gzip_page(api.OutlookView.as_view()), name="sync-outlook"),
    path("device/tables/", gzip_page(conditional_page(api.TablesView.as_view()))),
]
