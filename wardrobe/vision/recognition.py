"""Says what a garment is, and which parts of that a person should confirm."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np

from wardrobe.vision.arrays import Floats
from wardrobe.vision.backbone import WIDTH, Features
from wardrobe.vision.captions import Captions, is_untaught
from wardrobe.vision.color import SIGNATURE_SIZE
from wardrobe.vision.cutting.shapes import tidy
from wardrobe.vision.findings import ATTRIBUTES, Attribute, Example, Field, Guess, ReviewReason
from wardrobe.vision.heads import load_head
from wardrobe.vocabulary.lookup import Kind, Vocabulary
from wardrobe.vocabulary.terms import ItemType, Slot

_SLEEVED_SLOTS = frozenset({Slot.UPPER, Slot.MID_LAYER, Slot.JACKET, Slot.COAT, Slot.ONE_PIECE})
# Every other kind that has a hem comes with its length.
_HEMMED_KINDS = frozenset({"dress", "sundress", "evening dress", "skirt", "shorts"})


def list_fields(kind: Kind) -> list[Field]:
    """Those of the fitted heads that apply to this kind."""
    applies = {
        Field.PATTERN: True,
        Field.SLEEVE: kind.slot in _SLEEVED_SLOTS,
        Field.NECKLINE: kind.slot in _SLEEVED_SLOTS and kind.type != ItemType.OUTERWEAR,
        Field.HEM: kind.name in _HEMMED_KINDS,
        Field.STYLE: True,
        Field.FORMALITY: True,
    }
    return [name for name, does in applies.items() if does and not is_untaught(kind)]


def guess_attributes(nearness: Floats, *, kind: Kind, heads: Path) -> dict[Field, Attribute]:
    attributes = {}
    for name in list_fields(kind):
        chances = load_head(name, heads).predict(nearness)
        best = max(chances, key=chances.__getitem__)
        attributes[name] = Attribute(value=ATTRIBUTES[name](best), probability=chances[best])
    return attributes


_FAINT = 1e-3
_SILHOUETTE_SIDE = 12


@dataclass(frozen=True, kw_only=True, eq=False)
class Description:
    gist: Floats  # the last class token, and the last layer's mean over the garment
    parts: Floats  # the last two layers' means over its top, middle, hem, sides and centre line
    silhouette: Floats  # its mask as a thumbnail
    proportions: Floats  # how tall it is for its width, measured two ways

    @property
    def blocks(self) -> tuple[Floats, ...]:
        return (self.gist, self.parts, self.silhouette, self.proportions)

    @property
    def look(self) -> Floats:
        """A unit vector that lies close to those of like things."""
        return scale_to_unit(scale_to_unit(self.gist.reshape(-1, WIDTH)).ravel())


def describe_garment(features: Features, *, likelihood: Floats) -> Description:
    """A mean over the whole garment forgets where things are, and a dress is a top with a hem."""
    weights = _weigh_patches(features, likelihood=likelihood)
    late = features.patches.reshape(len(weights), -1)[:, -2 * WIDTH :]
    places = np.indices(features.patches.shape[:2], np.float32).reshape(2, -1)
    places -= (places @ weights)[:, None]
    spreads = np.sqrt(places**2 @ weights) + _FAINT
    down, across = places / spreads[:, None]
    parts = weights * np.array(
        [
            *(np.exp(-((down - level) ** 2) / 0.6) for level in (-1.3, 0, 1.3)),
            (1 - np.exp(-(across**2) / 2)) ** 2,
            np.exp(-(across**2) / 0.2),
        ]
    )
    x, y, width, height = cv2.boundingRect(tidy(likelihood > 0.5).astype(np.uint8))
    outline = likelihood[y : y + height + 1, x : x + width + 1]
    size = (_SILHOUETTE_SIDE, _SILHOUETTE_SIDE)
    return Description(
        gist=np.concatenate([features.summary, weights @ late[:, WIDTH:]]),
        parts=(parts / (parts.sum(axis=1, keepdims=True) + _FAINT**3) @ late).ravel(),
        silhouette=cv2.resize(outline, size, interpolation=cv2.INTER_AREA).ravel(),
        proportions=np.log([spreads[0] / spreads[1], (height + 1) / (width + 1)], dtype=np.float32),
    )


def describe_cloth(features: Features, *, likelihood: Floats) -> Floats:
    """Every tapped layer's mean over the garment: the early ones tell denim from grey marl."""
    weights = _weigh_patches(features, likelihood=likelihood)
    cloth: Floats = weights @ features.patches.reshape(len(weights), -1)
    return cloth


def scale_to_unit(vectors: Floats) -> Floats:
    unit: Floats = vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
    return unit


