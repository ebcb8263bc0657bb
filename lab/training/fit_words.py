"""Reads the words by which a search finds pictures.

python -m lab.training.fit_words PHOTOS_DIR
"""

from argparse import ArgumentParser
from pathlib import Path

import numpy as np

from lab.training.captions import embed_captions
from lab.training.dataset import Part, list_photos
from lab.training.features import load_meaning
from lab.training.saving import save_head
from lab.training.subjects import describe_kind
from wardrobe.vision.arrays import Floats
from wardrobe.vision.heads import Head
from wardrobe.vision.recognition import scale_to_unit
from wardrobe.vocabulary.lookup import load_shipped_vocabulary
from wardrobe.vocabulary.search import stem

# For each way of putting it, the words that are put so.
_WORDS = {
    "{} clothing": """
        floral flowery striped stripy checked checkered plaid tartan gingham dotted spotty plain
        patterned printed graphic paisley camo camouflage leopard zebra snakeskin geometric abstract
        argyle houndstooth herringbone tropical hawaiian ethnic aztec nordic christmas halloween
        marble ombre rainbow colorful colourful multicolor neon pastel bright dark light pale faded
        washed shiny sparkly glitter metallic denim leather suede lace lacy velvet corduroy cord
        silk satin chiffon linen cotton wool woolly knit knitted ribbed crochet mesh sheer tulle
        tweed flannel fur furry fluffy fuzzy quilted padded puffy straw canvas rubber patent
        nylon jersey
        embroidered beaded studded pleated ruffled frilly tiered fringed ripped torn frayed
        distressed hooded collared belted sleeveless strapless strappy backless cropped oversized
        baggy loose skinny slim fitted tight flared wide long short mini midi maxi wrap cargo biker
        bomber varsity military safari sailor utility pencil skater ankle platform wedge pointy
        chunky flat heeled open summer winter warm beach party evening wedding office formal smart
        sport sporty gym running football soccer basketball hiking ski swim yoga rain vintage boho
        kid baby girl boy men women school cute heather marl
    """,
    "clothing with {}": """
        flowers roses daisies sunflowers leaves palms trees stripes checks dots spots stars hearts
        circles squares triangles diamonds zigzags waves lines text writing letters words numbers
        buttons pockets zips zippers straps ruffles frills pleats bows ribbons laces buckles studs
        sequins beads pearls rhinestones tassels pompoms patches embroidery holes cuffs sleeves
        velcro animals cats dogs birds butterflies fish horses dinosaurs cars boats anchors planes
        rockets planets skulls snowflakes reindeer feathers fruit cherries pineapples strawberries
        lemons cartoons ears eyes
    """,
    "clothing with a {}": """
        hood collar belt drawstring logo print picture slogan brim bobble crest badge slit peplum
        heel face photo map flag city bike guitar moon sun crown ball bear bunny rabbit fox owl lion
        tiger wolf elephant monkey mouse panda penguin shark unicorn dragon eagle deer flamingo
        monster robot superhero princess truck train ship mountain skeleton woman man
    """,
}
_PHRASES = {
    "polka": "clothing with polka dots",
    "dye": "tie dye clothing",
    "v": "a v neck top",
    "shoulder": "an off the shoulder top",
    "slip": "slip on shoes",
    "tall": "knee high boots",
}


def list_subjects() -> dict[str, str]:
    vocabulary, subjects = load_shipped_vocabulary(), dict(_PHRASES)
    for form, words in _WORDS.items():
        subjects |= {stem(word): form.format(word) for word in words.split()}
    subjects |= {f"kind:{e.name}": describe_kind(e)[0] for e in vocabulary.kinds}
    return subjects | {f"color:{e.name}": f"a {e.name} garment" for e in vocabulary.colors}


def write_words(meanings: Floats) -> Head:
    """Each is taken less what all such captions share, and scaled to these photos' spread."""
    subjects = list_subjects()
    captions = embed_captions(list(subjects.values()))
    directions = scale_to_unit(captions - captions.mean(axis=0)).T
    weights = directions / (meanings @ directions).std(axis=0)
    return Head(layers=((weights, -(meanings @ weights).mean(axis=0)),), labels=tuple(subjects))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path)
    photos = list_photos(parser.parse_args().photos, Part.TUNE)
    save_head(write_words(np.array(list(map(load_meaning, photos)))), name="siglip/words")


if __name__ == "__main__":
    main()
