"""Routes under /accounts/."""

from django.urls import include, path

from accounts import views

urlpatterns = [
    path("invitation/<slug:secret>/", views.accept_invitation, name="invitation"),
    path("people/", views.list_people, name="people"),
    path("password/reset/", views.reset_password),
    path("", include("allauth.urls")),
]
