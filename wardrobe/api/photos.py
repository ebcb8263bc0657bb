"""`photos/`: an item's pictures, and the ways to mend them, over REST."""

import uuid
from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field, inline_serializer
from rest_framework import parsers, serializers, status, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import get_closet
from wardrobe.api.items import ItemSerializer, write_item
from wardrobe.models import Photo, Rendition
from wardrobe.queries.items import (
    describe_item,
    describe_items,
    find_items,
    list_items,
    sign_picture,
)
from wardrobe.queries.photos import find_photo, list_photos
from wardrobe.queries.review import find_offered_twin
from wardrobe.services import gallery, retouching
from wardrobe.services.queue import retry_photo
from wardrobe.services.splitting import MAX_BOXES, split_photo
from wardrobe.services.uploads import add_photo_to_item, read_upload
from wardrobe.vision.findings import Field, ReviewReason, WornAs
from wardrobe.vision.pictures.decoding import MAX_SIDE
from wardrobe.vision.pictures.renditions import Box
from wardrobe.vocabulary.terms import ItemType
from wearly_lib.api.fields import TermField, TextOrNullField
from wearly_lib.api.input import JSONParser, StrictSerializer, read_valid
from wearly_lib.api.routes import answer_added
from wearly_lib.jobs import JobStatus


def _list_boxes(**options: Any) -> serializers.ListField:
    edge = serializers.IntegerField(min_value=0, max_value=MAX_SIDE)
    return serializers.ListField(
        child=serializers.ListField(child=edge, min_length=4, max_length=4),
        help_text="Each is left, top, right and bottom, in pixels of `image_url`.",
        **options,
    )


@extend_schema_field({"type": "string", "format": "uri", "nullable": True})
class RenditionField(serializers.Field[Photo, str, str | None, Any]):
    def __init__(self, rendition: Rendition) -> None:
        self._rendition = rendition
        super().__init__(source="*", read_only=True)

    def to_representation(self, value: Photo) -> str | None:
        path = sign_picture(value, self._rendition)
        return self.context["request"].build_absolute_uri(path) if path else None


class GuessSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField()
    type = TermField(ItemType)
    probability = serializers.FloatField()


class AttributeSerializer(serializers.Serializer[Any]):
    value = serializers.CharField()
    probability = serializers.FloatField()


class PictureSerializer(serializers.Serializer[Photo]):
    id = serializers.UUIDField(source="uid")
    item_id = serializers.UUIDField(source="item.uid")
    is_cover = serializers.SerializerMethodField()
    status = serializers.ChoiceField(
        JobStatus.values, help_text="It also waits while a refinement is owed."
    )
    error = TextOrNullField()
    width = serializers.IntegerField()
    height = serializers.IntegerField()
    image_url = RenditionField(Rendition.PICTURE)
    processed_image_url = RenditionField(Rendition.CUTOUT)
    thumbnail_url = RenditionField(Rendition.THUMBNAIL)
    mask_url = RenditionField(Rendition.MASK)
    worn_as = serializers.SerializerMethodField(
        help_text="If it shows a person, which of their garments it is cut to."
    )
    mask_is_edited = serializers.BooleanField()
    colors_are_stale = serializers.BooleanField(help_text="Until a worker has named them again.")
    guesses = GuessSerializer(many=True)
    attributes = serializers.DictField(child=AttributeSerializer())
    doubtful_fields = serializers.ListField(child=TermField(Field))
    review_reasons = serializers.ListField(child=TermField(ReviewReason))
    proposed_boxes = _list_boxes()
    same_as = serializers.SerializerMethodField(help_text="The item that it may also show.")

    def get_is_cover(self, photo: Photo) -> bool:
        return photo.item.cover_id == photo.pk

    @extend_schema_field(TermField(WornAs, allow_null=True))
    def get_worn_as(self, photo: Photo) -> str | None:
        return photo.worn_as or None

    @extend_schema_field({"type": "string", "format": "uuid", "nullable": True})
    def get_same_as(self, photo: Photo) -> str | None:
        twin = find_offered_twin(photo)
        return str(twin.uid) if twin else None


class PictureFilterSerializer(serializers.Serializer[Any]):
    item_id = serializers.UUIDField(required=False)


class ChosenItemSerializer(StrictSerializer):
    item_id = serializers.UUIDField()


class NewPictureSerializer(ChosenItemSerializer):
    photo = serializers.FileField(allow_empty_file=True)


class TurnSerializer(StrictSerializer):
    quarter_turns = serializers.IntegerField(
        min_value=-3, max_value=3, required=False, help_text="Clockwise; 1 if left out."
    )


class MaskSerializer(StrictSerializer):
    mask = serializers.FileField(
        allow_empty_file=True,
        help_text="A PNG or WebP in the picture's shape. Black or see-through parts are erased.",
    )


