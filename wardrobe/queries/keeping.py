"""Where a closet's pieces are kept."""

from django.db.models import Count

from accounts.models import Closet
from wardrobe.models import Item
from wardrobe.vocabulary.terms import Availability

MOST_PLACES_OFFERED = 12


def list_usual_places(closet: Closet) -> list[str]:
    """The fullest first."""
    owned = Item.objects.of(closet).kept().exclude(availability=Availability.RETIRED)
    places = owned.exclude(place="").values("place").annotate(held=Count("pk"))
    return [row["place"] for row in places.order_by("-held", "place")[:MOST_PLACES_OFFERED]]
