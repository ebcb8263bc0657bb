"""Reads the occasion out of everyday phrases that the keyword table was not tuned to."""

import tomllib
from collections import Counter
from enum import StrEnum

from evaluation.closets import DATA, VOCABULARY
from styling.engine import read_occasion


class Outcome(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"
    NOT_SURE = "not sure"


def judge_phrase(phrase: str, *, meant: str) -> Outcome:
    if (reading := read_occasion(phrase, VOCABULARY)) is None:
        return Outcome.NOT_SURE
    return Outcome.RIGHT if reading.occasion == meant else Outcome.WRONG


def count_outcomes(file_name: str = "phrases.toml") -> Counter[Outcome]:
    table = tomllib.loads((DATA / file_name).read_text("utf-8"))
    return Counter(judge_phrase(phrase, meant=meant) for meant in table for phrase in table[meant])


def main() -> None:
    outcomes = count_outcomes()
    print(f"{len(VOCABULARY.keywords)} keywords, {outcomes.total()} phrases")
    for outcome in Outcome:
        print(f"{outcome:<9}{outcomes[outcome]:>4}{outcomes[outcome] / outcomes.total():>7.1%}")


if __name__ == "__main__":
    main()
