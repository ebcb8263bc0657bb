"""Changes the style profile, checking the words that only the vocabulary knows."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Closet, Profile
from accounts.services.profile import update_profile
from wardrobe.queries.vocabulary import load_vocabulary
from wardrobe.vocabulary.lookup import Vocabulary
from wardrobe.vocabulary.terms import Formality

PALETTE_PARTS = ("best", "good", "avoid")
DRESS_CODES = (Formality.CASUAL, Formality.SMART_CASUAL, Formality.BUSINESS, Formality.FORMAL)


def update_style_profile(*, closet: Closet, changes: Mapping[str, Any]) -> Profile:
    """A null value returns its field to the default."""
    vocabulary = load_vocabulary()
    values = {
        name: Profile._meta.get_field(name).get_default() if value is None else value  # type: ignore[union-attr]
        for name, value in changes.items()
    }
    # One that staff have since switched off may stay, so that a profile can be sent back.
    if values.get("skin_tone", "") not in ("", closet.profile.skin_tone):
        values["skin_tone"] = _check_skin_tone(values["skin_tone"], vocabulary=vocabulary)
    if "palette" in values:
        values["palette"] = _check_palette(values["palette"] or {}, vocabulary=vocabulary)
    return update_profile(closet=closet, changes=values)


def reset_taste(*, closet: Closet) -> None:
    update_profile(closet=closet, changes={"taste_since": timezone.now()})


def _check_skin_tone(name: str, *, vocabulary: Vocabulary) -> str:
    if palette := vocabulary.find_palette(name):
        return palette.name
    names = ", ".join(each.name for each in vocabulary.palettes)
    raise ValidationError({"skin_tone": _("Use one of: %s.") % names})


def _check_palette(
    parts: Mapping[str, Sequence[str]], *, vocabulary: Vocabulary
) -> dict[str, list[str]] | None:
    palette = {part: list(parts.get(part) or ()) for part in PALETTE_PARTS}
    names = [name for colors in palette.values() for name in colors]
    if unknown := [name for name in names if not vocabulary.find_color(name)]:
        raise ValidationError({"palette": _("Wearly does not know the colour “%s”.") % unknown[0]})
    return palette if names else None
