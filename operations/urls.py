"""The addresses that machines watch."""

from django.urls import path

from operations import pages

urlpatterns = [
    path("healthz", pages.check_health, name="health"),
    path("readyz", pages.check_readiness),
    path("metrics", pages.show_metrics),
]
