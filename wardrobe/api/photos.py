"""`photos/`: an item's pictures, and the ways to mend them, over REST."""

import uuid

from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import parsers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.api import get_closet
from wardrobe.api import photo_shape as shape
from wardrobe.api.item_shape import ItemSerializer, write_item
from wardrobe.models import Photo
from wardrobe.queries.items import describe_item, describe_items, find_items
from wardrobe.queries.photos import find_photo, list_photos
from wardrobe.services import gallery, retouching
from wardrobe.services.queue import retry_photo
from wardrobe.services.splitting import split_photo
from wardrobe.services.uploads import add_photo_to_item, read_upload
from wardrobe.vision.pictures import Box
from wearly_lib.api.answers import answer_added
from wearly_lib.api.input import read_valid
from wearly_lib.api.parsing import JSONParser


class PhotoViewSet(viewsets.GenericViewSet[Photo]):
    queryset = Photo.objects.none()
    serializer_class = shape.PictureSerializer
    parser_classes = [JSONParser, parsers.MultiPartParser]

    @extend_schema(parameters=[shape.PictureFilterSerializer])
    def list(self, request: Request) -> Response:
        photos = list_photos(get_closet(request))
        if wanted := read_valid(shape.PictureFilterSerializer, request.query_params.dict()):
            photos = photos.filter(item__uid=wanted["item_id"])
        page = self.get_serializer(self.paginate_queryset(photos), many=True)
        return self.get_paginated_response(page.data)

    @extend_schema(
        request={"multipart/form-data": shape.NewPictureSerializer},
        responses={200: shape.PictureSerializer, 201: shape.PictureSerializer},
    )
    def create(self, request: Request) -> Response:
        """Add another picture of an item. The same file again answers 200."""
        given = read_valid(shape.NewPictureSerializer, request.data)
        (item,) = find_items(get_closet(request), [given["item_id"]], field="item_id")
        photo, is_new = add_photo_to_item(item=item, data=read_upload(given["photo"]))
        return answer_added(self.get_serializer(photo).data, is_new=is_new)

    def retrieve(self, request: Request, id: uuid.UUID) -> Response:
        return self._answer(self._find(id))

    def destroy(self, request: Request, id: uuid.UUID) -> Response:
        """Put the picture in the bin, from which `move/` brings it back."""
        gallery.remove_photo(photo=self._find(id))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=shape.ChosenItemSerializer)
    @action(detail=True, methods=["post"])
    def move(self, request: Request, id: uuid.UUID) -> Response:
        """Give the picture to an item, even from the bin."""
        closet = get_closet(request)
        photo = Photo.objects.find(closet, id)
        given = read_valid(shape.ChosenItemSerializer, request.data)
        (item,) = find_items(closet, [given["item_id"]], field="item_id")
        return self._answer(gallery.move_photo(photo=photo, item=item))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cover(self, request: Request, id: uuid.UUID) -> Response:
        """Make this the picture that stands for its item."""
        return self._answer(gallery.choose_cover(photo=self._find(id)))

    @extend_schema(request=shape.TurnSerializer)
    @action(detail=True, methods=["post"])
    def turn(self, request: Request, id: uuid.UUID) -> Response:
        """Turn the picture and its cut-out."""
        photo = self._find(id)
        turns = read_valid(shape.TurnSerializer, request.data).get("quarter_turns", 1)
        return self._answer(retouching.turn_photo(photo=photo, quarter_turns=turns))

    @extend_schema(request={"multipart/form-data": shape.MaskSerializer})
    @action(detail=True, methods=["post"])
    def mask(self, request: Request, id: uuid.UUID) -> Response:
        """Cut the picture out by a mask of your own. No worker replaces it."""
        photo = self._find(id)
        data = read_upload(read_valid(shape.MaskSerializer, request.data)["mask"])
        return self._answer(retouching.save_mask(photo=photo, data=data))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def plain(self, request: Request, id: uuid.UUID) -> Response:
        """Show the whole photo, with no cut-out."""
        return self._answer(retouching.keep_plain_photo(photo=self._find(id)))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def automatic(self, request: Request, id: uuid.UUID) -> Response:
        """Go back to the automatic cut-out."""
        return self._answer(retouching.restore_automatic_cutout(photo=self._find(id)))

    @extend_schema(
        request=shape.SplitSerializer,
        responses=inline_serializer("SplitItems", {"items": ItemSerializer(many=True)}),
    )
    @action(detail=True, methods=["post"])
    def split(self, request: Request, id: uuid.UUID) -> Response:
        """Make an item of each box. On a cover, the first item is the photo's own."""
        photo = self._find(id)
        boxes = [Box(*box) for box in read_valid(shape.SplitSerializer, request.data)["boxes"]]
        items = describe_items(photo.closet, split_photo(photo=photo, boxes=boxes))
        return Response({"items": [write_item(each, request=request) for each in items]})

    @extend_schema(request=shape.SameGarmentSerializer, responses=ItemSerializer)
    @action(detail=True, methods=["post"], url_path="same-garment")
    def same_garment(self, request: Request, id: uuid.UUID) -> Response:
        """Say whether the picture shows its `same_as`. Answers the item that then has it."""
        photo = self._find(id)
        given = read_valid(shape.SameGarmentSerializer, request.data)
        item = gallery.answer_same_garment(photo=photo, **given)
        return Response(write_item(describe_item(item), request=request))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def retry(self, request: Request, id: uuid.UUID) -> Response:
        """Queue a photo that failed again."""
        retry_photo(photo=self._find(id))
        return self._answer(self._find(id))

    def _find(self, id: uuid.UUID) -> Photo:
        return find_photo(get_closet(self.request), id)

    def _answer(self, photo: Photo) -> Response:
        return Response(self.get_serializer(photo).data)
