"""The routes of the journal and of saved outfits: their pages, and those under /api/v1/."""

from django.urls import path

import wearly_lib.path_converters  # noqa: F401
from styling.journal.api.journal import JournalView
from styling.journal.api.saved import SavedOutfitViewSet
from styling.journal.pages import journal, picking, saved
from wearly_lib.api.routes import route_viewsets

page_routes = [
    path("journal/", journal.show_month, name="journal"),
    path("journal/<date:on>/", journal.show_day, name="journal_day"),
    path("journal/<date:on>/add/", journal.add_wear, name="add_wear"),
    path("journal/<uuid:uid>/remove/", journal.remove_wear, name="remove_wear"),
    path("outfits/", saved.list_saved, name="saved_outfits"),
    path("outfits/new/", saved.compose, name="compose_outfit"),
    path("outfits/preview/", picking.preview, name="preview_outfit"),
    path("outfits/save/", saved.save, name="save_outfit"),
    path("outfits/<uuid:uid>/", saved.show_saved, name="saved_outfit"),
    path("outfits/<uuid:uid>/edit/", saved.compose, name="edit_outfit"),
    path("outfits/<uuid:uid>/wear/", saved.wear, name="wear_saved"),
    path("outfits/<uuid:uid>/plan/", saved.plan, name="plan_saved"),
    path("outfits/<uuid:uid>/delete/", saved.delete, name="delete_outfit"),
]
api_routes = [
    path("journal/", JournalView.as_view()),
    *route_viewsets({"outfits": SavedOutfitViewSet}),
]
