"""The routes of the week, the journal, trips and the morning email."""

from django.urls import URLPattern, URLResolver, include, path

import wearly_lib.path_converters  # noqa: F401
from styling.planning.api import morning
from styling.planning.api.journal import JournalView, OutfitDayViewSet
from styling.planning.api.selfies import SelfieViewSet
from styling.planning.api.trips import EntryViewSet, TripViewSet
from styling.planning.api.week import PlanViewSet
from styling.planning.pages import journal, selfies, trips, week
from styling.planning.pages.morning import show_morning_email, stop_morning_email
from wearly_lib.api.routes import route_viewsets

_ONE_TRIP = [
    path("", trips.show_trip, name="trip"),
    path("edit/", trips.edit_trip, name="edit_trip"),
    path("plan/", trips.replan_trip, name="replan_trip"),
    path("plan/undo/", trips.undo_plan, name="undo_trip_plan"),
    path("progress/", trips.show_progress, name="trip_progress"),
    path("remove/", trips.remove_trip, name="remove_trip"),
    path("restore/", trips.restore_trip, name="restore_trip"),
    path("pieces/", trips.offer_pieces, name="trip_pieces"),
    path("entries/", trips.add_entry, name="add_entry"),
    path("entries/<uuid:entry_uid>/tick/", trips.tick_entry, name="tick_entry"),
    path("entries/<uuid:entry_uid>/leave/", trips.leave_out, name="leave_entry"),
    path("entries/<uuid:entry_uid>/bring/", trips.bring_back, name="bring_entry"),
]
_ONE_SELFIE = [
    path("", selfies.show_selfie, name="selfie"),
    path("picture.webp", selfies.show_picture, name="selfie_picture"),
    path("undo/", selfies.undo, name="undo_selfie"),
    path("remove/", selfies.remove, {"is_removed": True}, name="remove_selfie"),
    path("restore/", selfies.remove, {"is_removed": False}, name="restore_selfie"),
    path("to-closet/", selfies.add_to_closet, name="selfie_to_closet"),
]


page_routes: list[URLPattern | URLResolver] = [
    path("plan/", week.show_week, name="plan"),
    path("plan/fill/", week.fill, name="fill_week"),
    path("plan/undo/<change:first>-<change:last>/", week.undo, name="undo_planning"),
    path("plan/<date:on>/another/", week.try_another, name="plan_another"),
    path("plan/<date:on>/exchanges/", week.offer_exchanges, name="offer_exchanges"),
    path("plan/<date:on>/exchange/", week.exchange, name="exchange_outfits"),
    path("plan/<date:on>/lock/", week.lock, name="lock_day"),
    path("plan/<date:on>/mend/", week.mend, name="mend_planned"),
    path("plan/<date:on>/wear/", week.wear, name="wear_planned"),
    path("journal/", journal.show_month, name="journal"),
    path("journal/<date:on>/", journal.show_day, name="journal_day"),
    path("journal/<date:on>/add/", journal.add_wear, name="add_wear"),
    path("journal/<uuid:uid>/remove/", journal.remove_wear, name="remove_wear"),
    path("journal/<uuid:uid>/remark/", journal.remark, name="remark_on_wear"),
    path("journal/<date:on>/selfie/", selfies.take, name="take_selfie"),
    path("selfies/<uuid:uid>/", include(_ONE_SELFIE)),
    path("outfits/<uuid:uid>/wear/", journal.wear, name="wear_saved"),
    path("outfits/<uuid:uid>/plan/", journal.plan, name="plan_saved"),
    path("trips/", trips.show_trips, name="trips"),
    path("trips/add/", trips.edit_trip, name="add_trip"),
    path("trips/days/", trips.list_days, name="trip_days"),
    path("trips/<uuid:uid>/", include(_ONE_TRIP)),
    path("morning-email/", show_morning_email, name="morning_email"),
    path("morning-email/stop/<str:token>/", stop_morning_email, name="stop_morning_email"),
]


api_routes: list[URLPattern | URLResolver] = [
    path("plan/", PlanViewSet.as_view({"get": "show", "post": "fill"})),
    *route_viewsets({"plan": PlanViewSet, "outfits": OutfitDayViewSet, "trips": TripViewSet}),
    path("journal/", JournalView.as_view()),
    *route_viewsets({"selfies": SelfieViewSet}),
    path("trips/<uuid:trip_id>/", include(route_viewsets({"entries": EntryViewSet}))),
    path("morning-email/", morning.MorningEmailView.as_view()),
]
