"""What people type: occasions, questions, reasons and the names of garments."""

from random import Random

from lab.evaluation.closets import VOCABULARY, name_piece
from styling.engine import Request, build_piece, suggest
from styling.engine.past import read_reason
from styling.engine.reading import read_situation
from styling.engine.request import Units
from styling.explain.ask.reading.lexicon import Lexicon
from styling.explain.ask.reading.periods import Calendar
from styling.explain.ask.reading.question import read_question
from tests.days import MONDAY
from tests.parsers.damage import read_each, spoil_texts
from wardrobe.vocabulary.terms import ItemType

OCCASIONS = (
    "job interview at 9, then drinks",
    "not going to the office, just errands",
    "my sister's black-tie wedding",
    "gym before dinner with Sam",
)
WISHES = (
    "a wedding, no heels, I've sprained my ankle",
    "office, something colourful but not my red shirt",
    "funeral; I want to wear navy trousers (jeans are fine)",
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
    readings = read_each(lambda text: read_situation(text, VOCABULARY), texts)
    for text, reading in readings:
        shouted = "".join(each.upper() if each.isascii() else each for each in text)
        spaced = shouted.replace(" ", " " * chance.randint(1, 3))
        assert read_situation(f" {spaced} ", VOCABULARY) == reading, text
    assert len({reading and reading.occasion for _, reading in readings}) > 3


def test_any_sentence_gets_an_outfit_or_a_sentence_that_says_why_not():
    closet = tuple(map(name_piece, ("Red shirt", "Navy trousers", "Gold heels", "Tan flats")))

    def answer(text):
        request = Request(vocabulary=VOCABULARY, closet=closet, date=MONDAY, everyday_request=text)
        return suggest(request)

    results = [result for _, result in read_each(answer, spoil_texts(WISHES, count=200))]
    assert all(
        result.summary and bool(result.error) != bool(result.situation) for result in results
    )
    assert sum(bool(result.wishes) for result in results) > len(results) / 2


def test_any_question_is_read_and_its_period_runs_forwards():
    lexicon, calendar = Lexicon(VOCABULARY, names=["Wool coat"]), Calendar(today=MONDAY)

    def read(text):
        return read_question(text, lexicon=lexicon, calendar=calendar, units=Units.METRIC)

    for text, question in read_each(read, spoil_texts(QUESTIONS, count=600)):
        assert question.period is None or question.period.since <= question.period.until, text


def test_a_reason_and_a_garment_s_name_mean_the_same_among_other_signs():
    texts = ("too formal for today", "it's in the wash", "sleeveless v-neck maxi dress, striped")

    def read_traits(name):
        kind = {"type": ItemType.DRESS, "kind": "dress", "color": "navy"}
        return build_piece(vocabulary=VOCABULARY, id="1", name=name, **kind).traits

    for read in (read_reason, read_traits):
        for text, reading in read_each(read, spoil_texts(texts, count=300)):
            assert read(f"👗 ({text})!") == reading, text
