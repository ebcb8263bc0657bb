"""The routes of Today, saved outfits and the style profile."""

from django.urls import URLPattern, URLResolver, path

from styling.today.api.profile import ProfileView, SituationsView, TasteView
from styling.today.api.results import SuggestionViewSet
from styling.today.api.saved import LookbookViewSet, SavedOutfitViewSet
from styling.today.api.today import TodayViewSet
from styling.today.pages import customs, lookbooks, profile, saved, today
from wearly_lib.api.routes import route_viewsets

page_routes: list[URLPattern | URLResolver] = [
    path("", today.show_today, name="today"),
    path("today/wear/", today.wear, name="wear"),
    path("today/unwear/", today.unwear, name="unwear"),
    path("today/choose/", today.choose, name="choose_outfit"),
    path("today/weather/", today.pick_weather, name="pick_weather"),
    path("today/start-over/", today.start_over, name="start_over"),
    path("today/undo/<uuid:uid>/", today.undo, name="undo_choice"),
    path("today/<uuid:uid>/", today.show_piece, name="piece"),
    path("today/<uuid:uid>/set/", today.settle_set, name="settle_set"),
    path("today/<uuid:uid>/swap/", today.swap, name="swap"),
    path("today/<uuid:uid>/reject/", today.reject, name="reject"),
    path("why-not/", today.ask_why_not, name="why_not"),
    path("flatlays/<int:closet_id>/<str:pieces>.png", today.show_flatlay, name="flatlay"),
    path(
        "flatlays/<int:closet_id>/outfits/<uuid:uid>.png",
        saved.show_arranged,
        name="arranged_flatlay",
    ),
    path("outfits/", saved.list_saved, name="saved_outfits"),
    path("outfits/new/", saved.compose, name="compose_outfit"),
    path("outfits/preview/", saved.preview, name="preview_outfit"),
    path("outfits/draft/", saved.draft, name="draft_outfit"),
    path("outfits/save/", saved.save, name="save_outfit"),
    path("outfits/<uuid:uid>/", saved.show_saved, name="saved_outfit"),
    path("outfits/<uuid:uid>/edit/", saved.compose, name="edit_outfit"),
    path("outfits/<uuid:uid>/delete/", saved.delete, name="delete_outfit"),
    path("outfits/restore/", saved.restore, name="restore_outfit"),
    path("outfits/<uuid:uid>/copy/", saved.compose, {"is_copy": True}, name="copy_outfit"),
    path("outfits/<uuid:uid>/picture/", saved.download, name="download_outfit"),
    path("lookbooks/new/", lookbooks.edit, name="add_lookbook"),
    path("lookbooks/<uuid:uid>/", lookbooks.show, name="lookbook"),
    path("lookbooks/<uuid:uid>/edit/", lookbooks.edit, name="edit_lookbook"),
    path("lookbooks/<uuid:uid>/delete/", lookbooks.delete, name="delete_lookbook"),
    path("lookbooks/restore/", lookbooks.restore, name="restore_lookbook"),
    path("lookbooks/<uuid:uid>/<uuid:outfit_id>/", lookbooks.collect, name="collect_outfit"),
    path("profile/", profile.edit_basics, name="profile"),
    path("profile/fit/", profile.edit_fit, name="fit"),
    path("profile/fit/cuts/", profile.settle_cuts, name="settle_cuts"),
    path("profile/colors/", profile.edit_colors, name="colors"),
    path("profile/customs/", customs.edit_customs, name="customs"),
    path("profile/customs/remember/", customs.remember, name="remember_custom"),
    path("profile/taste/", profile.show_taste, name="taste"),
    path("profile/taste/<uuid:uid>/allow/", profile.lift_ban, name="lift_ban"),
]


api_routes: list[URLPattern | URLResolver] = [
    path("profile/", ProfileView.as_view()),
    path("situations/", SituationsView.as_view()),
    path("taste/", TasteView.as_view()),
    path("today/", TodayViewSet.as_view({"get": "show"})),
    *route_viewsets(
        {
            "lookbooks": LookbookViewSet,
            "outfits": SavedOutfitViewSet,
            "suggestions": SuggestionViewSet,
            "today": TodayViewSet,
        }
    ),
]
