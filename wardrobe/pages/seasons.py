"""The seasons as the pages name them. The API's word for autumn is `fall`."""

from django.utils.translation import gettext_lazy as _

from wardrobe.vocabulary.terms import Season

SEASON_CHOICES = [
    (Season.SPRING.value, _("Spring")),
    (Season.SUMMER.value, _("Summer")),
    (Season.FALL.value, _("Autumn")),
    (Season.WINTER.value, _("Winter")),
    (Season.ALL.value, _("All year")),
]
