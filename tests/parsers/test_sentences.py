"""What people type: occasions, questions, reasons and the names of garments."""

from random import Random

from lab.evaluation.closets import VOCABULARY
from styling.engine.past import read_reason
from styling.engine.pieces import read_clues
from styling.engine.purpose import read_occasion
from styling.engine.request import Units
from styling.explain.ask.reading.lexicon import Lexicon
from styling.explain.ask.reading.periods import Calendar
from styling.explain.ask.reading.question import read_question
from tests.days import MONDAY
from tests.parsers.damage import read_each, spoil_texts

OCCASIONS = (
    "job interview at 9, then drinks",
    "not going to the office, just errands",
    "my sister's black-tie wedding",
    "gym before dinner with Sam",
)
QUESTIONS = (
    "what did I wear 3 days ago?",
    "how many navy shirts have I not worn since 14 dec 2025",
    "what should I wear to a wedding on march 3rd if it's -5°C",
    "is 70 degrees too warm for my wool coat",
    "what have I worn in the past 12 months",
)


def test_an_occasion_is_read_alike_in_any_case_and_spacing():
    chance = Random(0)
    texts = spoil_texts(OCCASIONS, count=400)
    readings = read_each(lambda text: read_occasion(text, VOCABULARY), texts)
    for text, reading in readings:
        shouted = "".join(each.upper() if each.isascii() else each for each in text)
        spaced = shouted.replace(" ", " " * chance.randint(1, 3))
        assert read_occasion(f" {spaced} ", VOCABULARY) == reading, text
    assert len({reading and reading.occasion for _, reading in readings}) > 3


def test_any_question_is_read_and_its_period_runs_forwards():
    lexicon, calendar = Lexicon(VOCABULARY, names=["Wool coat"]), Calendar(today=MONDAY)

    def read(text):
        return read_question(text, lexicon=lexicon, calendar=calendar, units=Units.METRIC)

    for text, question in read_each(read, spoil_texts(QUESTIONS, count=600)):
        assert question.period is None or question.period.since <= question.period.until, text


def test_a_reason_and_a_garment_s_name_mean_the_same_among_other_signs():
    texts = ("too formal for today", "it's in the wash", "sleeveless v-neck maxi dress, striped")
    for read in (read_reason, read_clues):
        for text, reading in read_each(read, spoil_texts(texts, count=300)):
            assert read(f"👗 ({text})!") == reading, text
