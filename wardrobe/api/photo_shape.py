"""A photo as JSON, and the requests that change one."""

from typing import Any

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from wardrobe.models import Photo, PhotoStatus, Rendition
from wardrobe.queries.pictures import sign_picture
from wardrobe.queries.review import find_offered_twin
from wardrobe.services.splitting import MAX_BOXES
from wardrobe.vision.findings import Field, ReviewReason
from wardrobe.vision.pictures import MAX_SIDE
from wardrobe.vocabulary.terms import ItemType
from wearly_lib.api.fields import (
    TermField,
    TextOrNullField,
)
from wearly_lib.api.input import StrictSerializer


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
        PhotoStatus.values, help_text="It also waits while a refinement is owed."
    )
    error = TextOrNullField()
    width = serializers.IntegerField()
    height = serializers.IntegerField()
    image_url = RenditionField(Rendition.PICTURE)
    processed_image_url = RenditionField(Rendition.CUTOUT)
    thumbnail_url = RenditionField(Rendition.THUMBNAIL)
    mask_url = RenditionField(Rendition.MASK)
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