class SplitSerializer(StrictSerializer):
    boxes = _list_boxes(min_length=1, max_length=MAX_BOXES)


class SameGarmentSerializer(StrictSerializer):
    is_same = serializers.BooleanField()


class PhotoViewSet(viewsets.GenericViewSet[Photo]):
    queryset = Photo.objects.none()
    serializer_class = PictureSerializer
    parser_classes = [JSONParser, parsers.MultiPartParser]

    @extend_schema(parameters=[PictureFilterSerializer])
    def list(self, request: Request) -> Response:
        photos = list_photos(get_closet(request))
        if wanted := read_valid(PictureFilterSerializer, request.query_params.dict()):
            photos = photos.filter(item__uid=wanted["item_id"])
        page = self.get_serializer(self.paginate_queryset(photos), many=True)
        return self.get_paginated_response(page.data)

    @extend_schema(
        request={"multipart/form-data": NewPictureSerializer},
        responses={200: PictureSerializer, 201: PictureSerializer},
    )
    def create(self, request: Request) -> Response:
        """Add another picture of an item. The same file again answers 200."""
        given = read_valid(NewPictureSerializer, request.data)
        (item,) = find_items(get_closet(request), [given["item_id"]], field="item_id")
        photo, is_new = add_photo_to_item(item=item, data=read_upload(given["photo"]))
        return answer_added(self.get_serializer(photo).data, is_new=is_new)

    def retrieve(self, request: Request, id: uuid.UUID) -> Response:
        return self._answer(self._find(id))

    def destroy(self, request: Request, id: uuid.UUID) -> Response:
        """Put the picture in the bin, from which `move/` brings it back."""
        gallery.remove_photo(photo=self._find(id))
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=ChosenItemSerializer)
    @action(detail=True, methods=["post"])
    def move(self, request: Request, id: uuid.UUID) -> Response:
        """Give the picture to an item, even from the bin."""
        closet = get_closet(request)
        photo = Photo.objects.find(closet, id)
        given = read_valid(ChosenItemSerializer, request.data)
        (item,) = find_items(closet, [given["item_id"]], field="item_id")
        return self._answer(gallery.move_photo(photo=photo, item=item))

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cover(self, request: Request, id: uuid.UUID) -> Response:
        """Make this the picture that stands for its item."""
        return self._answer(gallery.choose_cover(photo=self._find(id)))

    @extend_schema(request=TurnSerializer)
    @action(detail=True, methods=["post"])
    def turn(self, request: Request, id: uuid.UUID) -> Response:
        """Turn the picture and its cut-out."""
        photo = self._find(id)
        turns = read_valid(TurnSerializer, request.data).get("quarter_turns", 1)
        return self._answer(retouching.turn_photo(photo=photo, quarter_turns=turns))

    @extend_schema(request={"multipart/form-data": MaskSerializer})
    @action(detail=True, methods=["post"])
    def mask(self, request: Request, id: uuid.UUID) -> Response:
        """Cut the picture out by a mask of your own. No worker replaces it."""
        photo = self._find(id)
        data = read_upload(read_valid(MaskSerializer, request.data)["mask"])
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

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def recut(self, request: Request, id: uuid.UUID) -> Response:
        """Have the automatic cut-out made again, as for a new photo."""
        return self._answer(retouching.cut_again(photo=self._find(id)))

    @extend_schema(responses=inline_serializer("Pieces", {"items": ItemSerializer(many=True)}))
    @action(detail=True)
    def pieces(self, request: Request, id: uuid.UUID) -> Response:
        """Every item that came from the same file, such as the garments of one selfie."""
        photo = self._find(id)
        found = list_items(photo.closet).filter(photos__sha256=photo.sha256).distinct()
        items = describe_items(photo.closet, found.order_by("id"))
        return Response({"items": [write_item(each, request=request) for each in items]})

    @extend_schema(
        request=SplitSerializer,
        responses=inline_serializer("SplitItems", {"items": ItemSerializer(many=True)}),
    )
    @action(detail=True, methods=["post"])
    def split(self, request: Request, id: uuid.UUID) -> Response:
        """Make an item of each box. On a cover, the first item is the photo's own."""
        photo = self._find(id)
        boxes = [Box(*box) for box in read_valid(SplitSerializer, request.data)["boxes"]]
        items = describe_items(photo.closet, split_photo(photo=photo, boxes=boxes))
        return Response({"items": [write_item(each, request=request) for each in items]})

    @extend_schema(request=SameGarmentSerializer, responses=ItemSerializer)
    @action(detail=True, methods=["post"], url_path="same-garment")
    def same_garment(self, request: Request, id: uuid.UUID) -> Response:
        """Say whether the picture shows its `same_as`. Answers the item that then has it."""
        photo = self._find(id)
        given = read_valid(SameGarmentSerializer, request.data)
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
