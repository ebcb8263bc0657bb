"""The routes of the wardrobe."""

from django.urls import URLPattern, URLResolver, path

import wearly_lib.path_converters  # noqa: F401
from wardrobe.api.bulk import BulkView, SwapView, UndoView
from wardrobe.api.items import ItemViewSet
from wardrobe.api.keeping import MendedView
from wardrobe.api.photos import PhotoViewSet
from wardrobe.api.usage import UsageView
from wardrobe.api.wears import LaundryViewSet, WearViewSet
from wardrobe.pages import adding, bulk, closet, item, laundry, photo, pictures, piece, review, worn
from wardrobe.services.starters import Demo
from wearly_lib.api.routes import route_viewsets

page_routes: list[URLPattern | URLResolver] = [
    path("closet/", closet.show_closet, name="closet"),
    path("closet/matches/", closet.match_pieces, name="match_pieces"),
    path("closet/change/", bulk.change, name="change_many"),
    path("closet/change/<uuid:uid>/undo/", bulk.undo, name="undo_bulk"),
    path("closet/swap/", bulk.swap_seasons, name="seasonal_swap"),
    path("closet/add/", adding.add_photos, name="add"),
    path("closet/add/progress/", adding.show_progress, name="add_progress"),
    path("closet/add/basics/", adding.tick_basics, name="basics"),
    path("closet/add/by-hand/", item.add_by_hand, name="add_by_hand"),
    path("closet/demo/", adding.try_demo, {"demo": Demo.WARDROBE}, name="load_demo"),
    path("closet/demo/menswear/", adding.try_demo, {"demo": Demo.MENSWEAR}, name="load_menswear"),
    path("closet/demo/remove/", adding.end_demo, name="remove_demo"),
    path("closet/review/", review.show_review, name="review"),
    path("closet/review/confident/", review.confirm_together, name="confirm_confident"),
    path(
        "closet/review/undo/<change:first>-<change:last>/",
        review.reopen_together,
        name="reopen_confirmed",
    ),
    path("closet/review/worn/", worn.settle, name="settle_worn"),
    path("closet/review/worn/undo/", worn.reopen, name="reopen_worn"),
    path("closet/shared/", adding.receive_shared, name="receive_shared"),
    path("allowance/", closet.show_usage, name="usage"),
    path("closet/bin/", closet.show_bin, name="bin"),
    path("closet/<uuid:uid>/", piece.show_item, name="item"),
    path("closet/<uuid:uid>/edit/", item.edit_item, name="edit_item"),
    path("closet/<uuid:uid>/keeping/", piece.note_keeping, name="note_keeping"),
    path("closet/<uuid:uid>/keeping/undo/", piece.undo_keeping, name="undo_keeping"),
    path("closet/<uuid:uid>/mended/", piece.finish_repair, name="finish_repair"),
    path("closet/<uuid:uid>/mended/undo/", piece.reopen_repair, name="reopen_repair"),
    path("closet/<uuid:uid>/availability/", piece.set_availability, name="set_availability"),
    path("closet/<uuid:uid>/suit/", item.link_suit, name="link_suit"),
    path("closet/<uuid:uid>/tag/", item.tag_item, name="tag_item"),
    path("closet/<uuid:uid>/confirm/", review.confirm, name="confirm_item"),
    path("closet/<uuid:uid>/reopen/", review.reopen, name="reopen_review"),
    path("closet/<uuid:uid>/settle/", review.settle_doubt, name="settle_doubt"),
    path("closet/<uuid:uid>/pictures/", photo.add_pictures, name="add_pictures"),
    path("closet/<uuid:uid>/delete/", closet.delete, name="delete_item"),
    path("closet/<uuid:uid>/restore/", closet.restore, name="restore_item"),
    path("photos/<uuid:uid>/", photo.show_photo, name="photo"),
    path("photos/<uuid:uid>/await/", photo.await_photo, name="await_photo"),
    path("photos/<uuid:uid>/cut-out/", photo.edit_mask, name="edit_mask"),
    path("photos/<uuid:uid>/boxes/", photo.edit_boxes, name="edit_boxes"),
    path("photos/<uuid:uid>/split/", photo.split_as_proposed, name="split_photo"),
    path("photos/<uuid:uid>/whole/", photo.keep_whole, name="keep_whole"),
    path("photos/<uuid:uid>/split/done/", photo.leave_editor, name="split_done"),
    path("photos/<uuid:uid>/split/undo/", photo.undo, name="undo_split"),
    path("photos/<uuid:uid>/turn/", photo.turn, name="turn_photo"),
    path("photos/<uuid:uid>/recut/", photo.cut_again, name="recut_photo"),
    path("photos/<uuid:uid>/retry/", photo.retry, name="retry_photo"),
    path("photos/<uuid:uid>/cover/", photo.make_cover, name="make_cover"),
    path("photos/<uuid:uid>/twin/", photo.answer_twin, name="answer_twin"),
    path("photos/<uuid:uid>/remove/", photo.remove, name="remove_photo"),
    path("photos/<uuid:uid>/to/<uuid:item_uid>/", photo.put_back, name="put_photo_back"),
    path("pictures/<uuid:uid>/<slug:rendition>.webp", pictures.show_picture, name="picture"),
    path(
        "pictures/<int:closet_id>/<uuid:uid>/<slug:rendition>.webp",
        pictures.show_signed_picture,
        name="signed_picture",
    ),
    path("drawings/<slug:name>.svg", pictures.show_drawing, name="drawing"),
    path("laundry/", laundry.show_laundry, name="laundry"),
    path("laundry/put-in/", laundry.put_in, name="put_in_basket"),
    path("laundry/take-out/", laundry.take_out, name="take_from_basket"),
    path("laundry/wash/", laundry.wash, name="finish_wash"),
    path("laundry/wash/undo/<change:first>-<change:last>/", laundry.undo_wash, name="undo_wash"),
]


api_routes: list[URLPattern | URLResolver] = [
    path("usage/", UsageView.as_view(), name="usage"),
    path("items/bulk/", BulkView.as_view()),
    path("items/bulk/<uuid:id>/undo/", UndoView.as_view(), name="undo-bulk"),
    path("items/swap/", SwapView.as_view()),
    *route_viewsets({"items": ItemViewSet, "photos": PhotoViewSet, "wears": WearViewSet}),
    path("items/<uuid:id>/mended/", MendedView.as_view()),
    path("laundry/", LaundryViewSet.as_view({"get": "show"})),
    *route_viewsets({"laundry": LaundryViewSet}),
]
