"""Measures the real pipeline on photos of people that were kept out of fitting.

python -m lab.training.worn.evaluate WORN_DIR GARMENTS_DIR [--sheet FILE]
"""

import csv
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from lab.training import dataset
from lab.training.figures import format_share
from lab.training.worn.dataset import CREDIT, Split, WornPhoto, list_parts, list_worn
from lab.training.worn.fit_match import CLOSET_SIZE, open_namer, recall_garment
from lab.training.worn.selfies import compose_selfie
from lab.training.worn.views import Framing, draw_view, select_parts
from wardrobe.vision.arrays import Flags, Pixels
from wardrobe.vision.cutting.shapes import measure_overlap
from wardrobe.vision.findings import Piece, Reading
from wardrobe.vision.pictures.renditions import crop_cutout
from wardrobe.vision.pipeline import read_photo
from wardrobe.vision.wearer.choosing import find_part
from wardrobe.vision.wearer.matching import SURE_MATCH, Look, rate_matches
from wardrobe.vision.wearer.parsing import Part
from wardrobe.vision.wearer.reading import study_pieces
from wardrobe.vocabulary.terms import ItemType

_LABELS = dataset.MODEL_LABELS.with_name("worn.csv")
_MIN_SHARE, _MIN_OVERLAP = 0.005, 0.5
_TYPES = defaultdict(
    lambda: ItemType.ACCESSORY,
    {part: ItemType[part.name] for part in Part if part.name in ItemType.__members__}
    | {Part.MID_LAYER: ItemType.TOP},
)
_SHEET_COLUMNS, _SHEET_PIECES, _TILE = 10, 50, (180, 240)

# The model's labels of one photo's pieces, by the data set's label.
_Rows = Mapping[str, Mapping[str, str]]


@dataclass(frozen=True, kw_only=True, eq=False)
class Outcome:
    photo: WornPhoto
    values: Pixels
    pieces: Mapping[Piece, Flags]

    def find(self, value: int) -> Piece | None:
        """The piece whose mask overlaps this label's by half."""
        pieces, truth = self.pieces, self.values == value
        return next((e for e in pieces if measure_overlap(pieces[e], truth) >= _MIN_OVERLAP), None)


def read(pixels: Pixels, *, closely: bool = False) -> Reading:
    file, namer = BytesIO(), open_namer()
    Image.fromarray(pixels).save(file, "PNG", compress_level=0)
    reading = read_photo(file.getvalue(), models=namer.models, vocabulary=namer.vocabulary)
    return study_pieces(reading, namer=namer) if closely and reading.worn_as else reading


def undress(photo: WornPhoto, *, closely: bool) -> Outcome:
    pixels, values = photo.load()
    pieces = read(pixels, closely=closely).pieces
    masks = {each: np.asarray(each.mask.resize(values.shape[::-1])) > 127 for each in pieces}
    return Outcome(photo=photo, values=values, pieces=masks)


def report_masks(outcomes: Sequence[Outcome]) -> Iterator[str]:
    """A suit counts as found by its jacket or its trousers, and a vest as a top or outerwear."""
    found, left, body, junk = defaultdict(list), 0, 0, []
    for each in outcomes:
        for value in np.flatnonzero(
            np.bincount(each.values.ravel()) > _MIN_SHARE * each.values.size
        ):
            parts, piece = list_parts(each.photo.labels[value]), each.find(int(value))
            if parts[0] > Part.TRINKET:
                types = [_TYPES[part] for part in parts]
                found[parts[0]].append(bool(piece and piece.guess and piece.guess.type in types))
        bare = select_parts(each.values, Part.SKIN, Part.HAIR, photo=each.photo)
        body += bare.sum()
        left += (bare & np.logical_or.reduce(list(each.pieces.values()))).sum()
        junk += [(bare | (each.values == 0))[mask].mean() > 0.5 for mask in each.pieces.values()]
    yield format_share("Found, with the right type", (e for group in found.values() for e in group))
    yield from (format_share(f"  {part.name.lower()}", found[part]) for part in sorted(found))
    yield f"{'Skin and hair left in cut-outs':<42}{left / body:7.1%}"
    yield format_share("Offered, and mostly no garment", junk)


def report_names(outcomes: Sequence[Outcome], *, labels: Mapping[str, _Rows]) -> Iterator[str]:
    pairs = [
        (piece, row)
        for each in outcomes
        for label, row in labels[each.photo.path.name].items()
        if (piece := each.find(each.photo.labels.index(label)))
    ]
    yield format_share("Kind", (bool(e.guess and e.guess.kind == row["kind"]) for e, row in pairs))
    heels = (e.guess for e, row in pairs if row["kind"] == "heels")
    yield format_share("  heels", (bool(guess and guess.kind == "heels") for guess in heels))
    hems = [(piece.hem, row["hem"]) for piece, row in pairs if row["hem"] and piece.hem]
    yield format_share("Hem", (seen.value == hem for seen, hem in hems if seen))
    colored = [(e.colors[0].basic, row["colors"].split()) for e, row in pairs if row["colors"]]
    yield format_share("Main colour, any accepted name", (seen in names for seen, names in colored))


