"""`profile/` and `taste/`: what a person says of themselves, and what Wearly has learnt."""

from dataclasses import asdict
from typing import Any

from django.core.exceptions import ValidationError
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers, status, views
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.access import get_closet
from accounts.models import Profile
from styling.agenda.api.weather import PlaceSerializer, read_place
from styling.agenda.services.weather import list_place_changes
from styling.engine.edge.fields import InvalidRequestError
from styling.engine.edge.requests import read_fit_profile
from styling.engine.request import BodyArea, ComfortNeed, FitProfile, Runs, Units
from styling.today.queries.request import build_request
from styling.today.services import profile as style
from styling.today.services.profile import DRESS_CODES, reset_taste, update_style_profile
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.services.laundry import configure_laundry
from wardrobe.vocabulary.terms import Formality, Occasion, Setting
from wearly_lib.api import fields
from wearly_lib.api.fields import OPTIONAL, OPTIONAL_TEXT
from wearly_lib.api.input import StrictSerializer, read_valid
from wearly_lib.api.routes import answer_whole_list, describe_whole_list

_FIT_FIELDS = tuple(asdict(FitProfile()))
_LAUNDRY_FIELDS = {"tracks_laundry", "wash_day"}
_UNIT_ALIASES = {"c": "metric", "celsius": "metric", "f": "imperial", "fahrenheit": "imperial"}


def _list_words(**options: Any) -> fields.SetField:
    return fields.SetField(
        child=fields.WordField(max_length=60), max_length=60, **OPTIONAL, **options
    )


class PaletteSerializer(StrictSerializer):
    best = _list_words()
    good = _list_words()
    avoid = _list_words()


class CustomSerializer(StrictSerializer):
    name = serializers.CharField(max_length=60, help_text="A situation's, or one of your own.")
    like = serializers.CharField(
        max_length=60, help_text="What one of your own starts from.", **OPTIONAL_TEXT
    )
    phrases = serializers.ListField(
        child=serializers.CharField(max_length=style.MAX_PHRASE_LENGTH),
        max_length=style.MAX_PHRASES,
        required=False,
    )
    wishes = serializers.CharField(
        max_length=style.MAX_WISHES_LENGTH, help_text="Such as “white, no black”.", **OPTIONAL_TEXT
    )

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if "name" not in attrs:
            raise serializers.ValidationError({"name": self.error_messages["required"]})
        return {"like": "", "phrases": [], "wishes": ""} | {k: v for k, v in attrs.items() if v}


class ProfileSerializer(StrictSerializer):
    """Every field is optional, and null returns one to its default."""

    name = serializers.CharField(max_length=100, **OPTIONAL_TEXT)
    skin_tone = serializers.CharField(max_length=60, **OPTIONAL_TEXT)
    palette = PaletteSerializer(help_text="Replaces that of the skin tone.", **OPTIONAL)
    timezone = serializers.CharField(max_length=64, **OPTIONAL)
    place = PlaceSerializer(**OPTIONAL)
    units = fields.TermField(Units, aliases=_UNIT_ALIASES, **OPTIONAL)
    currency = fields.CurrencyField(**OPTIONAL_TEXT)
    workdays = fields.SetField(child=fields.WeekdayField(), max_length=7, **OPTIONAL)
    dress_code = fields.TermField(DRESS_CODES, **OPTIONAL_TEXT)

    body_shape = serializers.CharField(max_length=60, **OPTIONAL_TEXT)
    preferred_fit = serializers.CharField(max_length=20, **OPTIONAL_TEXT)
    modesty_preference = serializers.CharField(
        max_length=20, help_text="moderate or high", **OPTIONAL_TEXT
    )
    comfort_needs = _list_words(help_text=", ".join(ComfortNeed))
    style_goals = _list_words()
    highlight_features = _list_words(help_text=", ".join(BodyArea))
    balance_areas = _list_words()
    runs = fields.TermField(Runs, **OPTIONAL_TEXT)
    cold_indoors = serializers.BooleanField(**OPTIONAL)
    customs = serializers.ListField(
        child=CustomSerializer(), max_length=style.MAX_CUSTOMS, **OPTIONAL
    )

    review_every_photo = serializers.BooleanField(**OPTIONAL)
    shopping_suggestions = serializers.BooleanField(**OPTIONAL)
    tracks_laundry = serializers.BooleanField(**OPTIONAL)
    wash_day = fields.WeekdayField(**OPTIONAL)

    def to_representation(self, instance: Profile) -> dict[str, Any]:
        stored = {
            name: getattr(instance, name) for name in self._declared_fields if name != "place"
        }
        place = {
            "name": instance.place_name or None,
            "latitude": instance.latitude,
            "longitude": instance.longitude,
            "elevation": instance.elevation,
        }
        return {name: None if value == "" else value for name, value in stored.items()} | {
            "place": None if instance.latitude is None else place
        }


class ProfileView(views.APIView):
    serializer_class = ProfileSerializer

    def get(self, request: Request) -> Response:
        return Response(ProfileSerializer(get_closet(request).profile).data)

    def patch(self, request: Request) -> Response:
        changes = read_valid(ProfileSerializer, request.data)
        changes |= _read_fit({name: changes[name] for name in _FIT_FIELDS if name in changes})
        if "place" in changes:
            place = changes.pop("place")
            changes = list_place_changes(place and read_place(place)) | changes
        laundry = {
            name: getattr(Profile(), name) if (value := changes.pop(name)) is None else value
            for name in _LAUNDRY_FIELDS & changes.keys()
        }
        profile = update_style_profile(closet=get_closet(request), changes=changes)
        if laundry:
            configure_laundry(closet=profile.closet, **laundry)
        return Response(ProfileSerializer(profile).data)


class SituationListSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    occasion = fields.TermField(Occasion)
    formality = fields.TermField(Formality)
    setting = fields.TermField(Setting)
    why = serializers.CharField()


class SituationsView(views.APIView):
    @extend_schema(responses=describe_whole_list("Situations", SituationListSerializer))
    def get(self, request: Request) -> Response:
        """Each name can be an event's `type`, or the `name` or `like` of one of `customs`."""
        return answer_whole_list(
            SituationListSerializer(load_vocabulary().situations, many=True).data
        )


class TasteView(views.APIView):
    @extend_schema(
        responses=inline_serializer(
            "Taste", {"sentences": serializers.ListField(child=serializers.CharField())}
        )
    )
    def get(self, request: Request) -> Response:
        closet = get_closet(request)
        return Response(
            {"sentences": build_request(closet, on=closet.profile.today).taste.sentences}
        )

    @extend_schema(responses={204: None})
    def delete(self, request: Request) -> Response:
        """Start learning afresh. Wears stay in the journal."""
        reset_taste(closet=get_closet(request))
        return Response(status=status.HTTP_204_NO_CONTENT)


def _read_fit(sent: dict[str, Any]) -> dict[str, Any]:
    """The same words mean the same here as in a request's `fit_profile`."""
    try:
        fit = asdict(read_fit_profile(sent))
    except InvalidRequestError as error:
        raise ValidationError({error.field.removeprefix("fit_profile."): error.problem}) from error
    return {name: list(fit[name]) if isinstance(fit[name], tuple) else fit[name] for name in sent}
