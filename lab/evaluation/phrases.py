"""Reads the occasion out of everyday phrases that the keyword table was not tuned to."""

from collections import Counter
from collections.abc import Collection
from enum import StrEnum

from lab.evaluation.closets import VOCABULARY, read_table
from styling.engine.reading import read_situation
from wardrobe.vocabulary.terms import fold


class Outcome(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    NOT_SURE = "not sure"


def judge_phrase(phrase: str, *, meant: str) -> Outcome:
    if (reading := read_situation(phrase, VOCABULARY)) is None:
        return Outcome.NOT_SURE
    return Outcome.RIGHT if reading.occasion == meant else Outcome.WRONG


def read_phrases(file_name: str) -> dict[str, str]:
    """Each phrase with the occasion that it means."""
    table = read_table(file_name)
    return {phrase: meant for meant in table for phrase in table[meant]}


def count_outcomes(file_name: str, *, without: Collection[str] = ()) -> Counter[Outcome]:
    return Counter(
        judge_phrase(phrase, meant=meant)
        for phrase, meant in read_phrases(file_name).items()
        if fold(phrase) not in without
    )


def main() -> None:
    print(f"{len(VOCABULARY.keywords)} keywords")
    tuned_to = set(map(fold, read_phrases("phrases_tuning.toml")))
    for label, without in (("in all", set()), ("that no tuning set also has", tuned_to)):
        outcomes = count_outcomes("phrases.toml", without=without)
        print(f"\n{outcomes.total()} phrases {label}")
        for outcome in Outcome:
            print(f"{outcome:<9}{outcomes[outcome]:>4}{outcomes[outcome] / outcomes.total():>7.1%}")


if __name__ == "__main__":
    main()