def report_shops(photos: Sequence[WornPhoto], *, labels: Mapping[str, _Rows]) -> Iterator[str]:
    """Each person stands on white, framed round their largest top or dress, and their bottoms."""
    chance, vocabulary, judged = np.random.default_rng(0), open_namer().vocabulary, []
    wanted = {
        Framing.UPPER: (Part.TOP, Part.MID_LAYER, Part.OUTERWEAR, Part.DRESS),
        Framing.LOWER: (Part.BOTTOM,),
    }
    for photo in photos:
        areas = np.bincount(photo.load()[1].ravel(), minlength=len(photo.labels))
        rows = sorted(
            labels[photo.path.name].values(),
            key=lambda row: -areas[photo.labels.index(row["label"])],
        )
        for framing, parts in wanted.items():
            row = next((e for e in rows if list_parts(e["label"])[0] in parts), None)
            kind = row and vocabulary.find_kind(row["kind"])
            # Left out where the two labels differ about what sort of thing it is, and for suits.
            if row and kind and find_part(kind) in parts and areas[photo.labels.index("suit")] == 0:
                view = draw_view(
                    photo, framing=framing, in_studio=True, is_close=False, chance=chance
                )
                seen = read(view.pixels)
                has_color = bool(seen.colors) and seen.colors[0].basic in row["colors"]
                judged.append((seen.guesses[0].type == kind.type, not seen.needs_review, has_color))
    yield format_share("Composed shop pictures: type", (each[0] for each in judged))
    yield format_share("  accepted unasked", (each[1] for each in judged))
    yield format_share("  right when accepted", (each[0] for each in judged if each[1]))
    yield format_share("  main colour", (each[2] for each in judged))


def report_selfies(people: Sequence[WornPhoto], photos: Sequence[dataset.Photo]) -> Iterator[str]:
    """A garment that no piece overlaps counts as missed. Nothing is known of the day."""
    chance, looks = np.random.default_rng(0), {photo: recall_garment(photo) for photo in photos}
    first, marked, mistaken = [], [], []
    for person in people:
        closet = [photos[n] for n in chance.choice(len(photos), CLOSET_SIZE, replace=False)]
        selfie = compose_selfie(person, closet=closet, chance=chance)
        pieces = read(selfie.pixels, closely=True).pieces if selfie.worn else ()
        for garment, (_, region) in selfie.worn.items():
            overlaps = {e: measure_overlap(np.asarray(e.mask) > 127, region) for e in pieces}
            piece = max(
                (e for e in pieces if overlaps[e] > 0.25), key=overlaps.__getitem__, default=None
            )
            odds = rate_matches(_as_look(piece), ((e, looks[e]) for e in closet)) if piece else {}
            first.append(max(odds, key=odds.__getitem__, default=None) == garment)
            marked.append(first[-1] and odds[garment] >= SURE_MATCH)
            mistaken.append(any(odds[each] >= SURE_MATCH for each in odds if each != garment))
    yield format_share(f"Composed selfies: first of {CLOSET_SIZE}", first)
    yield format_share("  marked as owned", marked)
    yield format_share("  taken for another if it is not owned", mistaken)


def draw_sheet(outcomes: Sequence[Outcome]) -> Image.Image:
    """The first cut-outs that would be ticked, on the ground of a flat-lay."""
    cutouts = [
        crop_cutout(Image.fromarray(each.photo.load()[0]), mask=piece.mask)
        for each in outcomes
        for piece in each.pieces
        if not piece.is_partly_hidden
    ]
    width, height = _TILE
    size = (width * _SHEET_COLUMNS, height * _SHEET_PIECES // _SHEET_COLUMNS)
    sheet = Image.new("RGB", size, "#efe9df")
    for number, cutout in enumerate(cutouts[:_SHEET_PIECES]):
        tile = ImageOps.contain(cutout, (width - 8, height - 8))
        row, column = divmod(number, _SHEET_COLUMNS)
        sheet.paste(tile, (column * width, row * height), tile)
    return sheet


def _as_look(piece: Piece) -> Look:
    kind = open_namer().vocabulary.find_kind(piece.guess.kind if piece.guess else "")
    if kind is None:
        raise LookupError("This piece has no kind.")
    return Look.of(
        kind=kind,
        colors=list(map(asdict, piece.colors)),
        embedding=piece.embedding,
        meaning=piece.meaning,
    )


def read_labels() -> Mapping[str, _Rows]:
    labels: dict[str, dict[str, Mapping[str, str]]] = defaultdict(dict)
    with _LABELS.open(newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            labels[row["photo"]][row["label"]] = row
    return labels


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("worn", type=Path)
    parser.add_argument("garments", type=Path)
    parser.add_argument("--sheet", type=Path, help="draw 50 cut-outs here")
    arguments = parser.parse_args()
    photos, labels = list_worn(arguments.worn, Split.HELD_OUT), read_labels()
    outcomes = [undress(photo, closely=True) for photo in photos]
    if arguments.sheet:
        draw_sheet(outcomes).save(arguments.sheet)
    for section in (
        report_masks(outcomes),
        report_names(outcomes, labels=labels),
        report_shops(photos, labels=labels),
        report_selfies(photos, dataset.list_photos(arguments.garments, Split.HELD_OUT)),
    ):
        print("", *section, sep="\n", flush=True)
    print(f"\n{CREDIT}\n{dataset.CREDIT}\nKinds and colours are model-labelled.")


if __name__ == "__main__":
    main()
