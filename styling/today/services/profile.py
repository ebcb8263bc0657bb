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
from wardrobe.vocabulary.terms import Formality, fold

PALETTE_PARTS = ("best", "good", "avoid")
MAX_CUSTOMS = 100
MAX_PHRASES = 30
MAX_PHRASE_LENGTH = 100
MAX_WISHES_LENGTH = 500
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
    if "customs" in values:
        values["customs"] = _check_customs(values["customs"], vocabulary=vocabulary)
    return update_profile(closet=closet, changes=values)


def keep_custom(*, closet: Closet, custom: Mapping[str, Any], adding: bool = False) -> None:
    """It replaces the one of its name, or with `adding` joins its words to that one's."""
    with closet.lock():
        customs = Profile.objects.values_list("customs", flat=True).get(closet=closet)
        others = [each for each in customs if fold(each["name"]) != fold(custom["name"])]
        for former in (each for each in customs if adding and each not in others):
            wishes = dict.fromkeys(filter(None, (former["wishes"], custom.get("wishes"))))
            phrases = [*former["phrases"], *custom.get("phrases", ())]
            custom = {**former, "phrases": phrases, "wishes": ", ".join(wishes)}
        update_style_profile(closet=closet, changes={"customs": [*others, custom]})


def _check_customs(
    customs: Sequence[Mapping[str, Any]], *, vocabulary: Vocabulary
) -> list[dict[str, Any]]:
    """One that changes nothing about a shipped situation is dropped."""
    checked: dict[str, dict[str, Any]] = {}
    for custom in customs:
        name, like = " ".join(custom["name"].split()), custom.get("like") or ""
        shipped, base = vocabulary.find_situation(name), vocabulary.find_situation(like)
        phrases = list(dict.fromkeys(each for each in custom.get("phrases") or () if fold(each)))
        wishes = custom.get("wishes") or ""
        if not fold(name) or not (shipped or base):
            problem = _("“%s” is no situation that Wearly knows, so say which one it is like.")
            raise ValidationError({"customs": problem % name})
        if len(phrases) > MAX_PHRASES or len(wishes) > MAX_WISHES_LENGTH:
            problem = _("A custom can have %(phrases)d phrases and %(length)d characters at most.")
            limits = {"phrases": MAX_PHRASES, "length": MAX_WISHES_LENGTH}
            raise ValidationError({"customs": problem % limits})
        if phrases or wishes or not shipped:
            checked[fold(name)] = {
                "name": shipped.name if shipped else name,
                "like": base.name if base and not shipped else "",
                "phrases": phrases,
                "wishes": wishes,
            }
    if len(checked) > MAX_CUSTOMS:
        raise ValidationError({"customs": _("You can have %d customs at most.") % MAX_CUSTOMS})
    return list(checked.values())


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