def _weigh_patches(features: Features, *, likelihood: Floats) -> Floats:
    rows, columns, _ = features.patches.shape
    shares = cv2.resize(likelihood, (columns, rows), interpolation=cv2.INTER_AREA).ravel() + _FAINT
    weights: Floats = shares / shares.sum()
    return weights


_COLOR_SHARE = 0.35
_NUMBER = np.dtype("<f2")


def pack_embedding(*, point: Floats, signature: Floats) -> bytes:
    """Both are unit vectors, and so is the whole."""
    parts = [point * np.sqrt(1 - _COLOR_SHARE), signature * np.sqrt(_COLOR_SHARE)]
    return np.concatenate(parts).astype(_NUMBER).tobytes()


def unpack_point(embedding: bytes, *, size: int) -> Floats | None:
    """The part that says what a thing is, whatever its colour. None if it has no such part."""
    if len(embedding) < size * _NUMBER.itemsize:
        return None
    return scale_to_unit(np.frombuffer(embedding, _NUMBER, size).astype(np.float32))


def split_embedding(embedding: bytes) -> tuple[Floats, Floats] | None:
    """Its point and its colours' signature, as unit vectors. None if it is no embedding."""
    values = np.frombuffer(embedding, _NUMBER).astype(np.float32)
    size = len(load_head("space").layers[-1][1])
    if len(values) != size + SIGNATURE_SIZE:
        return None
    return scale_to_unit(values[:size]), scale_to_unit(values[size:])


# An example this alike has as much say as the heads; each step less alike divides its say by e.
EVEN_LIKENESS = 0.7
_STEP = 0.06


def weigh_examples(
    point: Floats, *, examples: Sequence[Example], vocabulary: Vocabulary
) -> dict[Kind, float]:
    """The say of each kind, where the heads' is 1: that of its most alike example."""
    says: dict[Kind, float] = {}
    for example in examples:
        kind = vocabulary.find_kind(example.kind)
        other = unpack_point(example.embedding, size=len(point))
        if kind and other is not None:
            say = float(np.exp((point @ other - EVEN_LIKENESS) / _STEP))
            says[kind] = max(say, says.get(kind, 0.0))
    return says


def predict_kinds(nearness: Floats, *, heads: Path, vocabulary: Vocabulary) -> dict[Kind, float]:
    """One head decides between types, and the other shares each type out among its kinds.

    A type whose kinds staff have all removed is left out, and its share counts as doubt.
    """
    types = load_head(Field.TYPE, heads).predict(nearness)
    kinds = {
        kind: chance
        for name, chance in load_head(Field.KIND, heads).predict(nearness).items()
        if (kind := vocabulary.find_kind(name))
    }
    totals = sum_by_type(_list_guesses(kinds))
    return {
        kind: types.get(kind.type, 0.0) * chance / totals[kind.type]
        for kind, chance in kinds.items()
    }


def rank_kinds(chances: Mapping[Kind, float], *, says: Mapping[Kind, float]) -> list[Guess]:
    """Blend the heads with a person's examples. First is the likeliest type's likeliest kind."""
    total = 1 + sum(says.values())
    guesses = _list_guesses(
        {kind: (chances.get(kind, 0) + says.get(kind, 0)) / total for kind in {**chances, **says}}
    )
    guesses.sort(key=lambda guess: -guess.probability)
    by_type = sum_by_type(guesses)
    best = max(guesses, key=lambda guess: by_type[guess.type], default=None)
    return sorted(guesses, key=lambda guess: guess is not best)


def sum_by_type(guesses: Iterable[Guess]) -> dict[ItemType, float]:
    """Shirt or blouse, it is surely a top."""
    totals: defaultdict[ItemType, float] = defaultdict(float)
    for guess in guesses:
        totals[guess.type] += guess.probability
    return totals


def _list_guesses(chances: Mapping[Kind, float]) -> list[Guess]:
    return [Guess(kind=k.name, type=k.type, probability=chance) for k, chance in chances.items()]


_FALL_OFF = 1.5
# SigLIP is much the better at kinds, and the backbone adds the shape that tells a dress from a top.
_MEANING_SAY = 0.7


def place_garment(description: Description) -> Floats:
    return scale_to_unit(load_head("space").score(np.concatenate(description.blocks)))


def place_meaning(meanings: Floats) -> Floats:
    """A second space, never stored, so that embeddings are the same with SigLIP and without."""
    return scale_to_unit(load_head("siglip/space").score(meanings))


def measure_nearness(points: Floats, *, meaning_points: Floats | None = None) -> Floats:
    """A Gaussian kernel against every fitted photo. Each field's head is linear in these."""
    likeness = load_head("anchors").score(points)
    if meaning_points is not None:
        likeness += _MEANING_SAY * (load_head("siglip/anchors").score(meaning_points) - likeness)
    nearness: Floats = np.exp(_FALL_OFF * (likeness - 1))
    return nearness


MAX_GUESSES = 5
# Set by `lab.training.cross_validate`. Without SigLIP the heads are less sure, right or wrong.
MIN_TYPE_CONFIDENCE, MIN_TYPE_CONFIDENCE_WITHOUT_SIGLIP = 0.95, 0.88
# A wrong type spoils outfits, and a wrong kind or style only nudges them, so this bar is lower.
MIN_FIELD_CONFIDENCE = 0.6
# A low neckline or a mini hem keeps a piece from whole days, so those need more.
_BARS = {Field.NECKLINE: 0.75, Field.HEM: 0.75}
# Without SigLIP no head names these, and yet one may be all that a worn piece can be.
_PLAINEST, _LEAST_CHANCE = frozenset({"bag", "scarf", "belt", "tights"}), 1e-6


@dataclass(frozen=True, kw_only=True, eq=False)
class Recognition:
    point: Floats
    guesses: tuple[Guess, ...] = ()
    type_confidence: float = 0.0
    type_bar: float = MIN_TYPE_CONFIDENCE
    attributes: Mapping[Field, Attribute] = field(default_factory=dict)
    is_familiar: bool = True

    @property
    def review_reasons(self) -> tuple[ReviewReason, ...]:
        reasons = {
            ReviewReason.UNSURE_TYPE: self.type_confidence < self.type_bar,
            ReviewReason.UNFAMILIAR: not self.is_familiar,
        }
        return tuple(reason for reason, applies in reasons.items() if applies)

    @property
    def doubtful_fields(self) -> tuple[Field, ...]:
        if not (self.guesses and self.is_familiar):
            return (Field.TYPE, Field.KIND)
        doubts = {
            Field.TYPE: self.type_confidence < self.type_bar,
            Field.KIND: self.guesses[0].probability < MIN_FIELD_CONFIDENCE,
        }
        for name, attribute in self.attributes.items():
            doubts[name] = attribute.probability < _BARS.get(name, MIN_FIELD_CONFIDENCE)
        return tuple(name for name, applies in doubts.items() if applies)


def classify(
    description: Description,
    *,
    meaning: Floats | None,
    heads: Path,
    vocabulary: Vocabulary,
    examples: Sequence[Example] = (),
    odds: Mapping[Kind, float] | None = None,
) -> Recognition:
    """`odds` are what is known beforehand, as of a worn garment. A kind without any is out."""
    point, captions = place_garment(description), None
    if meaning is None:
        nearness = measure_nearness(point)
    else:
        nearness = measure_nearness(point, meaning_points=place_meaning(meaning))
        heads, captions = heads / "siglip", Captions(meaning, vocabulary=vocabulary)
    chances = predict_kinds(nearness, heads=heads, vocabulary=vocabulary)
    chances = captions.refine(chances) if captions else chances
    says = weigh_examples(point, examples=examples, vocabulary=vocabulary)
    if odds is not None:
        chances = _allow_for(odds, chances=chances)
        says = {kind: say for kind, say in says.items() if odds.get(kind)}
    guesses = rank_kinds(chances, says=says)
    if not (guesses and (kind := vocabulary.find_kind(guesses[0].kind))):
        return Recognition(point=point)
    is_known = odds is not None or (
        (is_untaught(kind) or looks_familiar(description.look))
        and (captions is None or captions.is_clothing)
    )
    attributes = guess_attributes(nearness, kind=kind, heads=heads)
    attributes |= captions.spot_attributes(kind) if captions else {}
    return Recognition(
        point=point,
        guesses=tuple(guesses[:MAX_GUESSES]),
        type_confidence=min(sum_by_type(guesses)[guesses[0].type], 1.0),
        type_bar=MIN_TYPE_CONFIDENCE_WITHOUT_SIGLIP if meaning is None else MIN_TYPE_CONFIDENCE,
        attributes=attributes if is_known else {},
        is_familiar=is_known or max(says.values(), default=0) >= 1,
    )


def _allow_for(odds: Mapping[Kind, float], *, chances: Mapping[Kind, float]) -> dict[Kind, float]:
    by_name = {kind.name: each for kind, each in odds.items()}
    least = {kind: _LEAST_CHANCE for kind in odds if kind.name in _PLAINEST}
    weighed = {
        kind: each * by_name.get(kind.name, 0) for kind, each in {**least, **chances}.items()
    }
    total = sum(weighed.values())
    return {kind: each / total for kind, each in weighed.items() if each}


def looks_familiar(look: Floats) -> bool:
    """The heads are confident even about a dog, so also ask for likeness to a known garment."""
    return bool(load_head("familiar").score(look).max() > 0)
